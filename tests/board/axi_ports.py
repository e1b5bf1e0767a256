"""cocotbext-axi's drivers on an exported pqlab_axi_top: python axi_ports.py FOLDER SOURCE...

FOLDER/exchanges.json lists requests and the replies that they must get, in hex.
"""

import json
import os
import random
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles, RisingEdge
from cocotb_tools.check_results import get_results
from cocotb_tools.runner import get_runner
from cocotbext.axi import AxiStreamBus, AxiStreamSink, AxiStreamSource


def pauses(share: float) -> Iterator[bool]:
    while True:
        yield from [random.random() < share] * random.choice((1, 1, 2, 9))


async def holds_while_stalled(dut: Any) -> None:
    """AXI's rule that the drivers do not check: what is offered stays until it is taken."""
    stalled = None
    while True:
        await RisingEdge(dut.aclk)
        offered = [int(s.value) for s in (dut.m_axis_tvalid, dut.m_axis_tdata, dut.m_axis_tlast)]
        assert stalled in (None, offered)
        stalled = offered if offered[0] and not dut.m_axis_tready.value else None


@cocotb.test(timeout_time=2, timeout_unit="ms")
@cocotb.parametrize(source_pauses=[0, 0.5], sink_pauses=[0, 0.5])
async def each_request_gets_one_packet(dut: Any, source_pauses: float, sink_pauses: float) -> None:
    dut.aresetn.value = 0
    Clock(dut.aclk, 10, unit="ns").start()
    await ClockCycles(dut.aclk, 16)
    source = AxiStreamSource(AxiStreamBus.from_prefix(dut, "s_axis"), dut.aclk)
    sink = AxiStreamSink(AxiStreamBus.from_prefix(dut, "m_axis"), dut.aclk)
    source.set_pause_generator(pauses(source_pauses))
    sink.set_pause_generator(pauses(sink_pauses))
    dut.aresetn.value = 1
    cocotb.start_soon(holds_while_stalled(dut))
    exchanges = json.loads(Path(os.environ["EXCHANGES"]).read_text())
    # All are offered at once, so the shell has to stall the source while it answers.
    for request, _ in exchanges:
        await source.send(bytes.fromhex(request))
    for _, reply in exchanges:
        assert bytes((await sink.recv()).tdata).hex() == reply
    await ClockCycles(dut.aclk, 50)
    assert sink.empty()


def main(folder: Path, sources: list[str]) -> None:
    os.environ["MAKEFLAGS"] = "OPT_FAST=-O0 OPT_GLOBAL=-O0"
    runner = get_runner("verilator")
    runner.build(
        sources=[folder / source for source in sources],
        hdl_toplevel="pqlab_axi_top",
        build_args=["--x-initial", "unique", "--output-groups", "1", "-Wno-fatal"],
        build_dir=folder / "build",
        timescale=("1ns", "1ps"),
    )
    results = runner.test(
        test_module="axi_ports",
        hdl_toplevel="pqlab_axi_top",
        seed=203,
        plusargs=["+verilator+rand+reset+2"],
        extra_env={"EXCHANGES": str(folder / "exchanges.json")},
    )
    print("RESULTS", *get_results(results))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
