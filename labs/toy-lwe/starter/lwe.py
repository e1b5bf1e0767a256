Vector = list[int]
Matrix = list[Vector]  # A list of rows.

TURN = 0  # variant: turn


def public_key(A: Matrix, s: Vector, e: Vector, q: int) -> Vector:
    """t = A s + e."""
    raise NotImplementedError("write public_key")


def encrypt(
    A: Matrix, t: Vector, bit: int, y: Vector, e1: Vector, e2: int, q: int
) -> tuple[Vector, int]:
    """The ciphertext (u, v)."""
    raise NotImplementedError("write encrypt")


def decrypt(s: Vector, u: Vector, v: int, q: int) -> int:
    """1 if w = v - s·u lies between q/4 and 3q/4, and else 0."""
    raise NotImplementedError("write decrypt")


def solve(A: Matrix, t: Vector, q: int) -> Vector:
    """The s with A s = t, modulo the prime q."""
    raise NotImplementedError("write solve")


def noise_counts(n: int) -> list[int]:
    """How many outcomes of the coins give each noise, from -(2n + 1) to 2n + 1."""
    raise NotImplementedError("write noise_counts")


def failure_rate(n: int, q: int) -> float:
    """The probability that a random bit is decrypted wrongly."""
    raise NotImplementedError("write failure_rate")
