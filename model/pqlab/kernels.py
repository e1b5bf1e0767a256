"""The kernels in software. Their names and arguments are the seam's contract.

A kernel is a function of plain data (int, str, bytes and lists of int), so that any other worker,
simulator or board can compute it instead.
"""

from collections.abc import Callable, Sequence
from typing import Any

from pqlab import dsa_kernels, montgomery_kernels
from pqlab.keccak import Sponge
from pqlab.ring import ML_KEM_RING

Q = ML_KEM_RING.q


class SpongeKernel:
    """Bytes start to start + length of a hash function's output.

    The sponge stays open, so a call that goes on where the last one stopped absorbs nothing again.
    """

    def __init__(self) -> None:
        self._open: dict[tuple[str, bytes, int], Sponge] = {}

    def __call__(self, function: str, message: bytes, start: int, length: int) -> bytes:
        sponge = self._open.pop((function, message, start), None)
        if sponge is None:
            sponge = Sponge(function, message)
            sponge.squeeze(start)
        output = sponge.squeeze(length)
        self._open = {(function, message, start + length): sponge}
        return output


def sample_uniform(data: bytes, wanted: int) -> list[int]:
    """The loop of FIPS 203's Algorithm 7 over some bytes: at most `wanted` values in 0..q-1."""
    candidates = []
    for at in range(0, len(data) - 2, 3):
        C = data[at : at + 3]
        candidates += [C[0] + 256 * (C[1] % 16), C[1] // 16 + 16 * C[2]]
    return [d for d in candidates if d < Q][:wanted]


def sample_cbd(eta: int, data: bytes) -> list[int]:
    """FIPS 203's Algorithm 8: 64 * eta bytes give 256 values in -eta..eta, modulo q."""
    if len(data) != 64 * eta:
        raise ValueError(f"eta = {eta} needs {64 * eta} bytes, not {len(data)}")
    b = [byte >> position & 1 for byte in data for position in range(8)]
    f = []
    for i in range(256):
        x = sum(b[2 * i * eta : 2 * i * eta + eta])
        y = sum(b[2 * i * eta + eta : 2 * i * eta + 2 * eta])
        f.append((x - y) % Q)
    return f


def compress(d: int, f: Sequence[int]) -> list[int]:
    """FIPS 203's equation 4.7: round(2^d / q * x) mod 2^d, in integers, with halves rounded up."""
    return [(2 * 2**d * x + Q) // (2 * Q) % 2**d for x in f]


def decompress(d: int, f: Sequence[int]) -> list[int]:
    """FIPS 203's equation 4.8: round(q / 2^d * y)."""
    return [(2 * Q * y + 2**d) // (2 * 2**d) for y in f]


KERNELS: dict[str, Callable[..., Any]] = {
    "sponge": SpongeKernel(),
    "ntt": ML_KEM_RING.ntt,
    "inverse_ntt": ML_KEM_RING.inverse_ntt,
    "multiply_ntts": ML_KEM_RING.multiply_ntts,
    "add": ML_KEM_RING.add,
    "subtract": ML_KEM_RING.subtract,
    "sample_uniform": sample_uniform,
    "sample_cbd": sample_cbd,
    "compress": compress,
    "decompress": decompress,
    **montgomery_kernels.KERNELS,
    **dsa_kernels.KERNELS,
}

COMPOUND_KERNELS = ("expand_a", "dsa_add_vectors")
"""One call where a backend is placed. Otherwise the model makes them of the kernels above."""
