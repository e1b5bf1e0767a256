from collections.abc import Callable
from itertools import count
from math import isclose
from random import Random

from pqlab import dsa_kernels
from pqlab.dsa_kernels import D, Q, centred
from pqlab.ml_dsa.parameters import ML_DSA_44, ML_DSA_65, PARAMETER_SETS
from pqlab_checks import Exercise, Mistake, Student

R = 8300000  # variant: r
BETA = 150  # variant: beta
PERCENT = 22  # variant: percent
SIZE = 256  # variant: size

TOY = (4, 41)
REAL = [(ML_DSA_44.gamma2, Q), (ML_DSA_65.gamma2, Q)]

Split = Callable[[int, int, int], list[int]]

TIE = "Exactly half the modulus comes out negative. mod± keeps it positive: modulo 8, 4 stays 4."
SHORTCUT = (
    "This is the reference code's shortcut, which takes a low part and a high part. "
    "make_hint gets z and r: compare the high parts of r and r + z."
)
UNSIGNED = "The low part is the ordinary remainder. It must be centred, and may be negative."


def tie_down(r: int, m: int) -> int:
    return -centred(-r, m)


def rounded(r: int, m: int, low: Callable[[int, int], int] = centred) -> list[int]:
    return [(r - low(r, m)) // m, low(r, m)]


def split(r: int, gamma2: int, q: int) -> list[int]:
    r1, r0 = rounded(r % q, 2 * gamma2)
    return [0, r0 - 1] if 2 * gamma2 * r1 == q - 1 else [r1, r0]


def no_corner(r: int, gamma2: int, q: int) -> list[int]:
    return rounded(r % q, 2 * gamma2)


def hint(z: int, r: int, gamma2: int, q: int, parts: Split = split) -> int:
    return int(parts(r, gamma2, q)[0] != parts(r + z, gamma2, q)[0])


def stepped(h: int, r: int, gamma2: int, q: int, up_from: int = 1) -> int:
    r1, r0 = split(r, gamma2, q)
    return r1 + (h if r0 >= up_from else -h)


def hinted(h: int, r: int, gamma2: int, q: int, up_from: int = 1) -> int:
    return stepped(h, r, gamma2, q, up_from) % (q // (2 * gamma2))


def mean(k: int, ell: int, gamma1: int, gamma2: int, beta: int) -> float:
    z, r0 = (1 - (beta + 0.5) / gamma for gamma in (gamma1, gamma2))
    return z ** (-SIZE * ell) * r0 ** (-SIZE * k)


def wrong_means(k: int, ell: int, *bounds: int) -> list[tuple[float, str]]:
    return [
        (1 / mean(k, ell, *bounds), "That is the chance of success. The mean is its reciprocal."),
        (mean(0, ell, *bounds), "Only the test on z is counted. The low parts must pass too."),
        (mean(k, 0, *bounds), "Only the test on the low parts is counted. z must pass too."),
        (mean(ell, k, *bounds), "k and ℓ are swapped. z has ℓ polynomials."),
        (mean(k, ell, *bounds) ** (256 / SIZE), f"Your polynomials have {SIZE} coefficients."),
        (mean(k, ell, *bounds) ** 0.5, "β values are lost at each end of the range, not at one."),
    ]


CENTRED = Exercise(
    "centred", centred, mistakes=[Mistake(tie_down, TIE), Mistake(lambda r, m: r % m, UNSIGNED)]
)

POWER2ROUND = Exercise(
    "power2round",
    lambda r, d: rounded(r, 1 << d),
    mistakes=[
        Mistake(lambda r, d: rounded(r, 1 << d, tie_down), TIE),
        Mistake(lambda r, d: list(divmod(r, 1 << d)), UNSIGNED),
        Mistake(
            lambda r, d: [r >> d, centred(r, 1 << d)],
            "r1 is rounded down. When r0 is negative it must be one more: shift r − r0.",
        ),
    ],
)

DECOMPOSE = Exercise(
    "decompose",
    split,
    mistakes=[
        Mistake(no_corner, "The corner is missing. If r − r0 is q − 1, the band is 0."),
        Mistake(
            lambda r, gamma2, q: [split(r, gamma2, q)[0], no_corner(r, gamma2, q)[1]],
            "In the corner the centre moves from q − 1 to q, so r0 must go down by one.",
        ),
        Mistake(
            lambda r, gamma2, q: (split if r % q == q - 1 else no_corner)(r, gamma2, q),
            "Only r = q − 1 is treated as the corner. The test is on r − r0.",
        ),
        Mistake(lambda r, gamma2, q: rounded(r % q, 2 * gamma2, tie_down), TIE),
        Mistake(lambda r, gamma2, q: list(divmod(r % q, 2 * gamma2)), UNSIGNED),
        Mistake(
            lambda r, gamma2, q: rounded(r % q, gamma2), "A band is 2·gamma2 wide, not gamma2."
        ),
    ],
)


def half_of(function: str, part: int) -> Exercise:
    why = f"{function} misses the corner, where r − r0 is q − 1. Call decompose."
    missed = Mistake(lambda *case: no_corner(*case)[part], why)
    return Exercise(function, lambda *case: split(*case)[part], [missed])


def shortcut(low: int, high: int, gamma2: int, reads_high: bool = True) -> int:
    """The hint from a low part that z has been added to, and the high part from before that."""
    return int(abs(low) > gamma2 or (low == -gamma2 and (high != 0 or not reads_high)))


MAKE_HINT = Exercise(
    "make_hint",
    hint,
    mistakes=[
        Mistake(lambda z, *rest: hint(-z, *rest), "r is compared with r − z. It must be r + z."),
        Mistake(
            lambda z, r, gamma2, q: hint(z, r, gamma2, q, no_corner),
            "The corner counts as a band of its own. Mend decompose first.",
        ),
        Mistake(
            lambda z, r, gamma2, q: int(abs(split(r, gamma2, q)[1] + z) > gamma2),
            "The size of r0 + z does not settle it: −gamma2 is inside band 0, and outside the "
            "others. Compare the two high parts.",
        ),
        Mistake(
            lambda z, r, g, q: shortcut(split(r, g, q)[1] + z, 0, g, reads_high=False),
            "A low part of exactly −gamma2 always gives 1. In band 0 it has not left the band, "
            "so the high part must be consulted.",
        ),
        *(
            Mistake(behaviour, SHORTCUT)
            for behaviour in (
                lambda z, r, g, q: shortcut(z, r, g),
                lambda z, r, g, q: shortcut(z, r, g, reads_high=False),
                lambda z, r, g, q: shortcut(z, split(r, g, q)[0], g),
            )
        ),
    ],
)

USE_HINT = Exercise(
    "use_hint",
    hinted,
    mistakes=[
        Mistake(
            lambda h, r, gamma2, q: hinted(h, r, gamma2, q, up_from=0),
            "A low part of 0 steps up. Only z = −gamma2 leaves a band's centre, so step down.",
        ),
        Mistake(stepped, "The bands form a circle. Reduce the result modulo their number, m."),
        Mistake(
            lambda h, r, gamma2, q: hinted(h, r, gamma2, q, up_from=-q),
            "The hint is always added. The sign of r0 says which way to step.",
        ),
    ],
)


def places(gamma2: int, q: int, rng: Random) -> list[int]:
    """All of the toy. Otherwise the centre and edges of every band, and some more."""
    if q != Q:
        return list(range(q))
    marks = {(r + off) % q for r in range(0, q, gamma2) for off in (-1, 0, 1)}
    return sorted(marks) + [rng.randrange(q) for _ in range(20)]


def everywhere(rng: Random) -> list[tuple[int, int, int]]:
    return [(r, gamma2, q) for gamma2, q in [TOY, *REAL] for r in places(gamma2, q, rng)]


def is_corner(r: int, gamma2: int, q: int) -> bool:
    return r >= q - gamma2


def is_edge(r: int, gamma2: int, q: int) -> bool:
    r1, r0 = split(r, gamma2, q)
    return r0 == 0 or r1 in (0, q // (2 * gamma2) - 1)


async def centres(student: Student, rng: Random) -> None:
    small = [(r, m) for m in (8, 7, 2) for r in [*range(17), *range(-9, 0)]]
    drawn = [(rng.randrange(-Q, Q), m) for m in (2**D, Q) for _ in range(10)]
    await student.expect(CENTRED, small + drawn)


async def rounds(student: Student, rng: Random) -> None:
    real = [0, 4095, 4096, 4097, 8192, Q - 1, *(rng.randrange(Q) for _ in range(20))]
    await student.expect(POWER2ROUND, [(r, 3) for r in range(41)] + [(r, D) for r in real])


async def decomposes(student: Student, rng: Random) -> None:
    await student.expect(DECOMPOSE, [case for case in everywhere(rng) if not is_corner(*case)])


async def corner(student: Student, rng: Random) -> None:
    inside = [case for case in everywhere(rng) if is_corner(*case)]
    beside = [(r, gamma2, q) for gamma2, q in [TOY, *REAL] for r in (q - gamma2 - 1, q, -1)]
    await student.expect(DECOMPOSE, inside + beside)


async def halves(student: Student, rng: Random) -> None:
    cases = everywhere(rng) + [(r, gamma2, q) for gamma2, q in [TOY, *REAL] for r in (q, -1)]
    await student.expect(half_of("high_bits", 0), cases)
    await student.expect(half_of("low_bits", 1), cases)


async def makes_hints(student: Student, rng: Random) -> None:
    toy = [(z, r, *TOY) for r in range(41) for z in range(-4, 5)]
    real = [(z, r, g, q) for g, q in REAL for r in places(g, q, rng) for z in (-g, -1, 1, g)]
    await student.expect(MAKE_HINT, toy + real)


async def uses_hints(student: Student, rng: Random) -> None:
    cases = [(h, *case) for case in everywhere(rng) if not is_edge(*case) for h in (0, 1)]
    await student.expect(USE_HINT, cases)


async def hint_edges(student: Student, rng: Random) -> None:
    cases = [(h, *case) for case in everywhere(rng) if is_edge(*case) for h in (0, 1)]
    await student.expect(USE_HINT, cases)


async def recovers(student: Student, rng: Random) -> None:
    cases = [
        (z, r, g, q)
        for g, q in REAL
        for r in (0, 1, g, g + 1, 2 * g, q - g - 1, q - g, q - 1, rng.randrange(q))
        for z in (-g, -1, 0, 1, g, rng.randint(-g, g))
    ]
    hints = await student.results("make_hint", cases)
    student.require(all(h in (0, 1) for h in hints), "make_hint must return 0 or 1.")
    uses = [(h, *case[1:]) for h, case in zip(hints, cases, strict=True)]
    for (z, r, g, q), got in zip(cases, await student.results("use_hint", uses), strict=True):
        [[expected], _] = dsa_kernels.decompose(g, [(r + z) % q])
        student.require(
            got == expected,
            "The hint does not lead to the high part of r + z.",
            call=f"use_hint(make_hint({z}, {r}, {g}, {q}), {r}, {g}, {q})",
            expected=str(expected),
            got=str(got)[:80],
        )


async def attempts(student: Student, rng: Random) -> None:
    cases = [(p.k, p.ell, p.gamma1, p.gamma2, p.beta) for p in PARAMETER_SETS.values()]
    cases.append((7, 3, 2**19, ML_DSA_44.gamma2, rng.randrange(60, 120)))
    for case, got in zip(cases, await student.results("expected_attempts", cases), strict=True):
        is_number = isinstance(got, int | float) and abs(got) < 1e300
        near = [
            why
            for wrong, why in wrong_means(*case)
            if is_number and isclose(got, wrong, rel_tol=0.02)
        ]
        student.require(
            is_number and isclose(got, mean(*case), rel_tol=0.02),
            "The mean is more than 2% out." if is_number else "The result must be a float.",
            call=f"expected_attempts{case}",
            expected=f"{mean(*case):.3f}",
            got=str(got)[:80],
            cause=near[0] if near else None,
        )


async def by_hand(student: Student, _: Random) -> None:
    low = split(R, *REAL[0])[1]
    student.expect_number(
        low,
        mistakes=[
            (low + 1, "This r is in the corner, where r0 goes down by one."),
            (low + Q, "That is right modulo q. Give it as a negative number."),
        ],
    )


async def mean_attempts(student: Student, _: Random) -> None:
    p = ML_DSA_65
    case = (p.k, p.ell, p.gamma1, p.gamma2, BETA)
    student.expect_number(mean(*case), 0.02, wrong_means(*case))


async def mean_cycles(student: Student, _: Random) -> None:
    k, ell, tries, cycles = ML_DSA_65.k, ML_DSA_65.ell, 100 / PERCENT, 8 * 128
    once, each = ell + 3 * k, 2 * ell + 2 * k + 1
    transforms = once + tries * each
    student.expect_number(
        transforms * cycles,
        0.005,
        [
            (transforms, "That is the number of transforms. How many cycles does each take?"),
            (transforms * 7 * 128, "ML-DSA's transform has eight layers, not seven."),
            (tries * (once + each) * cycles, "Only the middle row of the table is repeated."),
            ((transforms - k) * cycles, "The attempt that succeeds takes k more transforms."),
        ],
    )


async def deadline(student: Student, _: Random) -> None:
    enough = next(n for n in count(1) if (1 - PERCENT / 100) ** n <= 0.001)
    student.expect_number(enough, mistakes=[(enough - 1, "That falls just short. Round up.")])
