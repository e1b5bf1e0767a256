from collections.abc import Iterator
from random import Random

from pqlab import kernels
from pqlab_checks import Arguments, Exercise, Mistake, Student

Q = 3329  # variant: q


def pack(eta: int, groups: list[int]) -> Arguments:
    """The arguments in which coefficient i has the 2 * eta bits of groups[i]."""
    bits = sum(group << 2 * eta * i for i, group in enumerate(groups))
    return eta, bits.to_bytes(64 * eta, "little")


def simpler(eta: int, data: bytes) -> Iterator[Arguments]:
    """The same input with a half, a quarter and so on of its set bits cleared."""
    bits = int.from_bytes(data, "little")
    ones = [1 << at for at in range(bits.bit_length()) if bits >> at & 1]
    size = len(ones) // 2
    while size and len(ones) <= 8 * size:
        for start in reversed(range(0, len(ones), size)):
            yield eta, (bits - sum(ones[start : start + size])).to_bytes(len(data), "little")
        size //= 2


def unreduced(eta: int, data: bytes) -> list[int]:
    return [a - kernels.Q if a > eta else a for a in kernels.sample_cbd(eta, data)]


def reduced(eta: int, data: bytes) -> list[int]:
    return [a % Q for a in unreduced(eta, data)]


def highest_bit_first(eta: int, data: bytes) -> list[int]:
    return reduced(eta, bytes(int(f"{byte:08b}"[::-1], 2) for byte in data))


CBD = Exercise(
    "sample_cbd",
    reduced,
    simpler=simpler,
    mistakes=[
        Mistake(kernels.sample_cbd, f"This works modulo 3329, but your q is {Q}."),
        Mistake(unreduced, f"Negative values are not reduced. −1 must come back as {Q - 1}."),
        Mistake(
            lambda eta, data: [abs(a) for a in unreduced(eta, data)],
            f"The sign is dropped. Reduce modulo {Q} instead, so that −1 becomes {Q - 1}.",
        ),
        Mistake(highest_bit_first, "Bytes are read from their highest bit. Start at the lowest."),
        Mistake(
            lambda eta, data: [-a % Q for a in reduced(eta, data)],
            "The sums are swapped. The first η bits add, and the next η subtract.",
        ),
        Mistake(
            lambda _, data: reduced(2, data[:128]),
            "η = 2 is used whatever eta is. With η = 3, each value takes six bits.",
        ),
    ],
)


def one_side(eta: int, shift: int, rng: Random) -> list[Arguments]:
    """Only the adding bits (shift 0) or the subtracting bits (shift eta) are ever set."""
    alone = [pack(eta, [0] * i + [side << shift]) for i in range(4) for side in range(1, 2**eta)]
    full = [pack(eta, [rng.getrandbits(eta) << shift for _ in range(256)]) for _ in range(8)]
    return alone + full


def any_bytes(eta: int, rng: Random) -> list[Arguments]:
    patterns = 4**eta
    alone = [pack(eta, [pattern]) for pattern in (*range(1, patterns), 0)]
    everywhere = [
        pack(eta, [(i + turn) % patterns for i in range(256)]) for turn in range(patterns)
    ]
    drawn = [(eta, rng.randbytes(64 * eta)) for _ in range(20)]
    return [*alone, (eta, b"\xff" * 64 * eta), *everywhere, *drawn]


async def eta2_adding(student: Student, rng: Random) -> None:
    await student.expect(CBD, one_side(2, 0, rng))


async def eta2_subtracting(student: Student, rng: Random) -> None:
    await student.expect(CBD, one_side(2, 2, rng))


async def eta2_any(student: Student, rng: Random) -> None:
    await student.expect(CBD, any_bytes(2, rng))


async def eta3_adding(student: Student, rng: Random) -> None:
    await student.expect(CBD, one_side(3, 0, rng))


async def eta3_subtracting(student: Student, rng: Random) -> None:
    await student.expect(CBD, one_side(3, 3, rng))


async def eta3_any(student: Student, rng: Random) -> None:
    await student.expect(CBD, any_bytes(3, rng))
