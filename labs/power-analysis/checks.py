import math
import random
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pqlab_bench import Bench, Run
from pqlab_checks import CheckFailed, Exercise, Mistake, Student, show_value
from pqlab_plots import bars, by_cycle

R = 2**16
TRACES = 96
NOISE = 1.0
MAX_LATENCY = 8
MAX_DELAY = 4
SAMPLES = MAX_DELAY + MAX_LATENCY + 2
GUESSES_A_CALL = 256
SHORTLIST = 30
QUESTION_SIGMA = 6  # variant: sigma
WIDTH = 16  # variant: width

FILL_WITH_ZEROS = Run(
    32, {"rst_i": [1] * 20 + [0], "valid_i": [0] * 21 + [1], "a_i": [0], "b_i": [0]}
)


def signed(value: int) -> int:
    return (value + R // 2) % R - R // 2


def ones(value: int) -> int:
    return (signed(value) % (1 << WIDTH)).bit_count()


def is_number(value: Any) -> bool:
    return isinstance(value, int | float) and abs(value) < 1e300


@dataclass(frozen=True)
class Capture:
    secret: int
    known: list[int]
    traces: list[list[float]]
    weights: list[int]
    """Of the results that the multiplier gave."""
    cycle: int
    """When the register outside the multiplier takes the result."""

    def column(self, cycle: int) -> list[float]:
        return [trace[cycle] for trace in self.traces]


@dataclass(frozen=True)
class Target:
    bench: Bench
    q: int
    latency: int

    async def capture(self, rng: random.Random, delay: int) -> Capture:
        secret, known = rng.randrange(1, self.q), rng.sample(range(self.q), TRACES)
        runs = (
            Run(SAMPLES, {"a_i": [0] * delay + [a], "b_i": [0] * delay + [secret]}) for a in known
        )
        seen = await self.bench.activity(runs, ["r_o"])
        traces = []
        for run in seen:
            stored = [0, 0, *run["r_o"]]
            toggles = [n + ones(stored[at] ^ stored[at + 1]) for at, n in enumerate(run["toggles"])]
            traces.append([round(rng.gauss(n, NOISE), 2) for n in toggles])
        weights = [ones(run["r_o"][-1]) for run in seen]
        return Capture(secret, known, traces, weights, delay + self.latency + 1)


async def results_of(bench: Bench, cases: Sequence[tuple[int, int]]) -> list[list[int]]:
    runs = (Run(MAX_LATENCY + 1, {"a_i": [a], "b_i": [b]}) for a, b in cases)
    return [list(map(signed, run["r_o"])) for run in await bench.run(runs, ["r_o"])]


async def find_target(student: Student) -> Target:
    """A right result has r·2^16 − a·b divisible by q, so a few results give q away."""
    bench = Bench(student, FILL_WITH_ZEROS)
    cases = [(1 + 97 * at, 1 + at) for at in range(20)]
    seen = await results_of(bench, cases)
    q = math.gcd(*(r[-1] * R - a * b for (a, b), r in zip(cases, seen, strict=True)))
    student.require(
        GUESSES_A_CALL < q < R // 2 and all(abs(r[-1]) < q for r in seen),
        f"This fqmul does not give a·b·2⁻¹⁶ modulo any q from {GUESSES_A_CALL + 1} to {R // 2 - 1} "
        f"within {MAX_LATENCY} cycles.",
        cause="Mend it in the Montgomery lab, or leave it out to attack ours.",
    )
    return Target(bench, q, seen[0].index(seen[0][-1]))


async def weights(student: Student, rng: random.Random) -> None:
    unsigned = "A negative r has ones at the top. bit_count and bin count those of |r|."
    narrow = Mistake(lambda r: (r % R).bit_count(), f"Your register has {WIDTH} bits, not 16.")
    mistakes = [Mistake(int.bit_count, unsigned), narrow]
    exercise = Exercise("weight", ones, mistakes)
    cases = [0, 1, 5, -1, -2, 3328, -3328, *rng.sample(range(-R // 2, R // 2), 50)]
    await student.expect(exercise, [(r,) for r in cases])


async def expect_model(student: Student, rng: random.Random, target: Target) -> None:
    q = target.q
    cases = [(0, 1), (1, 1), (2, 3), *((rng.randrange(q), rng.randrange(q)) for _ in range(60))]
    # Only a few products tell a signed m from a remainder that is centred on 0.
    cases += [
        ((R * (q // 2) * pow(b, -1, q)) % q, b) for b in range(q - 9, q) if math.gcd(b, q) == 1
    ]
    cases += [(q - a, b) for a, b in cases[-4:]]
    expected = [r[-1] for r in await results_of(target.bench, cases)]
    got = await student.results("multiply", [(a, b, q) for a, b in cases])
    cause = None
    if got == [a * b % q for a, b in cases]:
        cause = "This is a·b mod q: the Montgomery factor 2⁻¹⁶ is missing."
    elif all(isinstance(g, int) and (g - e) % q == 0 for g, e in zip(got, expected, strict=True)):
        cause = (
            "The value is right modulo q, but r and r − q have other bits. Follow the Verilog "
            "step by step, with the same signs."
        )
    for (a, b), e, g in zip(cases, expected, got, strict=True):
        student.require(
            g == e,
            "This is not what the simulated multiplier gives.",
            call=f"multiply({a}, {b}, {q})",
            expected=str(e),
            got=show_value(g),
            cause=cause,
        )


async def model(student: Student, rng: random.Random) -> None:
    target = await find_target(student)
    await expect_model(student, rng, target)
    await student.measured(f"q = {target.q}, latency {target.latency}")


async def modelled_target(student: Student, rng: random.Random) -> Target:
    """An attack with a nearly right model works on some captures, and its mark would be luck."""
    target = await find_target(student)
    try:
        await weights(student, rng)
        await expect_model(student, rng, target)
    except CheckFailed:
        raise CheckFailed(
            {"problem": "weight and multiply must pass their checks first."}
        ) from None
    return target


async def correlations(student: Student, rng: random.Random) -> None:
    cases: list[tuple[list[float], list[float]]] = [
        ([1, 2, 3], [12, 14, 16]),
        ([1, 2, 3], [3, 2, 1]),
        ([2, 2, 2, 4], [2.1, 1.8, 4.2, 0.9]),
        ([4, 4, 4], [1, 2, 3]),
        ([1, 2, 3], [0, 0, 0]),
    ]
    for size in (5, 8, 20):
        xs = [float(x) for x in rng.sample(range(30), size)]
        cases.append((xs, [round(rng.gauss(x, 8), 1) for x in xs]))
    for (xs, ys), got in zip(cases, await student.results("correlation", cases), strict=True):
        expected = statistics.correlation(xs, ys) if min(len({*xs}), len({*ys})) > 1 else 0
        cause = None
        if is_number(got) and math.isclose(got, -expected):
            cause = "The sign is lost. More changes draw more power, so the sign matters."
        elif is_number(got) and math.isclose(
            got * math.hypot(*xs) * math.hypot(*ys), sum(x * y for x, y in zip(xs, ys, strict=True))
        ):
            cause = "The means are not subtracted."
        student.require(
            is_number(got) and abs(got - expected) < 1e-6,
            "The correlation is wrong.",
            call=f"correlation({xs}, {ys})",
            expected=f"{expected:.6f}",
            got=show_value(got),
            cause=cause,
        )


async def finds_cycle(student: Student, rng: random.Random) -> None:
    target = await modelled_target(student, rng)
    for delay in (rng.randrange(2), MAX_DELAY):
        capture = await target.capture(rng, delay)
        truth = [
            statistics.correlation(capture.weights, capture.column(at)) for at in range(SAMPLES)
        ]
        if delay < MAX_DELAY:
            about = f"a = {capture.known[0]} and b = {capture.secret}"
            await student.show(by_cycle(f"A simulated trace, for {about}", capture.traces[0]))
            title = f"Each cycle's correlation with the result's weight, over {TRACES} such traces"
            await student.show(by_cycle(title, truth, full=1))
        arguments = (capture.known, capture.traces, capture.secret, target.q)
        [got] = await student.results("leaking_cycle", [arguments])
        # A result that passes through several registers leaks in as many cycles.
        good = [at for at, rho in enumerate(truth) if rho > max(truth) - 0.1]
        student.require(
            got in good,
            f"That is not where the result leaks, in a capture that began {delay} cycles early.",
            expected=" or ".join(map(str, good)),
            got=show_value(got),
            cause="The cycle with the most power need not be the one. Correlate each cycle with "
            "weight(multiply(a, secret, q)).",
        )


def shortlist(rng: random.Random, secret: int, q: int) -> list[int]:
    # The guess 2^16 predicts r = a, which any register that holds a would bear out.
    rivals = [b for b in range(1, q) if b not in (secret, R % q)]
    return sorted([secret, *rng.sample(rivals, SHORTLIST - 1)])


async def ranks_all(student: Student, rng: random.Random) -> None:
    target = await modelled_target(student, rng)
    capture, q = await target.capture(rng, 0), target.q
    power = capture.column(capture.cycle)
    parts = [list(range(q)[at : at + GUESSES_A_CALL]) for at in range(1, q, GUESSES_A_CALL)]
    returned = await student.results("scores", [(capture.known, power, part, q) for part in parts])
    score: dict[int, float] = {}
    for part, got in zip(parts, returned, strict=True):
        student.require(
            isinstance(got, list) and len(got) == len(part) and all(map(is_number, got)),
            "scores must return a list with one number for each guess.",
            got=show_value(got),
        )
        score.update(zip(part, got, strict=True))
    ranked = sorted(score, key=lambda guess: (-score[guess], guess == capture.secret))
    rows = [(str(guess), score[guess]) for guess in [*ranked[:8], ranked[-1]]]
    title = f"Your best 8 guesses and your worst, on simulated traces of b = {capture.secret}"
    await student.show(bars(title, rows, full=1))
    truth = statistics.correlation(capture.weights, power)
    cause = None
    if abs(score[capture.secret] - truth) > 0.01:
        cause = f"The secret's correlation is {truth:.2f}. Predict weight(multiply(a, guess, q))."
    student.require(
        ranked[0] == capture.secret,
        f"The secret is in place {ranked.index(capture.secret) + 1} of {q - 1}.",
        expected=f"{capture.secret}, which you score {score[capture.secret]:.2f}",
        got=f"{ranked[0]}, which you score {score[ranked[0]]:.2f}",
        cause=cause,
    )
    other = await target.capture(rng, 0)
    guesses = shortlist(rng, other.secret, q)
    arguments = (other.known, other.column(other.cycle), guesses, q)
    [got] = await student.results("scores", [arguments])
    student.require(
        isinstance(got, list)
        and len(got) == len(guesses)
        and all(map(is_number, got))
        and guesses[got.index(max(got))] == other.secret,
        "On a second capture, with other inputs, the secret does not get the best score.",
    )
    await student.measured(f"{score[ranked[0]]:.2f} against {score[ranked[1]]:.2f}, simulated")


async def recovers(student: Student, rng: random.Random) -> None:
    target = await modelled_target(student, rng)
    q = target.q
    for delay in rng.sample(range(MAX_DELAY + 1), 4):
        capture = await target.capture(rng, delay)
        guesses = shortlist(rng, capture.secret, q)
        [got] = await student.results("recover", [(capture.known, capture.traces, guesses, q)])
        student.require(
            got == capture.secret,
            f"That is not the secret, in a capture that began {delay} cycles early.",
            expected=str(capture.secret),
            got=show_value(got),
            cause="Try each guess in every cycle. Return the guess, and not its place in the list.",
        )


async def traces_needed(student: Student, _: random.Random) -> None:
    mistakes = [
        (25 * (1 + QUESTION_SIGMA / 3), "The noise's variance is the square of its deviation."),
        (25 * (1 + QUESTION_SIGMA**2 / 6), "6 is the weight's mean. Its variance is 12 · 1/4."),
    ]
    student.expect_number(25 * (1 + QUESTION_SIGMA**2 / 3), within=0.01, mistakes=mistakes)
