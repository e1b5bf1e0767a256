from random import Random

from pqlab import kernels
from pqlab_checks import Exercise, Mistake, Student

Q = 3329  # variant: q
WIDTHS = range(1, 12)
ROUNDS_DOWN = "The quotient is rounded down. It must go to the nearest integer."
OTHER_MODULUS = f"This works modulo 3329, but your q is {Q}."


def nearest_mark(x: int, d: int) -> int:
    return ((x << d + 1) + Q) // (2 * Q) % (1 << d)


def place_of_mark(y: int, d: int) -> int:
    return (2 * Q * y + (1 << d)) >> d + 1


COMPRESS = Exercise(
    "compress",
    nearest_mark,
    mistakes=[
        Mistake(lambda x, d: kernels.compress(d, [x])[0], OTHER_MODULUS),
        Mistake(
            lambda x, d: ((x << d) + Q // 2) // Q,
            "The result is not reduced modulo 2^d. Mark 2^d is a full turn, so it is mark 0.",
        ),
        Mistake(lambda x, d: (x << d) // Q, ROUNDS_DOWN),
        Mistake(
            lambda x, d: x >> 12 - d,
            f"This keeps the top bits of x, which divides by 4096. The circle has only {Q} places.",
        ),
    ],
)

DECOMPRESS = Exercise(
    "decompress",
    place_of_mark,
    mistakes=[
        Mistake(lambda y, d: kernels.decompress(d, [y])[0], OTHER_MODULUS),
        Mistake(
            lambda y, d: round(y * Q / 2**d),
            f"{Q / 2} is rounded down, as Python's round() does it. Halves must go up.",
        ),
        Mistake(lambda y, d: y * Q >> d, ROUNDS_DOWN),
    ],
)


def first_to_wrap(d: int) -> int:
    return Q - (Q >> d + 1)


async def compress_one_bit(student: Student, _: Random) -> None:
    await student.expect(COMPRESS, [(x, 1) for x in range(first_to_wrap(1))])


async def compress_rounds(student: Student, _: Random) -> None:
    await student.expect(COMPRESS, [(x, d) for d in WIDTHS[1:] for x in range(first_to_wrap(d))])


async def compress_wraps(student: Student, _: Random) -> None:
    # From one before the wrap, so that always answering 0 does not pass.
    await student.expect(COMPRESS, [(x, d) for d in WIDTHS for x in range(first_to_wrap(d) - 1, Q)])


async def decompress_rounds(student: Student, _: Random) -> None:
    cases = [(y, d) for d in WIDTHS for y in range(2**d) if y != 2 ** (d - 1)]
    await student.expect(DECOMPRESS, cases)


async def decompress_halves(student: Student, _: Random) -> None:
    await student.expect(DECOMPRESS, [(2 ** (d - 1) - back, d) for d in WIDTHS for back in (0, 1)])
