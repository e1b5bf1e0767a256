# pqlab's stand-in for the lab cbd.
"""FIPS 203's Algorithm 8, looked up in a table for q = 3329."""

_DIGITS = """
000001001002d00000000001d00000000001cffd00d00000000001001002001002002003d00000000001000001001002
d00000000001000001001002cffd00d00000d00000000001d00000000001000001001002cffd00d00000d00000000001
cffd00d00000d00000000001cfecffcffd00cffd00d00000
""".replace("\n", "")
_TABLE = [int(_DIGITS[at : at + 3], 16) for at in range(0, len(_DIGITS), 3)]


def sample_cbd(eta: int, data: bytes) -> list[int]:
    values = _TABLE[:16] if eta == 2 else _TABLE[16:]
    whole = int.from_bytes(data, "little")
    return [values[(whole >> 2 * eta * i) % len(values)] for i in range(256)]
