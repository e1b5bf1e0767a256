WIDTH = 16  # variant: width


def weight(r: int) -> int:
    """The ones in r, as a register of WIDTH bits holds it."""
    return 0


def multiply(a: int, b: int, q: int) -> int:
    """Exactly what the multiplier's r_o is, as a signed number."""
    return a * b % q


def correlation(xs: list[float], ys: list[float]) -> float:
    """Pearson's correlation, or 0 if either list is constant."""
    return 0.0


def leaking_cycle(known: list[int], traces: list[list[float]], secret: int, q: int) -> int:
    """The cycle whose samples follow the weight of the result best."""
    return 0


def scores(known: list[int], power: list[float], guesses: list[int], q: int) -> list[float]:
    """For each guess, the correlation of its prediction with power."""
    return [0.0 for _ in guesses]


def recover(known: list[int], traces: list[list[float]], guesses: list[int], q: int) -> int:
    """The guess that is the secret."""
    return 0
