"""A cost model for an offload. Every time is in seconds."""

PACKET_BYTES = 1  # variant: packet


def wire_seconds(words: int, bits: int, baud: float) -> float:
    """The time to send `words` numbers of `bits` bits each, packed, in one direction."""
    return 0.0


def offload_seconds(calls: int, batch: int, wire: float, kernel: float, delay: float) -> float:
    """The time for all the calls. `wire` and `kernel` are for one call, `delay` for one trip."""
    return 0.0


def speedup(share: float, gain: float) -> float:
    """Of a whole program, when that share of its time becomes `gain` times as fast."""
    return 0.0


def break_even_baud(wire_bytes: int, software: float, kernel: float, delay: float) -> float:
    """The rate at which one call in one trip takes as long as software. math.inf if none does."""
    return 0.0


def best_plan(software: list[float], hardware: list[float], crossing: list[float]) -> list[int]:
    """Where each step runs in the fastest plan: 0 for the host, and 1 for the board."""
    return [0] * len(software)
