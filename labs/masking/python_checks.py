import math
import random
from collections.abc import Callable
from statistics import fmean, pvariance, variance

from pqlab_bench import Bench, Run, TTest
from pqlab_checks import Student, show_value
from pqlab_plots import by_cycle

Q = 3329  # variant: q
R_INVERSE = pow(2**16, -1, Q)
MAX_LATENCY = 12
TRACES = 400
THRESHOLD = 6
FIXED = (0, 2047)
TEST_SEED = 203
"""Not the grading's seed, so that a leak near the threshold gets the same mark in every run."""

DATA = ("a0_i", "a1_i", "b0_i", "b1_i", "z_i")
FILL_WITH_ZEROS = Run(
    40, {"rst_i": [1] * 20 + [0], "valid_i": [0] * 21 + [1]} | {name: [0] for name in DATA}
)


def t_with(spread: Callable[[list[float]], float], xs: list[float], ys: list[float]) -> float:
    return (fmean(xs) - fmean(ys)) / math.sqrt(spread(xs) / len(xs) + spread(ys) / len(ys))


async def welch(student: Student, rng: random.Random) -> None:
    cases: list[tuple[list[float], list[float]]] = [([4, 6], [1, 3]), ([1, 2, 3], [2, 4, 6, 12])]
    cases += [
        (
            [round(rng.gauss(6, 1), 2) for _ in range(size)],
            [round(rng.gauss(5, 3), 2) for _ in range(15 - size)],
        )
        for size in (5, 9)
    ]
    for case, got in zip(cases, await student.results("welch_t", cases), strict=True):
        expected = t_with(variance, *case)
        known = {
            t_with(pvariance, *case): "The variance is divided by n. A sample's needs n − 1.",
            -expected: "The sign is wrong: t is the fixed group's mean minus the random group's.",
            expected: None,
        }
        near = [t for t in known if isinstance(got, int | float) and t - 1e-6 < got < t + 1e-6]
        student.require(
            expected in near,
            "The statistic is wrong.",
            call=f"welch_t{case}",
            expected=f"{expected:.6f}",
            got=show_value(got),
            cause=known[near[0]] if near else None,
        )


def shared(rng: random.Random, fixed: int | None, cycles: int) -> Run:
    a, b, a0, b0, z = (rng.randrange(Q) for _ in range(5))
    if fixed is not None:
        a = b = fixed
    values = (a0, (a - a0) % Q, b0, (b - b0) % Q, z)
    return Run(cycles, {name: [value] for name, value in zip(DATA, values, strict=True)})


async def settling_cycles(student: Student, bench: Bench, rng: random.Random) -> int:
    """The cycles until the outputs are final. A design that computes nothing leaks nothing."""
    runs = [shared(rng, None, MAX_LATENCY + 1) for _ in range(40)]
    cycles = 0
    for run, seen in zip(runs, await bench.run(runs, ["r0_o", "r1_o"]), strict=True):
        a0, a1, b0, b1, z = (run.inputs[name][0] for name in DATA)
        right = ((a0 * (b0 + b1) * R_INVERSE + z) % Q, (a1 * (b0 + b1) * R_INVERSE - z) % Q)
        pairs = list(zip(seen["r0_o"], seen["r1_o"], strict=True))
        student.require(pairs[-1] == right, "The shares must be right before they are tested.")
        cycles = max(cycles, pairs.index(right) + 1)
    return cycles


def first_leak(test: TTest) -> tuple[int, int, int] | None:
    """The group, cycle and probe of the earliest leak. Nets with names come first."""
    leaks = [
        (cycle, probe == 0, probe, group)
        for group, cycles in enumerate(test.t)
        for cycle, probes in enumerate(cycles)
        for probe, t in enumerate(probes)
        if not abs(t) < THRESHOLD
    ]
    if not leaks:
        return None
    cycle, _, probe, group = min(leaks)
    return group, cycle, probe


async def no_leak(student: Student, _: random.Random) -> None:
    rng, bench = random.Random(TEST_SEED), Bench(student, FILL_WITH_ZEROS, TEST_SEED)
    # One more cycle shows a register that takes the outputs.
    cycles = await settling_cycles(student, bench, rng) + 1
    test = await bench.t_test(
        [[shared(rng, fixed, cycles) for _ in range(TRACES)] for fixed in (None, *FIXED)]
    )
    worst = [max(abs(t) for group in test.t for t in group[at]) for at in range(cycles)]
    title = f"The largest |t| of any probe, on simulated traces. {THRESHOLD} or more is a leak"
    await student.show(by_cycle(title, worst, full=max(2 * THRESHOLD, *worst)))
    if leak := first_leak(test):
        group, cycle, probe = leak
        names = ["the whole design", *test.nets]
        leaking = [
            name for name, t in zip(names, test.t[group][cycle], strict=True) if abs(t) >= THRESHOLD
        ]
        others = [name for name in dict.fromkeys(leaking) if name != names[probe]]
        student.require(
            False,
            f"Simulated power leaks in cycle {cycle}, where the input comes in cycle 0: "
            f"|t| = {abs(test.t[group][cycle][probe]):.1f} with a = b = {FIXED[group]}.",
            where=f"At {names[probe]}." + f" Also at {'; '.join(others[:5])}." * bool(others),
            cause="Both shares of a secret meet there. Add z to one product, and reduce that sum "
            "to 0…q − 1, before it meets the other product. z must come in the product's cycle.",
        )
    for fixed, spreads in zip(FIXED, test.spread, strict=True):
        for name, t in zip(test.nets, spreads, strict=True):
            student.require(
                abs(t) < THRESHOLD,
                f"A net's values are spread otherwise when a = b = {fixed}: |t| = {abs(t):.1f}.",
                where=f"At {name}.",
                cause="z masks a sum only once that is reduced to 0…q − 1. Until then, its size "
                "says something of the value.",
            )
    await student.measured(f"largest |t| {max(worst):.1f} over {len(test.nets)} nets, simulated")


async def shares_apart(student: Student, _: random.Random) -> None:
    """Synthesis may reorder any logic between registers. So no piece of it may see both shares."""
    bench = Bench(student, FILL_WITH_ZEROS, TEST_SEED)
    await settling_cycles(student, bench, random.Random(TEST_SEED))
    for cone in await bench.cones():
        bare = {name for inputs in cone.sources if "z_i" not in inputs for name in inputs}
        for secret in "ab":
            student.require(
                not {f"{secret}0_i", f"{secret}1_i"} <= bare,
                f"Both shares of {secret} enter one piece of logic with no mask on either.",
                where=f"In the logic that feeds {cone.name}.",
                cause="No register stands between adding z and adding the other product. "
                "Synthesis may then add the two products first.",
            )


async def traces_to_detect(student: Student, _: random.Random) -> None:
    needed = 2 * (THRESHOLD * 10 / 0.5) ** 2
    mistakes = [
        (needed / 2, "Both groups' variances are under the root."),
        (needed * 2, "That is both groups together."),
        (needed / 10, "The variance is the square of the standard deviation."),
    ]
    student.expect_number(needed, within=0.01, mistakes=mistakes)
