"""A cost model for an offload. Every time is in seconds."""

import itertools
import math

PACKET_BYTES = 1  # variant: packet


def wire_seconds(words: int, bits: int, baud: float) -> float:
    """The time to send `words` numbers of `bits` bits each, packed, in one direction."""
    packets = math.ceil(words * bits / 8 / PACKET_BYTES)
    return packets * PACKET_BYTES * 10 / baud


def offload_seconds(calls: int, batch: int, wire: float, kernel: float, delay: float) -> float:
    """The time for all the calls. `wire` and `kernel` are for one call, `delay` for one trip."""
    return calls * (wire + kernel) + math.ceil(calls / batch) * delay


def speedup(share: float, gain: float) -> float:
    """Of a whole program, when that share of its time becomes `gain` times as fast."""
    return 1 / (1 - share + share / gain)


def break_even_baud(wire_bytes: int, software: float, kernel: float, delay: float) -> float:
    """The rate at which one call in one trip takes as long as software. math.inf if none does."""
    spare = software - kernel - delay
    return 10 * wire_bytes / spare if spare > 0 else math.inf


def best_plan(software: list[float], hardware: list[float], crossing: list[float]) -> list[int]:
    """Where each step runs in the fastest plan: 0 for the host, and 1 for the board."""

    def seconds(plan: tuple[int, ...]) -> float:
        places = (0, *plan, 0)
        moving = sum(time for i, time in enumerate(crossing) if places[i] != places[i + 1])
        return moving + sum((software, hardware)[place][i] for i, place in enumerate(plan))

    return list(min(itertools.product((0, 1), repeat=len(software)), key=seconds))
