# With the start and stop bits.
BITS_PER_BYTE = 10  # variant: frame


def wire_ms(count: int, baud: float) -> float:
    """The milliseconds that count bytes take on a UART."""
    return 1000 * count * BITS_PER_BYTE / baud


def most_bytes(ms: float, baud: float) -> int:
    """How many whole bytes can cross in this time."""
    return int(ms * baud / (1000 * BITS_PER_BYTE))


def least_baud(count: int, ms: float) -> float:
    """The rate at which count bytes take exactly this time."""
    return 1000 * count * BITS_PER_BYTE / ms


def total_ms(calls: list[list[int]], baud: float, megahertz: float, wait_ms: float) -> float:
    """Each call is [bytes_out, bytes_back, cycles]. Nothing overlaps."""
    wire = sum(wire_ms(out + back, baud) for out, back, _ in calls)
    kernels = sum(cycles for _, _, cycles in calls) / (1000 * megahertz)
    return wire + kernels + len(calls) * wait_ms
