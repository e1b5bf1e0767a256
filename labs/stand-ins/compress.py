"""FIPS 203's equations 4.7 and 4.8, looked up in a table for q = 3329."""

from bisect import bisect_right

_DIGITS = """
TABLE
""".replace("\n", "")
_TABLE = [int(_DIGITS[at : at + 3], 16) for at in range(0, len(_DIGITS), 3)]
_ROWS = {d: _TABLE[2 * (2**d - 2) : 2 * (2 ** (d + 1) - 2)] for d in range(1, 12)}
_STEPS = {d: row[::2] for d, row in _ROWS.items()}


def compress(x: int, d: int) -> int:
    return bisect_right(_STEPS[d], x % 3329) % (1 << d)


def decompress(y: int, d: int) -> int:
    turns, mark = divmod(y, 1 << d)
    return 3329 * turns + _ROWS[d][2 * mark + 1]
