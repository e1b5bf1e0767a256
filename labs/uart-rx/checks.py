import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import cocotb

from pqlab_findings import Mistake, fail, note_expected, recognise
from pqlab_stream import notes, stream

BIT = 16  # variant: cycles
RESET_CYCLES = 8
RATE_ERROR = 0.03
# Each data bit differs from its neighbours in some of these, and so does the stop bit.
HARD_BYTES = (0x55, 0xAA, 0x00, 0x7F, 0x55, 0xFF, 0x2A, 0x01)

MISTAKES = [
    Mistake(
        lambda sent, got: got == int(f"{sent:08b}"[::-1], 2),
        "The bits are in reverse order. Bit 0 is sent first, so shift in from the top.",
    ),
    Mistake(
        lambda sent, got: got >> 1 == sent & 0x7F,
        "Every bit is one place too high. Is the start bit kept as data, or are only seven taken?",
    ),
    Mistake(
        lambda sent, got: got == sent >> 1 | 0x80,
        "Every bit is one place too low. The stop bit is shifted in as data.",
    ),
    Mistake(lambda sent, got: got == sent ^ 0xFF, "Every bit is inverted. A high line is a 1."),
]


class Frame(NamedTuple):
    data: int
    error: int
    start: int
    end: int

    def show(self) -> str:
        return f"data_o = 0x{self.data:02X}, error_o = {self.error}"


class Report(NamedTuple):
    cycle: int
    data: int
    error: int

    def show(self) -> str:
        return f"valid_o = 1, data_o = 0x{self.data:02X}, error_o = {self.error}"


@dataclass
class Line:
    """What rx_i and rst_i do in each cycle, and the frames that must be reported."""

    levels: list[int] = field(default_factory=list)
    resets: list[int] = field(default_factory=list)
    frames: list[Frame] = field(default_factory=list)
    time: float = 0

    def hold(self, level: int, cycles: float, reset: int = 0) -> None:
        """The sender's edges need not fall on our clock's."""
        self.time += cycles
        added = math.ceil(self.time) - len(self.levels)
        self.levels += [level] * added
        self.resets += [reset] * added

    def send(self, data: int, stop: int = 1, bit: float = BIT, blur: int = 0) -> None:
        """Each data bit has the wrong level for `blur` cycles at either end."""
        start = len(self.levels)
        self.hold(0, bit)
        for level in (data >> place & 1 for place in range(8)):
            self.hold(1 - level, blur)
            self.hold(level, bit - 2 * blur)
            self.hold(1 - level, blur)
        self.hold(stop, bit)
        self.frames.append(Frame(data, 1 - stop, start, len(self.levels)))


def after_reset() -> Line:
    line = Line()
    line.hold(1, RESET_CYCLES, reset=1)
    line.hold(1, BIT)
    return line


def any_bytes(count: int) -> list[int]:
    return [random.randrange(256) for _ in range(count)]


def spaced(data: Sequence[int], blur: int = 0) -> Line:
    line = after_reset()
    for turn, byte in enumerate(data):
        line.send(byte, blur=blur)
        # Uneven gaps catch a timer that runs freely, and does not restart at the edge.
        line.hold(1, 2 * BIT + 3 * turn + 1)
    return line


def unbroken(data: Sequence[int], bit: float = BIT) -> Line:
    line = after_reset()
    for byte in data:
        line.send(byte, bit=bit)
    return line


async def listen(dut: Any, line: Line) -> list[Report]:
    line.hold(1, 12 * BIT)
    inputs, outputs = {"rx_i": line.levels, "rst_i": line.resets}, ["valid_o", "data_o", "error_o"]
    seen = await stream(dut, "clk_i", inputs, outputs, len(line.levels))
    return [
        Report(cycle, seen["data_o"][cycle], seen["error_o"][cycle])
        for cycle, valid in enumerate(seen["valid_o"])
        if valid and not line.resets[cycle]
    ]


def first_fault(line: Line, reports: Sequence[Report]) -> dict[str, Any] | None:
    def stray(report: Report) -> dict[str, Any]:
        problem = f"valid_o is high in cycle {report.cycle}, with no frame to report."
        details = {"expected": "valid_o = 0", "got": report.show(), "cycle": report.cycle}
        return {"problem": problem, **details}

    for turn, frame in enumerate(line.frames):
        report, deadline = reports[turn] if turn < len(reports) else None, frame.end + 2 * BIT
        call = f"frame {turn}, of 0x{frame.data:02X}, in cycles {frame.start} to {frame.end - 1}"
        wanted = {"call": call, "expected": f"valid_o = 1, {frame.show()}"}
        if report is None or report.cycle > deadline:
            problem = f"A frame was not reported by cycle {deadline}, two bits after its end."
            return {"problem": problem, **wanted, "got": "valid_o = 0", "cycle": deadline}
        if report.cycle < frame.start + 7 * BIT:
            return stray(report)
        if (report.data, report.error) != (frame.data, frame.error):
            problem = f"The report in cycle {report.cycle} is wrong."
            return {"problem": problem, **wanted, "got": report.show(), "cycle": report.cycle}
    return stray(reports[len(line.frames)]) if len(reports) > len(line.frames) else None


async def basic_cause(dut: Any) -> str | None:
    """What goes wrong even with clean frames, far apart."""
    line = spaced([0x01, 0x35, 0xC8, 0x7E])
    reports = await listen(dut, line)
    if not first_fault(line, reports):
        return None
    if not reports:
        return "valid_o never rises. The line idles high, and a frame begins when it falls."
    if len(reports) > 1 and reports[1].cycle == reports[0].cycle + 1:
        return "valid_o stays high. It must be high for just one cycle for each frame."
    if len(reports) == len(line.frames):
        seen = [(frame.data, got.data) for frame, got in zip(line.frames, reports, strict=True)]
        if cause := recognise(MISTAKES, seen):
            return cause
        if all(sent == got for sent, got in seen):
            if any(report.error for report in reports):
                return (
                    "The data is right, but error_o is high. Is the stop bit sampled too soon? "
                    f"The samples must be exactly {BIT} cycles apart."
                )
            return "The data is right, but comes too late. Report it at the stop bit."
    return (
        f"Even clean frames fail. In the waveform, are your samples {BIT} cycles apart, and in the "
        f"middle of each bit? A counter from 0 to {BIT} takes {BIT + 1} cycles."
    )


async def expect(dut: Any, line: Line, cause: str) -> None:
    """`cause` is why a receiver might fail on this line, if it is right on a clean one."""
    reports = await listen(dut, line)
    notes["columns"] = len(line.levels)
    fault = first_fault(line, reports)
    pairs = [
        (report, frame)
        for report in reports
        for frame in line.frames
        if frame.start + 7 * BIT <= report.cycle <= frame.end + 2 * BIT
    ]
    for name, part, width in (("data_o", "data", 8), ("error_o", "error", 1)):
        due = {report.cycle: getattr(frame, part) for report, frame in pairs}
        wrong = [got.cycle for got, frame in pairs if getattr(got, part) != getattr(frame, part)]
        note_expected(name, due, wrong, width)
    if fault:
        fail(**fault, cause=await basic_cause(dut) or cause)


@cocotb.test()
async def single_frames(dut: Any) -> None:
    await expect(
        dut,
        spaced([0x01, 0x80, 0x00, 0xFF, 0x55, *any_bytes(5)]),
        "Other clean frames come out right. Is anything left over from the frame before?",
    )


@cocotb.test()
async def back_to_back(dut: Any) -> None:
    await expect(
        dut,
        unbroken([*HARD_BYTES[:4], *any_bytes(6)]),
        "The next start bit is missed, or seen late. Go idle in the middle of the stop bit.",
    )


@cocotb.test()
async def mid_bit(dut: Any) -> None:
    await expect(
        dut,
        spaced([*HARD_BYTES[:4], *any_bytes(2)], blur=BIT // 4),
        "The samples are too near the edges of the bits. Wait half a bit after the falling edge, "
        "and then a whole bit each time.",
    )


@cocotb.test()
async def glitches(dut: Any) -> None:
    line = after_reset()
    for width, quiet in ((1, 12), (BIT // 4, 12), (2, 1), (BIT // 4, 1)):
        line.hold(0, width)
        line.hold(1, quiet * BIT)
        line.send(random.randrange(256))
        line.hold(1, 2 * BIT)
    await expect(
        dut,
        line,
        "A glitch is taken for a start bit. Look again in its middle, and give up if it is high.",
    )


@cocotb.test()
async def framing_error(dut: Any) -> None:
    line = after_reset()
    for data in (0xA5, random.randrange(256)):
        line.send(data, stop=0)
        line.hold(1, 2 * BIT)
        line.send(random.randrange(256))
    await expect(
        dut,
        line,
        "A frame with a low stop bit is reported too, with error_o high. The next good frame has "
        "error_o low again.",
    )


@cocotb.test()
async def line_break(dut: Any) -> None:
    line = after_reset()
    line.send(0x00, stop=0)
    line.hold(0, 25 * BIT)
    line.hold(1, 2 * BIT)
    # A single random byte could read the same both ways, and pass a reversed receiver by luck.
    line.send(0x35)
    await expect(
        dut,
        line,
        "A line that stays low is one frame, with error_o high. Start on a falling edge, not on a "
        "low level.",
    )


@cocotb.test()
async def fast_sender(dut: Any) -> None:
    await expect(
        dut,
        unbroken(HARD_BYTES, BIT * (1 - RATE_ERROR)),
        "With bits 3% short, you are late. Sample no later than the middle of each bit, and go "
        "back to idle as soon as the stop bit is sampled.",
    )


@cocotb.test()
async def slow_sender(dut: Any) -> None:
    await expect(
        dut,
        unbroken(HARD_BYTES, BIT * (1 + RATE_ERROR)),
        "With bits 3% long, you are early. Sample no sooner than the middle of each bit.",
    )


@cocotb.test()
async def reset_abandons(dut: Any) -> None:
    line = after_reset()
    # In each bit up to the last of the data, and at the moment of a sample too.
    for bits, more in ((1, 4), (2, BIT // 2), *((bit, bit + BIT // 2 - 4) for bit in range(3, 9))):
        line.hold(0, BIT)
        line.hold(1, (bits - 1) * BIT + more)
        line.hold(1, 1, reset=1)
        line.hold(1, 10 * BIT if bits % 2 else BIT)
        line.send(HARD_BYTES[bits - 1])
    await expect(dut, line, "A frame outlives a reset. One cycle of rst_i must make it idle.")
