import random
from collections.abc import Iterator, Sequence
from typing import Any

import cocotb

from pqlab import keccak
from pqlab.keccak import FUNCTIONS, ROUND_CONSTANTS, HashFunction, Sponge, State
from pqlab_handshake import GAPS, STALLS, UNEVEN, Bench, Job, Word
from pqlab_stream import notes

RATE = 168  # variant: rate
SUFFIX = 31  # variant: suffix
FUNCTION = HashFunction(RATE, SUFFIX)
NAME = next(name for name, each in FUNCTIONS.items() if each == FUNCTION)
LANES = RATE // 8
PATIENCE = 300


def lanes_of(data: bytes) -> list[int]:
    return [int.from_bytes(data[at : at + 8], "little") for at in range(0, len(data), 8)]


def flipped(lanes: Sequence[int]) -> list[int]:
    return [int.from_bytes(lane.to_bytes(8, "little"), "big") for lane in lanes]


def sponge_with(
    padded: bytes,
    wanted: int,
    constants: Sequence[int] = ROUND_CONSTANTS,
    squeezed: int = LANES,
    overwritten: int = 0,
) -> list[int]:
    """Algorithm 8, with room for mistakes. The first `overwritten` bytes replace their lanes."""

    def permuted(A: State) -> list[int]:
        for rc in constants:
            first, *rest = keccak.chi(keccak.pi(keccak.rho(keccak.theta(A))))
            A = [first ^ rc, *rest]
        return list(A)

    state = [0] * 25
    for at in range(0, len(padded), RATE):
        for lane, word in enumerate(lanes_of(padded[at : at + RATE])):
            state[lane] = word if at + 8 * lane < overwritten else state[lane] ^ word
        state = permuted(state)
    outputs = state[:squeezed]
    while len(outputs) < wanted:
        state = permuted(state)
        outputs += state[:squeezed]
    return outputs


def wrong_paddings(message: bytes, junk: bytes) -> Iterator[tuple[bytes, str]]:
    padded, size = keccak.pad(FUNCTION, message), len(message)
    yield padded[:-1] + bytes([padded[-1] ^ 0x80]), "The padding's closing 1 is missing."
    yield (
        padded[:-1] + bytes([padded[-1] ^ 0x81]),
        "The closing 1 is in the lowest bit of the block's last byte. It must be the highest.",
    )
    if size % RATE == RATE - 1:
        shared = f"With one byte free they share it: 0x{SUFFIX | 0x80:02X}."
        yield message + b"\x80", f"The closing 1 overwrites the suffix. {shared}"
        yield (
            message + bytes([SUFFIX, *bytes(RATE - 1), 0x80]),
            f"The suffix and the closing 1 are given a byte each, which adds a block. {shared}",
        )
    if size % RATE >= RATE - 8:
        yield (
            padded[:-8] + bytes(7) + b"\x80",
            "The closing 1 replaces the last word. When they share a lane, xor both into it.",
        )
    if size % RATE == 0:
        yield message, "A message that fills its block needs one more block, all padding."
    for suffix in {0x1F, 0x06, 0x0F, 0x02, 0x01, 0x00} - {SUFFIX}:
        why = f"The byte after the message is 0x{suffix:02X}, and must be 0x{SUFFIX:02X}."
        yield keccak.pad(HashFunction(RATE, suffix), message), why
    for first in (0, 1):
        added = (bytes(size + first) + junk[first:]).ljust(len(padded), b"\0")
        why = "The unused bytes of the last word are absorbed. They are junk: mask them off."
        yield bytes(a ^ b for a, b in zip(padded, added, strict=True)), why
        yield bytes(a | b for a, b in zip(padded, added, strict=True)), why


def mistakes(message: bytes, junk: bytes, wanted: int) -> Iterator[tuple[list[int], str]]:
    padded = keccak.pad(FUNCTION, message)
    right = sponge_with(padded, wanted)
    yield flipped(right), "The bytes of each output word are reversed. The first is bits 7 to 0."
    yield right[:LANES] * wanted, "The same block comes out again. Permute before the next one."
    yield (
        sponge_with(padded, wanted, squeezed=LANES + 1)[: LANES + 1] + right[LANES:],
        f"Lane {LANES} comes out, and it is capacity. Permute after lane {LANES - 1}.",
    )
    yield (
        sponge_with(padded, wanted, squeezed=25),
        f"The capacity comes out too, and must stay secret. Permute after lane {LANES - 1}.",
    )
    for overwritten in (len(message) + 1, len(padded)):
        yield (
            sponge_with(padded, wanted, overwritten=overwritten),
            "A block replaces the lanes of the state. It must be xored into them.",
        )
    for constants, why in (
        (ROUND_CONSTANTS[:23], "The permutation stops after 23 rounds. It has 24: 0 to 23."),
        ([*ROUND_CONSTANTS, 0], "The permutation runs for 25 rounds. It has 24: 0 to 23."),
        ([*ROUND_CONSTANTS[1:], 0], "Each round gets the next one's constant. Count from 0."),
        (
            [ROUND_CONSTANTS[0], *ROUND_CONSTANTS[:23]],
            "The constants come a cycle late. keccak_constant needs no register after it.",
        ),
    ):
        yield sponge_with(padded, wanted, constants), why
    for wrong, why in wrong_paddings(message, junk):
        yield sponge_with(wrong, wanted), why


def hashing(size: int, wanted: int = 4, has_junk: bool = False) -> Job:
    message, unused = random.randbytes(size), 8 - size % 8
    junk = bytes(random.randrange(0x40, 0x80) if has_junk else 0 for _ in range(unused))
    *whole, last = lanes_of(message + junk)
    words: list[Word] = [
        {"in_data_i": word, "in_last_i": 0, "in_bytes_i": random.randrange(8) * has_junk}
        for word in whole
    ]
    words.append({"in_data_i": last, "in_last_i": 1, "in_bytes_i": size % 8})
    shown = f": {message[:16].hex(' ')}{' …' * (size > 16)}" if size else ""
    return Job(
        f"a message of {size} byte{'s' * (size != 1)}{shown}",
        words,
        lanes_of(Sponge(NAME, message).squeeze(8 * wanted)),
        lambda: mistakes(message, junk, wanted),
        boundaries=(LANES - 1, LANES),
    )


def bench_of(dut: Any) -> Bench:
    return Bench(dut, PATIENCE, lambda word: f"{word:016x}")


async def expect_each(dut: Any, *jobs: Job) -> None:
    bench = bench_of(dut)
    for job in jobs:
        await bench.expect(job)


@cocotb.test()
async def empty(dut: Any) -> None:
    await expect_each(dut, hashing(0))


@cocotb.test()
async def short(dut: Any) -> None:
    await expect_each(dut, *map(hashing, (1, 7, 8, 34)))


@cocotb.test()
async def junk_bytes(dut: Any) -> None:
    await expect_each(dut, *(hashing(8 + size, has_junk=True) for size in range(8)))


@cocotb.test()
async def one_short(dut: Any) -> None:
    await expect_each(dut, *map(hashing, (RATE - 8, RATE - 2, RATE - 1)))


@cocotb.test()
async def whole_block(dut: Any) -> None:
    await expect_each(dut, hashing(RATE))


@cocotb.test()
async def several_blocks(dut: Any) -> None:
    await expect_each(dut, hashing(RATE + 1), hashing(3 * RATE + random.randrange(9, 40)))


@cocotb.test()
async def long_output(dut: Any) -> None:
    run = await bench_of(dut).expect(hashing(34, wanted=3 * LANES))
    notes["cycles"] = run.cycles
    notes["measured"] = f"{run.cycles:,} cycles for 3 blocks"


@cocotb.test()
async def pauses(dut: Any) -> None:
    bench = bench_of(dut)
    for pace in (GAPS, STALLS, UNEVEN):
        await bench.expect(hashing(RATE + 20, wanted=LANES + 3), pace)


@cocotb.test()
async def again(dut: Any) -> None:
    bench = bench_of(dut)
    await bench.expect(hashing(33))
    await bench.expect(hashing(20), reset=False)
    await bench.expect_restarts(hashing(RATE + 20, wanted=LANES + 2), hashing(12))
