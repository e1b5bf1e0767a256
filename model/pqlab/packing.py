"""Polynomials of 256 coefficients to bytes and back, lowest bit first, as both standards do it."""

from collections.abc import Sequence

from pqlab.seam import work


def pack(bits: int, polynomials: Sequence[Sequence[int]]) -> bytes:
    work("pack", 32 * bits * len(polynomials))
    return b"".join(
        sum(a << bits * i for i, a in enumerate(f)).to_bytes(32 * bits, "little")
        for f in polynomials
    )


def unpack(bits: int, data: bytes) -> list[list[int]]:
    work("unpack", len(data))
    size = 32 * bits
    packed = [int.from_bytes(data[at : at + size], "little") for at in range(0, len(data), size)]
    return [[(whole >> bits * i) % 2**bits for i in range(256)] for whole in packed]
