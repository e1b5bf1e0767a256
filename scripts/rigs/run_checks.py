"""Compiles a design with a native simulator, and runs checks.py on it. Both are in the folder."""

import json
import sys
import time
from pathlib import Path

from cocotb_tools.runner import get_runner

ROOT = Path(__file__).resolve().parents[2]


def main(simulator: str, top: str, folder: str) -> None:
    sys.path[:0] = [folder, *(str(ROOT / path) for path in ("kit/checks", "wasm/cocotb", "model"))]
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
    results = runner.test(test_module="checks", hdl_toplevel=top, seed=203)
    print(json.dumps({"seconds": time.perf_counter() - started, "results": str(results)}))


if __name__ == "__main__":
    main(*sys.argv[1:])
