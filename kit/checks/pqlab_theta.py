"""Keccak's θ with other neighbours or another rotation: a lab's variant, or a student's mistake."""

from collections.abc import Callable

from pqlab.keccak import State, rotate


def theta_with(side: int, offset: int) -> Callable[[State], State]:
    """The parity of column x + side is rotated by `offset`. FIPS 202 has 1 for both."""

    def theta(A: State) -> State:
        C = [A[x] ^ A[x + 5] ^ A[x + 10] ^ A[x + 15] ^ A[x + 20] for x in range(5)]
        D = [C[(x - side) % 5] ^ rotate(C[(x + side) % 5], offset) for x in range(5)]
        return [lane ^ D[i % 5] for i, lane in enumerate(A)]

    return theta
