import random
from collections.abc import Sequence
from typing import Any

import cocotb

from pqlab_findings import Mistake, fail, note_expected, recognise
from pqlab_stream import stream

BYTES = 8  # variant: bytes
MAX_LATENCY = 4
PORTS = ("rst_i", "valid_i", "given_i", "rebuilt_i")

MISTAKES = [
    Mistake(lambda flips, got: not got, "Nothing is accepted, not even a good ciphertext."),
    Mistake(lambda flips, got: got != any(flips[:-1]), "The last byte is not compared."),
    Mistake(lambda flips, got: got != bool(flips[-1]), "Only the last byte is compared."),
    Mistake(
        lambda flips, got: got or any(flips),
        "Some forgeries pass. Is every bit compared? Can two differences cancel, as in an XOR?",
    ),
]


class Script:
    """The inputs in each cycle, and each ciphertext's differences by the cycle of its last byte."""

    def __init__(self) -> None:
        self.rows: list[tuple[int, ...]] = []
        self.ends: dict[int, Sequence[int]] = {}
        self.idle(8, reset=1)

    def idle(self, cycles: int, reset: int = 0) -> None:
        self.rows += [(reset, 0, *random.randbytes(2)) for _ in range(cycles)]

    def send(self, flips: Sequence[int], gaps: Sequence[int] = (0,)) -> None:
        for flip, byte in zip(flips, random.randbytes(len(flips)), strict=True):
            self.idle(random.choice(gaps))
            self.rows.append((0, 1, byte ^ flip, byte))
        if len(flips) == BYTES:
            self.ends[len(self.rows) - 1] = flips


def differences() -> list[list[int]]:
    single = [
        [1 << bit if at == k else 0 for at in range(BYTES)]
        for k in range(BYTES)
        for bit in range(8)
    ]
    cancelling = [[flip, flip] + [0] * (BYTES - 2) for flip in (1, 128, 255)]
    cancelling += [[flip] + [0] * (BYTES - 1) for flip in (3, 255)]
    mixed = [*single, *cancelling, *[[0] * BYTES] * 30]
    return [[0] * BYTES, *random.sample(mixed, len(mixed))]


async def expect_verdicts(dut: Any, script: Script) -> None:
    script.idle(2 * MAX_LATENCY)
    inputs = dict(zip(PORTS, zip(*script.rows, strict=True), strict=True))
    seen = await stream(dut, "clk_i", inputs, ["valid_o", "accept_o"], len(script.rows))
    verdicts = [at for at, valid in enumerate(seen["valid_o"]) if valid and at >= 8]
    due: dict[int, Sequence[int]] = {}
    for end, flips in script.ends.items():
        if verdicts and verdicts[0] <= end:
            break
        if not verdicts or verdicts[0] > end + MAX_LATENCY:
            fail(
                f"valid_o did not rise within {MAX_LATENCY} cycles of a last byte, in cycle {end}.",
                cause=f"A ciphertext has {BYTES} bytes. Count the cycles with valid_i high.",
                cycle=end,
            )
        due[verdicts.pop(0)] = flips
    if verdicts:
        fail(
            f"valid_o is high in cycle {verdicts[0]}, when no verdict is due.",
            cause=f"Raise it for one cycle after every {BYTES} bytes, counted from a reset.",
            cycle=verdicts[0],
        )
    expected = {at: int(not any(flips)) for at, flips in due.items()}
    wrong = [at for at in due if seen["accept_o"][at] != expected[at]]
    note_expected("accept_o", expected, wrong, 1)
    if wrong:
        fail(
            f"{len(wrong)} of {len(due)} verdicts are wrong. The first is in cycle {wrong[0]}.",
            call=f"given ^ rebuilt = {bytes(due[wrong[0]]).hex(' ')}",
            expected=f"accept_o = {expected[wrong[0]]}",
            got=f"accept_o = {1 - expected[wrong[0]]}",
            cause=recognise(MISTAKES, [(due[at], seen["accept_o"][at]) for at in due]),
            cycle=wrong[0],
        )


@cocotb.test()
async def right_verdicts(dut: Any) -> None:
    script = Script()
    for flips in differences():
        script.send(flips)
    await expect_verdicts(dut, script)


@cocotb.test()
async def gaps_and_reset(dut: Any) -> None:
    script = Script()
    for flips in differences():
        script.send(flips, gaps=(0, 0, 0, 1, 3))
    for sent in range(1, BYTES):
        script.idle(MAX_LATENCY)
        script.send([255] * sent)
        script.idle(1, reset=1)
        script.send([0] * BYTES)
    await expect_verdicts(dut, script)
