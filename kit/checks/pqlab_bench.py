"""Runs a design for a check in Python. The clocking is done outside Python, by bench.ts."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pqlab_checks import CheckFailed, Student

Columns = dict[str, list[int]]


@dataclass(frozen=True)
class Fault:
    """One bit of a register is flipped, just after the clock edge that begins the cycle."""

    register: str
    bit: int
    cycle: int


@dataclass(frozen=True)
class Run:
    """In each cycle an input takes its next value, or keeps its last."""

    cycles: int
    inputs: Mapping[str, Sequence[int]]
    fault: Fault | None = None


@dataclass(frozen=True)
class TTest:
    nets: list[str]
    t: list[list[list[float]]]
    """By group, cycle and probe. Probe 0 is the whole design, and probe 1 + i is nets[i]."""
    spread: list[list[float]]
    """By group and net: t for how widely the values that the net settles at are spread."""


@dataclass(frozen=True)
class Cone:
    """The logic that feeds one register or output."""

    name: str
    sources: list[list[str]]
    """For each kind of register or input that feeds it, the inputs that its value comes from."""


@dataclass(frozen=True)
class Bench:
    """The student's design, or the `supplied` module. Every run starts where `setup` ends.

    `seed` fills the registers at power-up. A design that cannot be run fails the check.
    """

    student: Student
    setup: Run
    seed: int = 0
    supplied: str | None = None
    synthesized: bool = False
    """Whether to run the netlist that Yosys leaves, in which equal registers may be one."""

    async def run(
        self, runs: Iterable[Run], outputs: Sequence[str], until: str | None = None
    ) -> list[Columns]:
        """Each run's outputs, unsigned, up to the first cycle in which `until` is high."""
        return list(await self._ask("run", runs=list(runs), outputs=outputs, until=until))

    async def activity(self, runs: Iterable[Run], outputs: Sequence[str]) -> list[Columns]:
        """As `run`, with a column "toggles": the flip-flops that changed as each cycle began."""
        return list(await self._ask("activity", runs=list(runs), outputs=outputs))

    async def t_test(self, groups: Sequence[Sequence[Run]]) -> TTest:
        """Welch's t on simulated power, for each later group against the first."""
        return TTest(**await self._ask("t_test", groups=groups, seed=self.seed))

    async def sweep(
        self, run: Run, cycles: Iterable[int], alarm: Sequence[str]
    ) -> tuple[int, dict[Fault, int]]:
        """Tries every fault in these cycles.

        Returns their number, and for each that made all of `alarm` high, the cycle when it did.
        """
        found = await self._ask("sweep", script=run, cycles=list(cycles), alarm=alarm)
        harmful = {Fault(f["register"], f["bit"], f["cycle"]): f["seen"] for f in found["harmful"]}
        return found["tried"], harmful

    async def cones(self) -> list[Cone]:
        """What meets between registers, where synthesis may rearrange the logic at will."""
        return [Cone(**each) for each in await self._ask("cones")]

    async def _ask(self, function: str, **plan: object) -> Any:
        subject = {"supplied": self.supplied, "seed": self.seed, "setup": self.setup}
        subject["synthesized"] = self.synthesized
        reply = await self.student.host.call(function, subject, plan)
        if "report" in reply:
            raise CheckFailed(reply["report"])
        return reply["result"]
