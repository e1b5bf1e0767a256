Vector = list[int]
Matrix = list[Vector]  # A list of rows.

TURN = 0  # variant: turn


def dot(a: Vector, b: Vector) -> int:
    return sum(x * y for x, y in zip(a, b, strict=True))


def half(q: int) -> int:
    return (q + 1) // 2


def read_bit(w: int, q: int) -> int:
    return int(q < 4 * (w % q) < 3 * q)


def public_key(A: Matrix, s: Vector, e: Vector, q: int) -> Vector:
    """t = A s + e."""
    return [(dot(row, s) + noise) % q for row, noise in zip(A, e, strict=True)]


def encrypt(
    A: Matrix, t: Vector, bit: int, y: Vector, e1: Vector, e2: int, q: int
) -> tuple[Vector, int]:
    """The ciphertext (u, v)."""
    columns = [[row[j] for row in A] for j in range(len(A))]
    return public_key(columns, y, e1, q), (dot(t, y) + e2 + bit * half(q) + TURN) % q


def decrypt(s: Vector, u: Vector, v: int, q: int) -> int:
    """1 if w = v - s·u lies between q/4 and 3q/4, and else 0."""
    return read_bit(v - TURN - dot(s, u), q)


def solve(A: Matrix, t: Vector, q: int) -> Vector:
    """The s with A s = t, modulo the prime q."""
    n = len(A)
    rows = [[*row, right] for row, right in zip(A, t, strict=True)]
    for c in range(n):
        pivot = next(r for r in range(c, n) if rows[r][c])
        rows[c], rows[pivot] = rows[pivot], rows[c]
        inverse = pow(rows[c][c], -1, q)
        rows[c] = [a * inverse % q for a in rows[c]]
        for r in range(n):
            if r != c:
                factor = rows[r][c]
                rows[r] = [(a - factor * b) % q for a, b in zip(rows[r], rows[c], strict=True)]
    return [row[n] for row in rows]


def counts_of_sum(a: list[int], b: list[int]) -> list[int]:
    total = [0] * (len(a) + len(b) - 1)
    for i, x in enumerate(a):
        for j, y in enumerate(b):
            total[i + j] += x * y
    return total


def noise_counts(n: int) -> list[int]:
    """How many outcomes of the coins give each noise, from -(2n + 1) to 2n + 1."""
    counts = [1, 2, 1]
    for _ in range(2 * n):
        counts = counts_of_sum(counts, [2, 12, 2])
    return counts


def failure_rate(n: int, q: int) -> float:
    """The probability that a random bit is decrypted wrongly."""
    counts = noise_counts(n)
    wrong = [
        sum(
            count
            for noise, count in enumerate(counts, -(2 * n + 1))
            if read_bit(noise + bit * half(q), q) != bit
        )
        for bit in (0, 1)
    ]
    return (wrong[0] + wrong[1]) / (2 * sum(counts))
