Q = 3329  # variant: q


def sample_cbd(eta: int, data: bytes) -> list[int]:
    """256 values in 0..Q-1, from 64 * eta bytes."""
    # 1. Turn the bytes into bits, lowest first.
    # 2. Add eta bits, and subtract the next eta.
    # 3. Reduce modulo Q.
    return []
