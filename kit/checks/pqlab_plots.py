"""Pictures in text, for a check's output."""

from collections.abc import Iterable

COLUMNS = 40


def bars(title: str, rows: Iterable[tuple[str, float]], full: float | None = None) -> str:
    """A bar for each label and value. `full` is the value that fills the width."""
    listed = list(rows)
    scale = full or max(abs(value) for _, value in listed) or 1
    width = max(len(label) for label, _ in listed)
    lines = [
        f"{label:>{width}} {value:7.2f} "
        + ("-" if value < 0 else "#") * round(COLUMNS * min(abs(value) / scale, 1))
        for label, value in listed
    ]
    return "\n".join([title, *map(str.rstrip, lines)])


def by_cycle(title: str, values: Iterable[float], full: float | None = None) -> str:
    return bars(title, ((f"cycle {at}", value) for at, value in enumerate(values)), full)
