"""Compiles a design with a native simulator, runs a lab's checks on it, and prints how it went."""

import json
import sys
import time
from pathlib import Path

from cocotb_tools.check_results import get_results
from cocotb_tools.runner import get_runner

ROOT = Path(__file__).resolve().parents[2]


def main(simulator: str, lab: str, top: str, folder: str) -> None:
    sys.path[:0] = [
        str(ROOT / path) for path in (f"labs/{lab}", "kit/labs", "wasm/cocotb", "model")
    ]
    runner, build = get_runner(simulator), Path(folder, simulator)
    started = time.perf_counter()
    runner.build(
        sources=sorted(Path(folder).glob("*.sv")),
        hdl_toplevel=top,
        build_args=["-Wno-fatal"] if simulator == "verilator" else [],
        build_dir=build,
        always=True,
        timescale=("1ns", "1ps"),
    )
    ran, failed = get_results(runner.test(test_module="checks", hdl_toplevel=top, seed=203))
    print(json.dumps({"seconds": time.perf_counter() - started, "ran": ran, "failed": failed}))


if __name__ == "__main__":
    main(*sys.argv[1:])
