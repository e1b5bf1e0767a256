"""Batches for an HLS top with two streams of 32-bit words, strm_in and strm_out."""

import random
from collections.abc import Sequence

from pqlab.ring import ML_KEM_RING, Ring
from pqlab_board import Batch

Q, N = 3329, 256


def stream_batch(name: str, given: Sequence[int], expected: Sequence[int]) -> Batch:
    return Batch(name, {"strm_in_dout": given}, {"strm_out_din": expected})


def _in_pairs(f: Sequence[int]) -> list[int]:
    return [f[at + 1] << 16 | f[at] for at in range(0, N, 2)]


def ntt_batches(_: int, layers: int = 7) -> list[Batch]:
    """With fewer layers, Algorithm 9 stops early."""
    ring = Ring(Q, N, pow(ML_KEM_RING.zeta, 2 ** (7 - layers), Q), layers)
    # Every twiddle lies on the way from one of the last two coefficients.
    index, value = random.choice((254, 255)), random.randrange(1, Q)
    polynomials = {
        "a single coefficient": [value * (at == index) for at in range(N)],
        **{f"random polynomial {n}": [random.randrange(Q) for _ in range(N)] for n in (1, 2)},
        "a corner with q − 1 throughout": [Q - 1] * N,
        "a corner whose NTT has many zeros": ring.inverse_ntt(
            random.choices((0, 0, 1, Q - 1), k=N)
        ),
    }
    return [
        stream_batch(name, _in_pairs(f), _in_pairs(ring.ntt(f))) for name, f in polynomials.items()
    ]
