import random
from typing import Any

import cocotb

from pqlab_findings import Mistake, fail, note_expected, recognise
from pqlab_stream import notes, stream

Q = 3329
D = 4  # variant: d
MAX_CYCLES = 80


def quotient(w: int) -> int:
    return ((w << D) + Q // 2) // Q


MISTAKES = [
    Mistake(lambda w, y: y == w >> 12 - D, "These are the top bits of w: a division by 4096."),
    Mistake(
        lambda w, y: y == 2**D * w // Q, "The quotient is rounded down. Add 1664 before dividing."
    ),
    Mistake(
        lambda w, y: y == min(quotient(w), 2**D - 1),
        "Near q the quotient is 2^d, which has d + 1 bits. It must wrap round to 0.",
    ),
]
STEPS = [w for w in range(1, Q) if quotient(w) != quotient(w - 1)]


async def timed_calls(dut: Any) -> list[tuple[int, int, int]]:
    """Each call's input, its cycle count, and the cycle that it ends in. Results must be right."""
    cases = [0, Q - 1, *STEPS, *(w - 1 for w in STEPS), *random.sample(range(Q), 30), 0, 0, 1, 1]
    idle = {"rst_i": [1] * 4 + [0], "start_i": [0], "w_i": [0]}
    now = len((await stream(dut, "clk_i", idle, ["done_o"], 4))["done_o"])
    calls, results = [], {}
    for at, w in enumerate(cases):
        gap = 2 if at % 3 == 0 else 0
        inputs = {"rst_i": [0], "start_i": [0] * gap + [1, 0], "w_i": [Q - 1 - w] * gap + [w]}
        limit = gap + MAX_CYCLES + 1
        seen = await stream(dut, "clk_i", inputs, ["done_o", "y_o"], limit, "done_o")
        now += len(seen["done_o"])
        count = len(seen["done_o"]) - gap - 1
        if not seen["done_o"][-1]:
            fail(
                f"done_o did not rise within {MAX_CYCLES} cycles of start_i.",
                call=f"w_i = {w}",
                cycle=now - MAX_CYCLES - 1,
            )
        if count < 1:
            fail(
                f"done_o is high in cycle {now - 1}, when no call can have ended.",
                cause="Raise it for one cycle only, after start_i, and lower it at a reset.",
                cycle=now - 1,
            )
        calls.append((w, count, now - 1))
        results[now - 1] = (w, seen["y_o"][-1])
    expected = {at: quotient(w) % 2**D for at, (w, _) in results.items()}
    wrong = [at for at, (_, y) in results.items() if y != expected[at]]
    note_expected("y_o", expected, wrong, D)
    if wrong:
        w, y = results[wrong[0]]
        fail(
            f"{len(wrong)} of {len(cases)} results are wrong.",
            call=f"w_i = {w}",
            expected=f"y_o = {expected[wrong[0]]}",
            got=f"y_o = {y}",
            cause=recognise(MISTAKES, list(results.values())),
            cycle=wrong[0],
        )
    return calls


@cocotb.test()
async def right_results(dut: Any) -> None:
    await timed_calls(dut)


@cocotb.test()
async def same_time(dut: Any) -> None:
    (first, usual, _), *others = await timed_calls(dut)
    for w, count, end in others:
        if count != usual:
            fail(
                f"w_i = {first} takes {usual} cycles, and w_i = {w} takes {count}.",
                cause="When the call ends depends on the data. Let only a count of steps end it, "
                "and take each step even if it changes nothing.",
                cycle=end,
            )
    notes["cycles"] = usual
    notes["measured"] = f"{usual} cycles"


@cocotb.test()
async def reset_abandons(dut: Any) -> None:
    calls = await timed_calls(dut)
    now = calls[-1][2] + 1

    async def play(inputs: dict[str, list[int]], cycles: int) -> dict[str, list[int]]:
        nonlocal now
        seen = await stream(dut, "clk_i", inputs, ["done_o", "y_o"], cycles, "done_o")
        now += len(seen["done_o"])
        return seen

    slowest_w, slowest, _ = max(calls, key=lambda call: call[1])
    for after in range(1, slowest):
        await play({"start_i": [1, 0], "w_i": [slowest_w], "rst_i": [0] * after + [1]}, after + 1)
        if (await play({"rst_i": [0]}, MAX_CYCLES))["done_o"][-1]:
            fail(
                f"done_o is high in cycle {now - 1}, after a reset {after} cycles into its call.",
                cause="rst_i must clear done_o, and all that would raise it later.",
                cycle=now - 1,
            )
        w = STEPS[after % len(STEPS)]
        seen = await play({"start_i": [1, 0], "w_i": [w]}, MAX_CYCLES + 1)
        if (seen["done_o"][-1], seen["y_o"][-1]) != (1, quotient(w) % 2**D):
            fail("The first call after a reset is wrong.", call=f"w_i = {w}", cycle=now - 1)
