import itertools
import math
from collections.abc import Callable, Sequence
from random import Random

from pqlab_checks import Arguments, Student, show_value

BAUD = 115200  # variant: baud
MHZ = 100  # variant: mhz
BATCH = 2  # variant: batch
PACKET = 1  # variant: packet

TRIPS, BUTTERFLIES, BYTES_A_CALL = 4, 896, 2 * 384
CALLS = TRIPS * BATCH
SOFTWARE_SECONDS, NTT_SHARE = 500e-6, 0.3
KERNEL_SECONDS, WIRE_SECONDS = BUTTERFLIES / (1e6 * MHZ), 10 * BYTES_A_CALL / BAUD

# What a board shows. kit/board/offload.test.ts holds these to runs of the virtual board.
CYCLES_A_CALL, FRAMING_BYTES_A_TRIP, STUFFING = 904, 30, 1 + 1 / 256

Formula = Callable[..., float]
Times = Sequence[float]


def is_close(got: object, expected: float) -> bool:
    return isinstance(got, int | float) and math.isclose(got, expected, rel_tol=1e-6)


def show_call(function: str, case: Arguments) -> str:
    return f"{function}({', '.join(map(repr, case))})"


async def expect_formula(
    student: Student,
    function: str,
    right: Formula,
    cases: list[Arguments],
    mistakes: list[tuple[Formula, str]],
) -> None:
    seen = list(zip(cases, await student.results(function, cases), strict=True))
    fitting = (why for wrong, why in mistakes if all(is_close(y, wrong(*x)) for x, y in seen))
    cause = next(fitting, None)
    for case, got in seen:
        student.require(
            is_close(got, right(*case)),
            "The result is wrong."
            if isinstance(got, int | float)
            else "The function must return a number.",
            call=show_call(function, case),
            expected=f"{right(*case):.8g}",
            got=show_value(got),
            cause=cause,
        )


def any_time(rng: Random) -> float:
    return rng.randint(1, 999) / rng.choice((10_000, 100_000, 1_000_000))


async def wire(student: Student, rng: Random) -> None:
    def padded(words: int, bits: int) -> int:
        return -(-words * bits // (8 * PACKET)) * PACKET

    cases: list[Arguments] = [(4, 12, 1000), (3, 12, 1000), (256, 12, 115_200), (1, 1, 9600)]
    cases += [(rng.randint(1, 999), rng.randint(1, 23), rng.randint(300, 10**6)) for _ in range(20)]
    await expect_formula(
        student,
        "wire_seconds",
        lambda words, bits, baud: 10 * padded(words, bits) / baud,
        cases,
        [
            (
                lambda words, bits, baud: 10 * math.ceil(words * bits / 8) / baud,
                f"Your link rounds the bytes up to a multiple of {PACKET}.",
            ),
            (
                lambda words, bits, baud: 8 * padded(words, bits) / baud,
                "A byte takes ten bits on the wire: it has a start bit and a stop bit.",
            ),
            (lambda words, bits, baud: words * bits / baud, "Start and stop bits are left out."),
            (
                lambda words, bits, baud: 10 * words * bits / 8 / baud,
                "The wire carries whole bytes. Round their number up.",
            ),
            (
                lambda words, bits, baud: 10 * (words * bits // 8) / baud,
                "The bytes are rounded down, which loses the last bits. Round up.",
            ),
            (
                lambda words, bits, baud: 10 * words * math.ceil(bits / 8) / baud,
                "Each number is padded to whole bytes. They are packed with no gaps.",
            ),
        ],
    )


async def trips(student: Student, rng: Random) -> None:
    def with_trips(count: Formula) -> Formula:
        return lambda n, batch, wire, kernel, delay: n * (wire + kernel) + count(n, batch) * delay

    cases: list[Arguments] = [(5, 2, 0.12, 0.001, 0.01), (4, 2, 0.12, 0.001, 0.01), (1, 8, 1, 2, 4)]
    cases += [
        (rng.randint(1, 99), rng.randint(1, 9), any_time(rng), any_time(rng), any_time(rng))
        for _ in range(20)
    ]
    partial = "A last batch that is not full still takes a whole trip. Round up."
    await expect_formula(
        student,
        "offload_seconds",
        with_trips(lambda n, batch: math.ceil(n / batch)),
        cases,
        [
            (
                with_trips(lambda n, _: n),
                "The delay is paid once for each trip, not for each call.",
            ),
            (with_trips(lambda *_: 1), "The delay is paid on every trip, not once in all."),
            (with_trips(lambda n, batch: n // batch), partial),
            (with_trips(lambda n, batch: n / batch), partial),
            (with_trips(lambda n, batch: n // batch + 1), "Full batches leave no extra trip."),
        ],
    )


def whole_gain(share: float, gain: float) -> float:
    return 1 / (1 - share + share / gain)


async def amdahl(student: Student, rng: Random) -> None:
    cases: list[Arguments] = [(0.6, 3), (0.5, 0.1), (0, 5), (1, 5)]
    cases += [(rng.randint(1, 99) / 100, rng.randint(1, 999) / 50) for _ in range(20)]
    await expect_formula(
        student,
        "speedup",
        whole_gain,
        cases,
        [
            (
                lambda share, gain: 1 - share + share * gain,
                "This averages speeds. It is times that add: the share takes share / gain.",
            ),
            (
                lambda share, gain: 1 / whole_gain(share, gain),
                "That is the new time. The speed-up is the old time, 1, divided by it.",
            ),
            (
                lambda share, gain: whole_gain(1 - share, gain),
                "The share is the part that is offloaded, not the part that stays.",
            ),
        ],
    )


async def break_even(student: Student, rng: Random) -> None:
    def rate(bits: int, spare: float) -> float:
        return bits / spare if spare > 0 else math.inf

    cases: list[Arguments] = [(12, 0.051, 0.001, 0.01), (12, 0.005, 0.001, 0.01), (12, 3, 1, 2)]
    for _ in range(20):
        kernel, delay, factor = any_time(rng), any_time(rng), rng.choice((0.5, 1.5, 4, 30))
        cases.append((rng.randint(1, 2000), factor * (kernel + delay), kernel, delay))
    await expect_formula(
        student,
        "break_even_baud",
        lambda size, software, kernel, delay: rate(10 * size, software - kernel - delay),
        cases,
        [
            (
                lambda size, software, kernel, delay: rate(8 * size, software - kernel - delay),
                "A byte takes ten bits on the wire.",
            ),
            (
                lambda size, software, kernel, _: rate(10 * size, software - kernel),
                "The host's delay is left out. It comes off the time that the wire may take.",
            ),
        ],
    )


def plan_seconds(plan: Sequence[int], software: Times, hardware: Times, crossing: Times) -> float:
    places = (0, *plan, 0)
    moving = sum(time for i, time in enumerate(crossing) if places[i] != places[i + 1])
    return moving + sum(hardware[i] if place else software[i] for i, place in enumerate(plan))


async def what_to_offload(student: Student, rng: Random) -> None:
    cases: list[Arguments] = [
        ([9, 2, 9], [1, 3, 1], [4, 5, 5, 4]),
        ([5], [1], [1, 9]),
        ([5], [1], [9, 1]),
        ([9, 1, 9], [1, 9, 1], [1, 1, 1, 1]),
    ]
    for steps in rng.choices(range(2, 9), k=20):
        drawn = ((steps, 30), (steps, 15), (steps + 1, 12))
        cases.append(tuple([rng.randint(1, most) for _ in range(n)] for n, most in drawn))
    for case, got in zip(cases, await student.results("best_plan", cases), strict=True):
        steps, call = len(case[0]), show_call("best_plan", case)
        student.require(
            isinstance(got, list) and len(got) == steps and all(place in (0, 1) for place in got),
            f"The function must return a list with a 0 or a 1 for each of the {steps} steps.",
            call=call,
            got=show_value(got),
        )
        times = {p: plan_seconds(p, *case) for p in itertools.product((0, 1), repeat=steps)}
        best = min(times, key=times.__getitem__)
        student.require(
            times[tuple(got)] == times[best],
            f"That plan takes {times[tuple(got)]} seconds, and the best takes {times[best]}.",
            call=call,
            expected=str(list(best)),
            got=show_value(got),
        )


async def predicted_kernel(student: Student, rng: Random) -> None:
    one = 1e6 * KERNEL_SECONDS
    student.expect_number(CALLS * one, 0.005, [(one, f"That is one transform. There are {CALLS}.")])


async def predicted_wire(student: Student, rng: Random) -> None:
    time = 1000 * CALLS * WIRE_SECONDS
    mistakes = [
        (time / 2, "The results have to come back too."),
        (time * 0.8, "A byte takes ten bits on the wire."),
        (time * 16 / 12, "Coefficients are packed: 12 bits each, not 16."),
        (time / CALLS, f"That is one transform. There are {CALLS}."),
    ]
    student.expect_number(time, 0.005, mistakes)


async def ratio(student: Student, rng: Random) -> None:
    times = WIRE_SECONDS / KERNEL_SECONDS
    student.expect_number(times, 0.02, [(times / 1000, "One time is in ms, and the other in µs.")])


async def whole_program(student: Student, rng: Random) -> None:
    right = whole_gain(NTT_SHARE, SOFTWARE_SECONDS / (WIRE_SECONDS + KERNEL_SECONDS))
    mistakes = [
        (
            whole_gain(NTT_SHARE, SOFTWARE_SECONDS / KERNEL_SECONDS),
            "That counts the kernel alone. The program waits for the wire too.",
        ),
        (1 / right, "That is how many times slower it is. The speed-up is below 1."),
    ]
    student.expect_number(right, 0.02, mistakes)


async def needed_baud(student: Student, rng: Random) -> None:
    rate = 10 * BYTES_A_CALL / (SOFTWARE_SECONDS - KERNEL_SECONDS) / 1e6
    mistakes = [
        (rate / 2, "The results have to come back too."),
        (rate * 1e6, "Give it in millions of baud."),
        (10 * BYTES_A_CALL / SOFTWARE_SECONDS / 1e6, "The kernel takes some of the time."),
    ]
    student.expect_number(rate, 0.01, mistakes)


async def found_cycles(student: Student, rng: Random) -> None:
    mistakes = [
        (CALLS * BUTTERFLIES, "That is your prediction. Run the board, and read the column Found."),
        (CYCLES_A_CALL, "That is for each transform. Give the count for all of them."),
    ]
    student.expect_number(CALLS * CYCLES_A_CALL, mistakes=mistakes)


async def found_wire(student: Student, rng: Random) -> None:
    # The margin covers the page's three figures, and the stuffing, which varies with the vectors.
    wire_bytes = (CALLS * BYTES_A_CALL + TRIPS * FRAMING_BYTES_A_TRIP) * STUFFING
    time = 1000 * 10 * wire_bytes / BAUD
    mistakes = [
        (1000 * CALLS * WIRE_SECONDS, "That is the prediction. Read the column Found."),
        (time / 1000, "That is in seconds. Give it in ms."),
        (time * BAUD / 115_200, f"That run was at 115,200 baud. Set the board to {BAUD:,}."),
    ]
    student.expect_number(time, 0.01, mistakes)
