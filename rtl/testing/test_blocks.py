"""Runs each block's cocotb tests under native Verilator, for each design in blocks.toml."""

import os
import sys
from pathlib import Path

import pytest
import tomli
from cocotb_tools.check_results import get_results
from cocotb_tools.runner import get_runner

RTL = Path(__file__).parent.parent
SEED = os.environ.get("PQLAB_SEED", "203")

# Registers start with random bits, so a missing reset cannot pass by luck.
STRICT = ["--assert", "-Wall", "--x-initial", "unique"]
# Less C++ to compile: no copies of a loop's body, and the smaller headers of an older standard.
QUICK = ["--output-groups", "1", "--unroll-count", "1", "-CFLAGS", "-std=gnu++17"]


def read_designs():
    for file in sorted(RTL.glob("**/blocks.toml")):
        for top, block in tomli.loads(file.read_text()).items():
            for name, parameters in (
                block.get("models", {}) | block.get("tested_only", {})
            ).items():
                yield name, (file.parent, top, block["sources"], parameters)


DESIGNS = dict(read_designs())
# Compiling takes seconds for each design, so these stand for all, short of the full run.
USUAL = ["montgomery", "butterfly", "ntt-1", "sponge", "cbd", "uart-pair", "shell", "core"]
TRIED = list(DESIGNS) if os.environ.get("PQLAB_FULL") else USUAL


@pytest.fixture(autouse=True)
def unoptimised(monkeypatch):
    """These runs are short, so compiling is what takes the time."""
    monkeypatch.setenv("MAKEFLAGS", "OPT_FAST=-O0 OPT_GLOBAL=-O0")


def simulate(design, build_name, test_module, **options):
    """Build a design with its assertions, run some cocotb tests, and return their results' file."""
    _, top, sources, parameters = DESIGNS[design]
    runner = get_runner("verilator")
    runner.build(
        sources=[RTL / source for source in [*sources, "testing/pq_assertion_switch.sv"]],
        hdl_toplevel=top,
        parameters=parameters,
        defines={"PQ_ASSERTIONS": 1, "PQ_TOP": top},
        build_args=[*STRICT, *QUICK],
        build_dir=RTL.parent / "build" / "cocotb" / build_name,
        timescale=("1ns", "1ps"),
    )
    plusargs = [f"+{name}={value}" for name, value in parameters.items()]
    return runner.test(
        test_module=test_module,
        hdl_toplevel=top,
        seed=SEED,
        plusargs=[*plusargs, "+verilator+rand+reset+2", f"+verilator+seed+{SEED}"],
        **options,
    )


@pytest.mark.parametrize("design", TRIED)
def test_block(design, monkeypatch):
    family, top, _, _ = DESIGNS[design]
    monkeypatch.setattr(sys, "path", [str(family), *sys.path])
    ran, failed = get_results(simulate(design, design, f"test_{top}"))
    assert ran > 0
    assert failed == 0


def test_a_broken_handshake_stops_the_simulation(tmp_path):
    log = tmp_path / "simulation.log"
    with pytest.raises((SystemExit, RuntimeError)):
        simulate("core-queue", "misused-queue", "misuse_queue", log_file=log)
    said = log.read_text()
    assert "Assertion failed in pq_core_queue.never_underflows" in said
    assert said.count("Popping") == 2
