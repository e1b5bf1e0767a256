import functools
import math
import operator
from collections.abc import Sequence

R = 2**16
WIDTH = 16  # variant: width


def weight(r: int) -> int:
    return (r % (1 << WIDTH)).bit_count()


@functools.cache
def inverse(q: int) -> int:
    return pow(q, -1, R)


def multiply(a: int, b: int, q: int) -> int:
    m = (a * b * inverse(q) + R // 2) % R - R // 2
    return (a * b - m * q) >> 16


def correlation(xs: Sequence[float], ys: Sequence[float]) -> float:
    x_mean, y_mean = sum(xs) / len(xs), sum(ys) / len(ys)
    dx, dy = [x - x_mean for x in xs], [y - y_mean for y in ys]
    spread = math.hypot(*dx) * math.hypot(*dy)
    together: float = sum(map(operator.mul, dx, dy))
    return together / spread if spread else 0.0


def predict(known: list[int], guess: int, q: int) -> list[int]:
    return [weight(multiply(a, guess, q)) for a in known]


def by_cycle(known: list[int], traces: list[list[float]], guess: int, q: int) -> list[float]:
    predicted = predict(known, guess, q)
    return [correlation(predicted, column) for column in zip(*traces, strict=True)]


def leaking_cycle(known: list[int], traces: list[list[float]], secret: int, q: int) -> int:
    found = by_cycle(known, traces, secret, q)
    return found.index(max(found))


def scores(known: list[int], power: list[float], guesses: list[int], q: int) -> list[float]:
    return [correlation(predict(known, guess, q), power) for guess in guesses]


def recover(known: list[int], traces: list[list[float]], guesses: list[int], q: int) -> int:
    return max(guesses, key=lambda guess: max(by_cycle(known, traces, guess, q)))
