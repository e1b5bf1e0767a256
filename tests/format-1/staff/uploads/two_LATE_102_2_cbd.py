Q = 3329


def sample_cbd(eta: int, data: bytes) -> list[int]:
    """256 values in 0..Q-1, from 64 * eta bytes."""
    bits = [(byte >> k) & 1 for byte in data for k in range(8)]
    heads = [sum(bits[start : start + eta]) for start in range(0, len(bits), eta)]
    return [(heads[2 * i] - heads[2 * i + 1]) % Q for i in range(256)]


# Late.
