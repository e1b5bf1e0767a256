BITS_PER_BYTE = 10  # variant: frame


def wire_ms(count: int, baud: float) -> float:
    """The milliseconds that count bytes take on a UART."""
    raise NotImplementedError("write wire_ms")


def most_bytes(ms: float, baud: float) -> int:
    """How many whole bytes can cross in this time."""
    raise NotImplementedError("write most_bytes")


def least_baud(count: int, ms: float) -> float:
    """The rate at which count bytes take exactly this time."""
    raise NotImplementedError("write least_baud")


def total_ms(calls: list[list[int]], baud: float, megahertz: float, wait_ms: float) -> float:
    """Each call is [bytes_out, bytes_back, cycles]. Nothing overlaps."""
    raise NotImplementedError("write total_ms")
