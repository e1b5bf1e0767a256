"""FIPS 203's Algorithms 9 to 11, as a fixed list of steps for q = 3329."""

_DIGITS = """
TABLE
""".replace("\n", "")
_TABLE = [int(_DIGITS[at : at + 3], 16) for at in range(0, len(_DIGITS), 3)]
_STEPS = list(zip(_TABLE[128::3], _TABLE[129::3], _TABLE[130::3], strict=True))
_UNDOING = [(j, k, pow(2 * z, -1, 3329)) for j, k, z in reversed(_STEPS)]


def ntt(f: list[int]) -> list[int]:
    w = list(f)
    for j, k, z in _STEPS:
        w[j], w[k] = (w[j] + z * w[k]) % 3329, (w[j] - z * w[k]) % 3329
    return w


def inverse_ntt(f_hat: list[int]) -> list[int]:
    w = list(f_hat)
    for j, k, z in _UNDOING:
        w[j], w[k] = (w[j] + w[k]) * 1665 % 3329, (w[j] - w[k]) * z % 3329
    return w


def multiply_ntts(f_hat: list[int], g_hat: list[int]) -> list[int]:
    return [
        (f_hat[j & -2] * g_hat[j] + f_hat[j | 1] * g_hat[j ^ 1] * (j % 2 or _TABLE[j // 2])) % 3329
        for j in range(256)
    ]
