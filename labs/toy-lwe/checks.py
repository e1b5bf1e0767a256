from collections.abc import Sequence
from itertools import count, product
from math import isclose
from random import Random

from pqlab_checks import Arguments, Exercise, Mistake, Student

V = 9  # variant: v
NOISY_FIRST = 77  # variant: t0
NOISY_SECOND = 16  # variant: t1
N = 8  # variant: n
Q = 29  # variant: q
ROOMY_Q = 97  # variant: roomy_q
TURN = 0  # variant: turn

Vector = list[int]
Matrix = list[Vector]

SIZES = [(2, 17), (2, 17), (3, 19), (4, 97), (8, 97), (12, 3329)]
HANDOUT_A = [[6, 11], [3, 15]]
NOT_REDUCED = "The result is not reduced. Take % q last, of the whole sum."


def dot(a: Sequence[int], b: Sequence[int]) -> int:
    return sum(x * y for x, y in zip(a, b, strict=True))


def transposed(A: Matrix) -> Matrix:
    return [list(column) for column in zip(*A, strict=True)]


def key(A: Matrix, s: Vector, e: Vector, q: int) -> Vector:
    return [(dot(row, s) + noise) % q for row, noise in zip(A, e, strict=True)]


def ciphertext(
    A: Matrix, t: Vector, bit: int, y: Vector, e1: Vector, e2: int, q: int
) -> list[object]:
    return [key(transposed(A), y, e1, q), (dot(t, y) + e2 + bit * (q + 1) // 2 + TURN) % q]


def bit_at(w: int, q: int) -> int:
    return int(q < 4 * (w % q) < 3 * q)


def solution(A: Matrix, t: Vector, q: int) -> Vector:
    rows = [[*row, right] for row, right in zip(A, t, strict=True)]
    for c in range(len(A)):
        rows[c:] = sorted(rows[c:], key=lambda row: row[c] == 0)
        unit = [a * pow(rows[c][c], -1, q) for a in rows[c]]
        rows = [[(a - row[c] * b) % q for a, b in zip(row, unit, strict=True)] for row in rows]
        rows[c] = [a % q for a in unit]
    return [row[-1] for row in rows]


def counts(products: int, edge: int = 2) -> list[int]:
    """Of one small number plus some products, each of which is 1 in `edge` outcomes of 16."""
    total = [1, 2, 1]
    for _ in range(products):
        shifts = zip([*total, 0, 0], [0, *total, 0], [0, 0, *total], strict=True)
        total = [edge * (a + c) + (16 - 2 * edge) * b for a, b, c in shifts]
    return total


def exact_rate(n: int, q: int, bits: Sequence[int] = (0, 1)) -> float:
    noises = list(enumerate(counts(2 * n), -2 * n - 1))
    wrong = sum(
        ways for b in bits for noise, ways in noises if bit_at(noise + b * (q + 1) // 2, q) != b
    )
    return wrong / (len(bits) << 8 * n + 2)


def wrong_rates(n: int, q: int) -> list[tuple[float, str]]:
    one_bit = "That is the rate for one bit alone. The two differ, so take their mean."
    return [
        (exact_rate(n, q, [0]), one_bit),
        (exact_rate(n, q, [1]), one_bit),
        (2 * exact_rate(n, q), "The two bits' rates are added. Each is sent half of the time."),
        (
            exact_rate(n, q) / 2,
            "That is half the rate. Noise can be too large in either direction.",
        ),
    ]


PUBLIC_KEY = Exercise(
    "public_key",
    key,
    mistakes=[
        Mistake(lambda A, s, e, q: key(A, s, [0] * len(e), q), "The noise e is not added."),
        Mistake(
            lambda A, s, e, q: key(transposed(A), s, e, q),
            "Columns of A are used. Entry i of t comes from row i, which is A[i].",
        ),
        Mistake(lambda A, s, e, _: [dot(A[i], s) + e[i] for i in range(len(e))], NOT_REDUCED),
        Mistake(lambda A, s, e, q: [dot(A[i], s) % q + e[i] for i in range(len(e))], NOT_REDUCED),
    ],
)

ENCRYPT = Exercise(
    "encrypt",
    ciphertext,
    mistakes=[
        Mistake(
            lambda A, *rest: ciphertext(transposed(A), *rest),
            "u is made with A, and needs its transpose. Otherwise the large terms do not cancel.",
        ),
        Mistake(
            lambda A, t, bit, y, e1, e2, q: ciphertext(A, t, bit, y, e1, e2 - bit, q),
            "The bit is placed at q // 2. It goes at (q + 1) // 2, as in ML-KEM.",
        ),
        Mistake(
            lambda A, t, bit, y, e1, e2, q: ciphertext(A, t, 0, y, e1, e2 + bit, q),
            "The bit is added as it is, so noise would drown it. Multiply it by (q + 1) // 2.",
        ),
        Mistake(
            lambda A, t, bit, y, e1, e2, q: ciphertext(A, t, bit, y, e1, e2 - TURN, q),
            f"The turn of {TURN} is not added to v.",
        ),
    ],
)

DECRYPT = Exercise(
    "decrypt",
    lambda s, u, v, q: bit_at(v - TURN - dot(s, u), q),
    mistakes=[
        Mistake(
            lambda s, u, v, q: int(4 * ((v - TURN - dot(s, u)) % q) > q),
            "Every w above q/4 is read as 1. But w = q − 1 is −1, which is next to 0.",
        ),
        Mistake(
            lambda s, u, v, q: int(q < 4 * (v - TURN - dot(s, u)) < 3 * q),
            "w is not reduced modulo q before it is compared.",
        ),
        Mistake(
            lambda s, u, v, q: int(q // 4 < (v - TURN - dot(s, u)) % q < 3 * q // 4),
            "// rounds the upper limit down. Compare 4 * w with q and 3 * q.",
        ),
        Mistake(lambda s, u, v, q: bit_at(v - TURN + dot(s, u), q), "s·u is added. Subtract it."),
        Mistake(
            lambda s, u, v, q: bit_at(v - dot(s, u), q), f"The turn of {TURN} is not taken off."
        ),
    ],
)

SOLVE = Exercise(
    "solve",
    solution,
    mistakes=[
        Mistake(
            lambda A, t, q: [a - q * (2 * a > q) for a in solution(A, t, q)],
            "The entries are right modulo q. Return them in 0..q−1.",
        )
    ],
)

NOISE_COUNTS = Exercise(
    "noise_counts",
    lambda n: counts(2 * n),
    mistakes=[
        Mistake(counts, "There are 2n products: n in e·y, and n more in s·e1."),
        Mistake(
            lambda n: [ways >> 4 * n for ways in counts(2 * n, edge=4)],
            "Products are counted as small numbers. A product's counts are [2, 12, 2].",
        ),
    ],
)


def small(n: int, rng: Random) -> Vector:
    return [rng.getrandbits(1) - rng.getrandbits(1) for _ in range(n)]


def uniform(n: int, q: int, rng: Random) -> Vector:
    return [rng.randrange(q) for _ in range(n)]


def square(n: int, q: int, rng: Random) -> Matrix:
    return [uniform(n, q, rng) for _ in range(n)]


def system(n: int, q: int, rng: Random, needs_swap: bool) -> Arguments:
    """Rows of a triangle, each mixed with those above it, so that every pivot is known."""
    rows = [[0] * i + [rng.randrange(1, q), *uniform(n - i - 1, q, rng)] for i in range(n)]
    if needs_swap:
        rows.append(rows.pop(rng.randrange(n - 1)))
    A = [key(transposed(rows[: i + 1]), [*uniform(i, q, rng), 1], [0] * n, q) for i in range(n)]
    return A, uniform(n, q, rng), q


async def makes_key(student: Student, rng: Random) -> None:
    fixed = [(HANDOUT_A, [1, -1], [1, 0], 17), (HANDOUT_A, [1, 1], [-1, 1], 17)]
    drawn = [(square(n, q, rng), small(n, rng), small(n, rng), q) for n, q in SIZES]
    await student.expect(PUBLIC_KEY, [*fixed, *drawn])


async def encrypts(student: Student, rng: Random) -> None:
    fixed = [
        (HANDOUT_A, [13, 5], 1, [1, 1], [0, 1], -1, 17),
        (HANDOUT_A, [13, 5], 0, [-1, -1], [-1, 0], 1, 17),
    ]
    drawn = [
        (square(n, q, rng), uniform(n, q, rng), bit, small(n, rng), small(n, rng), e2, q)
        for (n, q), (bit, e2) in product(SIZES, [(0, -1), (1, 1)])
    ]
    await student.expect(ENCRYPT, [*fixed, *drawn])


async def decrypts(student: Student, rng: Random) -> None:
    every_v = [([1, -1], [9, 10], v, q) for q in (17, 19) for v in range(q)]
    drawn = [(small(n, rng), uniform(n, q, rng), rng.randrange(q), q) for n, q in SIZES * 4]
    await student.expect(DECRYPT, [*every_v, *drawn])


async def solves(student: Student, rng: Random) -> None:
    drawn = [system(n, q, rng, needs_swap=False) for n, q in SIZES]
    await student.expect(SOLVE, [([[6]], [1], 17), (HANDOUT_A, [12, 5], 17), *drawn])


async def solves_with_swaps(student: Student, rng: Random) -> None:
    # In the second, the pivot is 0 only after a step, and only modulo 17.
    fixed = [([[0, 2], [3, 1]], [4, 5], 17), ([[1, 9, 1], [2, 1, 5], [0, 3, 4]], [1, 2, 3], 17)]
    await student.expect(SOLVE, [*fixed, *(system(n, q, rng, needs_swap=True) for n, q in SIZES)])


async def counts_noise(student: Student, rng: Random) -> None:
    await student.expect(NOISE_COUNTS, [(1,), (2,), (3,), (rng.randrange(4, 33),)])


async def rates_failure(student: Student, rng: Random) -> None:
    cases = [(1, 13), (1, 11), (2, 17), (1, 17), (4, 5), (rng.randrange(16, 33), 97)]
    for (n, q), got in zip(cases, await student.results("failure_rate", cases), strict=True):
        is_number = isinstance(got, int | float) and abs(got) < 1e300
        causes = (why for wrong, why in wrong_rates(n, q) if is_number and isclose(got, wrong))
        student.require(
            is_number and isclose(got, exact_rate(n, q), rel_tol=1e-6),
            "The rate is wrong." if is_number else "The result must be a float.",
            call=f"failure_rate({n}, {q})",
            expected=f"{exact_rate(n, q):.8g}",
            got=str(got)[:80],
            cause=next(causes, None),
        )


async def by_hand(student: Student, _: Random) -> None:
    mask = dot([1, -1], [3, 14])
    student.expect_number(
        (V - mask) % 17,
        mistakes=[(V - mask, "Reduce it modulo 17."), ((V + mask) % 17, "Subtract s·u from v.")],
    )


async def noisy_secret(student: Student, _: Random) -> None:
    A = [[12, 45, 33], [71, 8, 54], [26, 90, 17]]
    student.expect_number(
        solution(A, [NOISY_FIRST, NOISY_SECOND, 9], 97)[0],
        mistakes=[(1, "That is the true secret's. Give solve the noisy t.")],
    )


async def safe_modulus(student: Student, _: Random) -> None:
    student.expect_number(
        next(q for q in count(3, 2) if not exact_rate(N, q)),
        mistakes=[(8 * N + 5, "That is safe for a 0. A 1 sits at (q + 1)/2, a little off centre.")],
    )


async def rate(student: Student, _: Random) -> None:
    percentage = (100 * exact_rate(N, Q), "That is a percentage. Add the % sign, or divide by 100.")
    student.expect_number(exact_rate(N, Q), 0.01, [*wrong_rates(N, Q), percentage])


async def largest_size(student: Student, _: Random) -> None:
    first_too_large = next(n for n in count(1) if exact_rate(n, ROOMY_Q) >= 1e-6)
    student.expect_number(
        first_too_large - 1,
        mistakes=[
            (first_too_large, "That is the first n whose rate is too high."),
            ((ROOMY_Q - 7) // 8, "That n can never fail. Larger ones still fail very seldom."),
        ],
    )
