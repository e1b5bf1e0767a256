"""Drives many clock cycles in one call. It works under any simulator, and fast under pqlab's."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

import cocotb
from cocotb.triggers import Timer

HALF_PERIOD_PICOSECONDS = 5000

notes: dict[str, Any] = {}
"""Data that a test puts here comes back with its results, under pqlab."""


async def stream(
    dut: Any,
    clock: str | None,
    inputs: Mapping[str, Sequence[int]],
    outputs: Sequence[str],
    cycles: int,
    until: str | None = None,
) -> dict[str, list[int]]:
    """Each cycle sets the next value of each input, reads the outputs, and raises the clock.

    An input keeps its last value. The run ends after the first cycle in which `until` is high.
    Results are unsigned. No Clock may be driving `clock`.
    """
    masks = {name: (1 << len(dut[name])) - 1 for name in inputs}
    simulator: Any = cocotb.simulator
    if cocotb.SIM_NAME == "pqlab" and simulator.kernel.is_idle():
        kernel = simulator.kernel
        in_hex = {name: [f"{v & masks[name]:x}" for v in values] for name, values in inputs.items()}
        request = {"clock": clock, "cycles": cycles, "halfPeriod": HALF_PERIOD_PICOSECONDS}
        request |= {"inputs": in_hex, "outputs": outputs, "until": until}  # type: ignore[dict-item]
        reply = json.loads(kernel.check(kernel.design.stream(json.dumps(request), kernel.time)))
        kernel.time += 2 * HALF_PERIOD_PICOSECONDS * reply["cycles"]
        kernel.steps += 2 * reply["cycles"]
        columns = zip(outputs, reply["seen"], strict=True)
        return {name: [int(value, 16) for value in values] for name, values in columns}

    seen: dict[str, list[int]] = {name: [] for name in outputs}
    half_period = Timer(HALF_PERIOD_PICOSECONDS, "ps")
    for cycle in range(cycles):
        for name, values in inputs.items():
            if cycle < len(values):
                dut[name].value = values[cycle] & masks[name]
        if clock:
            dut[clock].value = 0
        await half_period
        for name in outputs:
            seen[name].append(int(dut[name].value.resolve("random")))
        is_over = until and dut[until].value == 1
        if clock:
            dut[clock].value = 1
        await half_period
        if is_over:
            break
    return seen
