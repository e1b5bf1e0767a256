import random
from collections.abc import Iterator, Sequence
from typing import Any

import cocotb

from pqlab import kernels
from pqlab_findings import fail
from pqlab_handshake import GAPS, STALLS, Bench, Job, Run
from pqlab_stream import notes

Q = 3329  # variant: q
N = 256
PATIENCE = 50


def centred(eta: int, data: bytes) -> list[int]:
    """x − y, from −η to η."""
    return [f if f <= eta else f - kernels.Q for f in kernels.sample_cbd(eta, data)]


def bytes_of(eta: int, groups: Sequence[int]) -> bytes:
    """Each group is the 2η bits of one coefficient."""
    return sum(group << 2 * eta * i for i, group in enumerate(groups)).to_bytes(64 * eta, "little")


def mistakes(eta: int, data: bytes) -> Iterator[tuple[list[int], str]]:
    def reduced(values: Sequence[int], modulus: int = Q) -> list[int]:
        return [value % modulus for value in values]

    right, whole, half = centred(eta, data), int.from_bytes(data, "little"), 2**eta
    groups = [(whole >> 2 * eta * i) % half**2 for i in range(N)]
    yield reduced(right, 4096), "A negative x − y is left in two's complement. Add q to it."
    yield reduced(right, 3329), f"A negative x − y has 3329 added, and your q is {Q}."
    yield [f if f > 0 else f + Q for f in right], "0 comes out as q. Add q only if x is below y."
    yield reduced([-f for f in right]), "This is y − x. The lower η bits add, the upper subtract."
    yield (
        reduced([group % half - group // half for group in groups]),
        "The η bits are read as a binary number. Count the ones among them instead.",
    )
    yield (
        reduced(
            [(group % half).bit_count() % 2 - (group // half).bit_count() % 2 for group in groups]
        ),
        "x and y are summed in one bit, so 1 + 1 gives 0. Give them two bits.",
    )
    yield (
        reduced(centred(eta, bytes(int(f"{byte:08b}"[::-1], 2) for byte in data))),
        "Each byte is read from its highest bit. Bit 0 comes first.",
    )
    if eta == 2:
        swapped = reduced([right[i ^ 1] for i in range(N)])
        yield swapped, "The halves of each byte come in the wrong order. Bits 3 to 0 are first."
    else:
        yield reduced(centred(2, data[:128])), "These are the results for η = 2. Read eta_i."
        yield (
            reduced(centred(3, bytes_of(3, [byte % 64 for byte in data]))[: len(data)]),
            "The top two bits of each byte are dropped. They begin the next coefficient.",
        )


def sampling(eta: int, data: bytes) -> Job:
    return Job(
        f"η = {eta}, and the bytes {data[:6].hex(' ')} …",
        [{"in_data_i": byte} for byte in data],
        [f % Q for f in centred(eta, data)],
        lambda: mistakes(eta, data),
        held={"eta_i": eta},
    )


def any_bytes(eta: int) -> Job:
    return sampling(eta, random.randbytes(64 * eta))


def every_group(eta: int) -> Job:
    groups = [i % 4**eta for i in range(N)]
    return sampling(eta, bytes_of(eta, random.sample(groups, N)))


def moves(run: Run) -> set[tuple[int, str]]:
    taken = {(cycle - run.started, "a byte is taken") for cycle in run.taken}
    return taken | {(cycle - run.started, "a coefficient is given") for cycle in run.given}


async def expect_same_timing(dut: Any, eta: int) -> None:
    bench = Bench(dut, PATIENCE)
    zeros, job = await bench.expect(sampling(eta, bytes(64 * eta))), every_group(eta)
    other = await bench.expect(job)
    if differences := moves(zeros) ^ moves(other):
        after, move = min(differences)
        happens = ["does not happen", "happens"]
        fail(
            f"The values are right, but the timing gives them away. It first differs in cycle "
            f"{other.started + after}, which is {after} after start_i.",
            call=job.name,
            expected=f"“{move}” {happens[(after, move) in moves(zeros)]} then, as with all zeros "
            f"({zeros.cycles:,} cycles in all)",
            got=f"it {happens[(after, move) in moves(other)]} ({other.cycles:,} cycles in all)",
            cause="A state or a handshake depends on the bits. Does a negative value take an extra "
            "cycle, or a zero a short cut? Spend the same cycles on every value.",
            cycle=other.started + after,
        )
    notes["cycles"] = other.cycles
    notes["measured"] = f"{other.cycles:,} cycles"


@cocotb.test()
async def eta2_adding(dut: Any) -> None:
    data = bytes(byte & 0x33 for byte in random.randbytes(128))
    await Bench(dut, PATIENCE).expect(sampling(2, data))


@cocotb.test()
async def eta2_any(dut: Any) -> None:
    await Bench(dut, PATIENCE).expect(every_group(2))


@cocotb.test()
async def eta2_pauses(dut: Any) -> None:
    bench = Bench(dut, PATIENCE)
    for pace in (GAPS, STALLS):
        await bench.expect(any_bytes(2), pace)


@cocotb.test()
async def eta2_timing(dut: Any) -> None:
    await expect_same_timing(dut, 2)


@cocotb.test()
async def eta3_any(dut: Any) -> None:
    await Bench(dut, PATIENCE).expect(every_group(3))


@cocotb.test()
async def eta3_pauses(dut: Any) -> None:
    await Bench(dut, PATIENCE).expect_restarts(any_bytes(3), every_group(3))


@cocotb.test()
async def eta3_timing(dut: Any) -> None:
    await expect_same_timing(dut, 3)


@cocotb.test()
async def again(dut: Any) -> None:
    bench = Bench(dut, PATIENCE)
    await bench.interrupt(sampling(2, b"\x33" * 128), 3)
    await bench.expect(any_bytes(2), reset=False)
    await bench.expect_restarts(sampling(2, b"\x77" * 128), every_group(2))
