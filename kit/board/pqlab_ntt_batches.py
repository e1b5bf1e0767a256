"""Vectors for a board that holds a whole forward NTT."""

import random

from pqlab.ring import ML_KEM_RING, Ring
from pqlab_board import Batch


def with_layers(layers: int) -> Ring:
    """ML-KEM's ring, in which Algorithm 9 stops after so many layers."""
    q, n, zeta = ML_KEM_RING.q, ML_KEM_RING.n, ML_KEM_RING.zeta
    return Ring(q, n, pow(zeta, 2 ** (ML_KEM_RING.layers - layers), q), layers)


def ntt_batches(ring: Ring, batches: int, polynomials: int) -> list[Batch]:
    def batch(number: int) -> Batch:
        drawn = [[random.randrange(ring.q) for _ in range(ring.n)] for _ in range(polynomials)]
        data_i = [a for f in drawn for a in f]
        data_o = [a for f in drawn for a in ring.ntt(f)]
        return Batch(f"batch {number}", {"data_i": data_i}, {"data_o": data_o}, polynomials)

    return [batch(number + 1) for number in range(batches)]
