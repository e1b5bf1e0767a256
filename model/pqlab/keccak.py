"""FIPS 202: the Keccak-f[1600] permutation, the sponge, SHA-3 and SHAKE.

A state is 25 lanes of 64 bits. Lane (x, y) is number x + 5y, and its bit z has the weight 2**z.
"""

from collections.abc import Sequence
from dataclasses import dataclass

ROUNDS = 24
LANE_MASK = 2**64 - 1
POSITIONS = [(x, y) for y in range(5) for x in range(5)]

State = Sequence[int]


def _rho_offsets() -> list[int]:
    """Algorithm 2, steps 2 and 3."""
    offsets = [0] * 25
    x, y = 1, 0
    for t in range(24):
        offsets[x + 5 * y] = (t + 1) * (t + 2) // 2 % 64
        x, y = y, (2 * x + 3 * y) % 5
    return offsets


def _rc(t: int) -> int:
    """Algorithm 5: bit t from a shift register with feedback x^8 + x^6 + x^5 + x^4 + 1."""
    register = 1
    for _ in range(t % 255):
        register = register << 1 ^ (0b1_0111_0001 if register & 0x80 else 0)
    return register & 1


RHO_OFFSETS = _rho_offsets()
PI_SOURCES = [(x + 3 * y) % 5 + 5 * x for x, y in POSITIONS]
CHI_SOURCES = [(x + 5 * y, (x + 1) % 5 + 5 * y, (x + 2) % 5 + 5 * y) for x, y in POSITIONS]
ROUND_CONSTANTS = [sum(_rc(j + 7 * i) << 2**j - 1 for j in range(7)) for i in range(ROUNDS)]


def rotate(lane: int, offset: int) -> int:
    return (lane << offset | lane >> 64 - offset) & LANE_MASK


def theta(A: State) -> State:
    """Algorithm 1: add the parities of two neighbouring columns to each bit."""
    C = [A[x] ^ A[x + 5] ^ A[x + 10] ^ A[x + 15] ^ A[x + 20] for x in range(5)]
    D = [C[(x - 1) % 5] ^ rotate(C[(x + 1) % 5], 1) for x in range(5)]
    return [lane ^ d for lane, d in zip(A, D * 5, strict=True)]


def rho(A: State) -> State:
    """Algorithm 2: rotate each lane by its own offset."""
    return list(map(rotate, A, RHO_OFFSETS))


def pi(A: State) -> State:
    """Algorithm 3: lane (x, y) is taken from lane (x + 3y, x)."""
    return [A[source] for source in PI_SOURCES]


def chi(A: State) -> State:
    """Algorithm 4: the only step that is not linear."""
    return [A[here] ^ (~A[right] & A[beyond]) for here, right, beyond in CHI_SOURCES]


def iota(A: State, round_index: int) -> State:
    """Algorithm 6: make the rounds differ from each other."""
    return [A[0] ^ ROUND_CONSTANTS[round_index], *A[1:]]


def keccak_f1600(A: State) -> State:
    """Algorithm 7, with all 24 rounds."""
    for round_index in range(ROUNDS):
        A = iota(chi(pi(rho(theta(A)))), round_index)
    return A


@dataclass(frozen=True)
class HashFunction:
    rate: int
    """Bytes absorbed or squeezed between permutations."""
    suffix: int
    """The domain bits and the first 1 of the padding, lowest bit first."""


FUNCTIONS = {
    "SHA3-224": HashFunction(rate=144, suffix=0b110),
    "SHA3-256": HashFunction(rate=136, suffix=0b110),
    "SHA3-384": HashFunction(rate=104, suffix=0b110),
    "SHA3-512": HashFunction(rate=72, suffix=0b110),
    "SHAKE128": HashFunction(rate=168, suffix=0b11111),
    "SHAKE256": HashFunction(rate=136, suffix=0b11111),
}


def pad(function: HashFunction, message: bytes) -> bytes:
    """Algorithm 9, pad10*1, after the domain bits. Its two 1 bits may share a byte."""
    padding = bytearray(function.rate - len(message) % function.rate)
    padding[0] ^= function.suffix
    padding[-1] ^= 0x80
    return message + padding


class Sponge:
    """Algorithm 8. It absorbs when it is made, and then gives output for as long as it is asked."""

    def __init__(self, name: str, message: bytes) -> None:
        if name not in FUNCTIONS:
            raise ValueError(f"unknown hash function {name!r}: choose from {', '.join(FUNCTIONS)}")
        self._rate = rate = FUNCTIONS[name].rate
        self._state: State = [0] * 25
        padded = pad(FUNCTIONS[name], message)
        for start in range(0, len(padded), rate):
            block = padded[start : start + rate].ljust(200, b"\0")
            lanes = [int.from_bytes(block[at : at + 8], "little") for at in range(0, 200, 8)]
            self._state = keccak_f1600([a ^ b for a, b in zip(self._state, lanes, strict=True)])
        self._unread = self._block()

    def squeeze(self, length: int) -> bytes:
        while len(self._unread) < length:
            self._state = keccak_f1600(self._state)
            self._unread += self._block()
        output, self._unread = self._unread[:length], self._unread[length:]
        return output

    def _block(self) -> bytes:
        return b"".join(lane.to_bytes(8, "little") for lane in self._state)[: self._rate]
