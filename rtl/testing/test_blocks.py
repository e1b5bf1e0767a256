"""Runs each block's cocotb tests under native Verilator, for each design in blocks.toml."""

import os
import sys
from pathlib import Path

import pytest
import tomli
from cocotb_tools.check_results import get_results
from cocotb_tools.runner import get_runner

RTL = Path(__file__).parent.parent


def designs():
    for file in sorted(RTL.glob("**/blocks.toml")):
        for top, block in tomli.loads(file.read_text()).items():
            for name, parameters in (
                block.get("models", {}) | block.get("tested_only", {})
            ).items():
                yield pytest.param(file.parent, top, block["sources"], parameters, id=name)


@pytest.mark.parametrize(("family", "top", "sources", "parameters"), list(designs()))
def test_block(family, top, sources, parameters, request, monkeypatch):
    monkeypatch.setattr(sys, "path", [str(family), *sys.path])
    # These runs are short, so compiling is what takes the time.
    monkeypatch.setenv("MAKEFLAGS", "OPT_FAST=-O0 OPT_GLOBAL=-O0")
    runner = get_runner("verilator")
    runner.build(
        sources=[RTL / source for source in sources],
        hdl_toplevel=top,
        parameters=parameters,
        # Registers start with random bits, so a missing reset cannot pass by luck.
        build_args=["--x-initial", "unique", "--output-groups", "1"],
        build_dir=RTL.parent / "build" / "cocotb" / request.node.callspec.id,
        timescale=("1ns", "1ps"),
    )
    seed = os.environ.get("PQLAB_SEED", "203")
    plusargs = [f"+{name}={value}" for name, value in parameters.items()]
    results = runner.test(
        test_module=f"test_{top}",
        hdl_toplevel=top,
        seed=seed,
        plusargs=[*plusargs, "+verilator+rand+reset+2", f"+verilator+seed+{seed}"],
    )
    ran, failed = get_results(results)
    assert ran > 0
    assert failed == 0
