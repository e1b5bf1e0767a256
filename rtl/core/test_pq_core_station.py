import random
from collections import deque, namedtuple

import cocotb
from cocotb.triggers import ReadOnly

from bench import cycle, drive, fits_and_starts, join, power_up

UNITS = 5
IDLE = {"recount_i": 0, "push_i": 0, "ready_i": 0, "done_i": 0, "finished_i": 0}

Instruction = namedtuple("Instruction", "is_passed_over_i after_unit_i after_count_i body_i")


def any_program(length):
    return [
        Instruction(random.random() < 0.3, random.randrange(UNITS), at, random.getrandbits(45))
        for at in range(length)
    ]


async def run(dut, program):
    """Plays the sequencer, the other units, and a unit that can run two instructions at once."""
    to_push = deque(program)
    to_start = deque(at for at, one in enumerate(program) if not one.is_passed_over_i)
    running, others = deque(), [0] * UNITS
    pushing, readiness, finishing = (fits_and_starts() for _ in range(3))
    while to_push or not dut.is_idle_o.value:
        pushes = bool(to_push and dut.has_room_o.value and next(pushing))
        if pushes:
            drive(dut, **to_push.popleft()._asdict())
        is_ready, is_done = len(running) < 2 and next(readiness), bool(running) and next(finishing)
        drive(dut, push_i=pushes, ready_i=is_ready, done_i=is_done, finished_i=join(others, 8))
        await ReadOnly()

        # Other stations read the count as "all before this are done", so none may count early.
        finished = int(dut.finished_o.value)
        assert finished <= min([*running, *to_start, len(program)])
        assert all(others[one.after_unit_i] >= one.after_count_i for one in program[:finished])
        if dut.start_o.value:
            running.append(to_start.popleft())
            started = program[running[-1]]
            assert is_ready
            assert int(dut.body_o.value) == started.body_i
            assert others[started.after_unit_i] >= started.after_count_i
        if is_done:
            running.popleft()
        others = [min(count + (random.random() < 0.15), len(program) - 1) for count in others]
        await cycle(dut)
    assert not to_start
    assert not running


@cocotb.test(timeout_time=100, timeout_unit="us")
async def starts_in_order_and_only_after_the_count_that_each_names(dut):
    await power_up(dut, **IDLE)
    for length in (100, 20):
        await run(dut, any_program(length))
        assert int(dut.finished_o.value) == length
        await cycle(dut, **IDLE | {"recount_i": 1})
        drive(dut, recount_i=0)
