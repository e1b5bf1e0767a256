"""Every use of what cocotb does not promise to keep. To change its version, check each one here.

Import this before cocotb. It puts pqlab_simulator in the place of cocotb's extension module, so
that file and pqlab_handles.py follow a private interface of the same version.
"""

import importlib.util
import os
import sys
from collections.abc import Callable
from typing import Any

import pqlab_simulator

WRITTEN_FOR = "2.1.0"


def _import_cocotb() -> None:
    """Our module must be in place, and on the package, before the package's own code runs."""
    os.environ.update(COCOTB_TRUST_INERTIAL_WRITES="1", COCOTB_ANSI_OUTPUT="0")
    spec = importlib.util.find_spec("cocotb")
    assert spec
    assert spec.loader
    package = importlib.util.module_from_spec(spec)
    vars(package)["simulator"] = sys.modules["cocotb.simulator"] = pqlab_simulator
    sys.modules["cocotb"] = package
    spec.loader.exec_module(package)
    if package.__version__ != WRITTEN_FOR:
        raise ImportError(
            f"{__name__} is written for cocotb {WRITTEN_FOR}, not {package.__version__}"
        )


_import_cocotb()

import cocotb  # noqa: E402
import cocotb._init  # noqa: E402
import cocotb.regression  # noqa: E402
from cocotb.triggers import Timer  # noqa: E402

OnResult = Callable[[str, str, object, BaseException | None], None]
"""Takes a test's name, cocotb's status and reason for it, and the exception that ended it."""


class Regression(cocotb.regression.RegressionManager):
    """Reports each test's result, which cocotb only writes to a file, and can fail a test."""

    def __init__(self, on_result: OnResult) -> None:
        super().__init__()
        self._on_result = on_result
        self._error: BaseException | None = None
        vars(self.xunit).update(add_testcase=self._add_testcase, write=lambda _path: None)

    def _score_test(self, exc: BaseException | None, *times: Any) -> None:
        self._error = exc
        super()._score_test(exc, *times)

    def _add_testcase(self, name: str, status: str, reason: object = None, **_: object) -> None:
        # A test that could not even start is not scored: its exception is still being handled.
        self._on_result(name, status, reason, self._error or sys.exc_info()[1])
        self._error = None

    def fail_test(self, error: BaseException) -> None:
        self._running_test._abort(error)
        cocotb._event_loop._inst.run()

    def fail_the_rest(self, error: BaseException) -> None:
        self._regression_terminated = error
        if self._running_test.done():
            self._score_test(error, 0, 0, 0)
            self._execute()
        else:
            self.fail_test(error)


def configure_logging() -> None:
    """cocotb's log goes, from now on, to whatever sys.stdout is at this call."""
    cocotb.logging._configure()


def restart() -> None:
    """Forget the last run, and start cocotb on the design that pqlab_simulator now holds."""
    cocotb.handle._handle2obj.clear()
    cocotb._shutdown._callbacks.clear()
    cocotb._gpi_triggers._current_gpi_trigger = Timer(1, "step")
    cocotb._init.init_package_from_simulation()
