"""How a hardware lab's check says what it found. It works under any simulator."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NoReturn

from pqlab_stream import notes

Values = tuple[int, ...]


@dataclass(frozen=True)
class Mistake:
    """A known way to go wrong. `fits` takes a case's inputs and then the design's outputs."""

    fits: Callable[..., bool]
    explanation: str


def recognise(mistakes: Sequence[Mistake], seen: Sequence[tuple[object, ...]]) -> str | None:
    """The first mistake that accounts for everything that the design did."""
    fitting = (each for each in mistakes if all(each.fits(*case) for case in seen))
    return next((mistake.explanation for mistake in fitting), None)


def note_expected(name: str, values: Mapping[int, int], wrong: Iterable[int], width: int) -> None:
    """For the waveform: what an output should be in some cycles, and where it is not."""
    notes.setdefault("expected", {})[name] = {
        "values": [(cycle, f"{value % (1 << width):x}") for cycle, value in values.items()],
        "wrong": sorted(wrong),
    }


def fail(problem: str, **details: str | int | None) -> NoReturn:
    """`details` are any of call, expected, got, cause, where and cycle."""
    notes["finding"] = {"problem": problem} | {k: v for k, v in details.items() if v is not None}
    raise AssertionError("\n".join(f"{name}: {text}" for name, text in notes["finding"].items()))


def signed(value: int, width: int) -> int:
    return (value + (1 << width - 1)) % (1 << width) - (1 << width - 1)
