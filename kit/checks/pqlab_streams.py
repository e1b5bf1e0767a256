"""Batches for an HLS top with two streams of 32-bit words, strm_in and strm_out."""

import random
from collections.abc import Sequence
from itertools import count

from pqlab_board import Batch
from pqlab_ntt_batches import with_layers
from pqlab_operands import hardest_polynomial, is_ordinary, meets_hard_product

Q, N = 3329, 256


def stream_batch(name: str, given: Sequence[int], expected: Sequence[int]) -> Batch:
    return Batch(name, {"strm_in_dout": given}, {"strm_out_din": expected})


def _in_pairs(f: Sequence[int]) -> list[int]:
    return [f[at + 1] << 16 | f[at] for at in range(0, N, 2)]


def ntt_batches(_: int, layers: int = 7) -> list[Batch]:
    ring = with_layers(layers)
    # Every twiddle lies on the way from the last coefficient.
    singles = ([0] * (N - 1) + [random.randrange(1, Q)] for _ in count())
    drawn = ([random.randrange(Q) for _ in range(N)] for _ in count())
    ordinary = (f for f in drawn if is_ordinary(ring, f))
    polynomials = {
        "a single coefficient": next(f for f in singles if not meets_hard_product(ring, f)),
        **{f"random polynomial {n}": next(ordinary) for n in (1, 2)},
        "a corner with large products beside multiples of q": hardest_polynomial(ring),
        "a corner with q − 1 throughout": [Q - 1] * N,
        "a corner whose NTT has many zeros": ring.inverse_ntt(
            random.choices((0, 0, 1, Q - 1), k=N)
        ),
    }
    return [
        stream_batch(name, _in_pairs(f), _in_pairs(ring.ntt(f))) for name, f in polynomials.items()
    ]
