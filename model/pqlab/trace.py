"""What a run of the model did: a tree of algorithms, their kernel calls and their named values."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Call:
    kernel: str
    on: str
    """The name of the backend that ran it."""
    arguments: tuple[object, ...]
    result: object
    cycles: int | None
    """Simulated clock cycles; None in software."""


@dataclass(frozen=True)
class Value:
    name: str
    value: object


@dataclass(frozen=True)
class Work:
    """Something that is no kernel but takes a processor's time, such as packing bytes."""

    name: str
    amount: int


@dataclass
class Step:
    algorithm: str
    events: list[Step | Call | Value | Work] = field(default_factory=list)

    def walk(self) -> Iterator[Step | Call | Value | Work]:
        """Everything below this step, in the order in which it began."""
        for event in self.events:
            yield event
            if isinstance(event, Step):
                yield from event.walk()

    def calls(self) -> list[Call]:
        return [event for event in self.walk() if isinstance(event, Call)]

    def value(self, name: str) -> object:
        """The first value noted under this name."""
        for event in self.walk():
            if isinstance(event, Value) and event.name == name:
                return event.value
        raise KeyError(name)
