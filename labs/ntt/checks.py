import random
from collections.abc import Sequence
from typing import Any

import cocotb

from pqlab.ring import ML_KEM_RING
from pqlab_findings import Mistake, fail, note_expected, recognise
from pqlab_stream import notes, stream

Q, N, R = 3329, 256, 2**16
MAX_CYCLES = 50_000
READ_CYCLES = 3


def reverse(value: int, bits: int) -> int:
    return int(f"{value:0{bits}b}"[::-1], 2)


ZETAS = [pow(17, reverse(i, 7), Q) for i in range(128)]


def ntt_with(f: Sequence[int], zetas: Sequence[int] = ZETAS, layers: int = 7) -> list[int]:
    """Algorithm 9, with room for mistakes."""
    f = list(f)
    for length in (128 >> layer for layer in range(layers)):
        for j in (j for j in range(N) if not j & length):
            t = zetas[(N + j) // (2 * length)] * f[j + length]
            f[j], f[j + length] = (f[j] + t) % Q, (f[j] - t) % Q
    return f


def with_zetas(zetas: list[int], explanation: str) -> Mistake:
    return Mistake(lambda f, got: got == ntt_with(f, zetas), explanation)


def in_order(order: list[int]) -> Mistake:
    return Mistake(
        lambda f, got: [got[i] for i in order] == ntt_with(f),
        "The values are right, but in bit-reversed order. Leave them where Algorithm 9 does.",
    )


def scaled_by(factor: int, text: str) -> Mistake:
    return Mistake(
        lambda f, got: got == [x * factor % Q for x in ntt_with(f)],
        f"Every result has a stray Montgomery factor {text}.",
    )


MISTAKES = [
    Mistake(lambda f, got: got == f, "The polynomial comes back unchanged."),
    Mistake(
        lambda f, got: [x % Q for x in got] == ntt_with(f),
        "The results are right modulo q, but a last subtraction is missing: some are q or more.",
    ),
    in_order([reverse(i, 8) for i in range(N)]),
    in_order([2 * reverse(i // 2, 7) + i % 2 for i in range(N)]),
    scaled_by(R, "2¹⁶"),
    scaled_by(pow(R, -1, Q), "2⁻¹⁶"),
    with_zetas(
        [zeta * pow(R, -1, Q) for zeta in ZETAS],
        "Every product has a stray Montgomery factor 2⁻¹⁶. The supplied twiddles are plain.",
    ),
    with_zetas(
        [zeta * R for zeta in ZETAS],
        "Every product has a stray Montgomery factor 2¹⁶, which no reduction takes out.",
    ),
    with_zetas(
        [pow(17, i, Q) for i in range(128)],
        "The twiddles are 17^i. They must be in bit-reversed order: 17^BitRev7(i).",
    ),
    with_zetas([0, *ZETAS], "The twiddles are one place early: i starts at 1, not at 0."),
    with_zetas([-zeta for zeta in ZETAS], "The sum and the difference are swapped."),
    Mistake(lambda f, got: got == ntt_with(f, layers=6), "The last layer, len = 2, is missing."),
]


class Host:
    """Drives the design, and counts the cycles, so that findings can point into the waveform."""

    def __init__(self, dut: Any) -> None:
        self.dut, self.cycle = dut, 0
        self.expected: dict[int, int] = {}

    async def run(self, cycles: int, until: str | None = None, **inputs: Sequence[int]) -> Any:
        idle = {name: [0] for name in ("rst_i", "write_i", "start_i", "index_i", "data_i")}
        outputs = [until or "data_o"]
        seen = (await stream(self.dut, "clk_i", idle | inputs, outputs, cycles, until))[outputs[0]]
        self.cycle += len(seen)
        return seen

    async def reset(self, cycles: int = 4) -> None:
        await self.run(cycles + 2, rst_i=[1] * cycles + [0])

    async def start(self, f: Sequence[int]) -> None:
        await self.run(N, write_i=[1], index_i=range(N), data_i=f)
        await self.run(3, start_i=[0, 0, 1])

    async def transform(self, f: Sequence[int]) -> list[int]:
        await self.start(f)
        done = await self.run(MAX_CYCLES, until="done_o")
        if not done[-1]:
            fail(
                f"Cycle limit: done_o did not rise within {MAX_CYCLES:,} cycles of start_i.",
                cause="Does the last layer end? Does the reset put the state machine in idle?",
                cycle=self.cycle - MAX_CYCLES,
            )
        notes["measured"] = f"{len(done):,} cycles"
        indices = [index for index in range(N) for _ in range(READ_CYCLES)]
        return list((await self.run(len(indices), index_i=indices))[READ_CYCLES - 1 :: READ_CYCLES])

    async def expect(self, f: list[int], name: str) -> None:
        got, expected = await self.transform(f), list(ML_KEM_RING.ntt(f))
        cycles = range(self.cycle - READ_CYCLES * (N - 1) - 1, self.cycle, READ_CYCLES)
        wrong = [index for index in range(N) if got[index] != expected[index]]
        self.expected |= zip(cycles, expected, strict=True)
        note_expected("data_o", self.expected, [cycles[index] for index in wrong], 12)
        notes["columns"] = self.cycle
        if not wrong:
            return
        del notes["measured"]
        await self.reset()
        probe = any_f()
        answer = await self.transform(probe)
        cause = recognise(MISTAKES, [(probe, answer)])
        if answer == ntt_with(probe):
            cause = "A random polynomial, straight after a reset, comes out right."
        fail(
            f"{len(wrong)} of 256 coefficients are wrong.",
            call=name,
            expected=f"f[{wrong[0]}] = {expected[wrong[0]]}",
            got=f"f[{wrong[0]}] = {got[wrong[0]]}",
            cause=cause,
            cycle=cycles[wrong[0]],
        )


def any_f() -> list[int]:
    return [random.randrange(Q) for _ in range(N)]


async def powered_up(dut: Any) -> Host:
    host = Host(dut)
    await host.reset()
    return host


@cocotb.test()
async def one_coefficient(dut: Any) -> None:
    # Every twiddle lies on the way from one of the last two coefficients.
    index, value = random.choice((254, 255)), random.randrange(1, Q)
    f = [value * (at == index) for at in range(N)]
    await (await powered_up(dut)).expect(f, f"f[{index}] = {value}, and the rest 0")


@cocotb.test()
async def any_polynomial(dut: Any) -> None:
    await (await powered_up(dut)).expect(any_f(), "a random polynomial")


@cocotb.test()
async def corners(dut: Any) -> None:
    # With zeros for results, some sums are exactly q and some differences exactly 0.
    f_hat = random.choices((0, 0, 1, Q - 1), k=N)
    host = await powered_up(dut)
    await host.expect(list(ML_KEM_RING.inverse_ntt(f_hat)), "one whose NTT is all 0, 1 and q − 1")
    await host.reset()
    await host.expect([Q - 1] * N, "every coefficient q − 1")


@cocotb.test()
async def twice(dut: Any) -> None:
    host = await powered_up(dut)
    await host.expect(any_f(), "a random polynomial")
    await host.expect(any_f(), "a second random polynomial, with no reset between")


@cocotb.test()
async def reset_abandons(dut: Any) -> None:
    host = await powered_up(dut)
    await host.start(any_f())
    await host.run(random.randrange(100, 200))
    await host.reset(1)
    await host.run(20)
    await host.expect(any_f(), "a random polynomial, after a reset in mid-transform")
