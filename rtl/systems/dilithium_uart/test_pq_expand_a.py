import hashlib
import random

import cocotb

from bench import ap_call, ap_power_up, parameter
from pqlab.dsa_kernels import sample_uniform


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def writes_each_entry_in_its_place(dut):
    await ap_power_up(dut)
    for holds_start in (True, False):
        rho = random.randbytes(32)
        places = [bytes([s, r]) for r in range(parameter("K")) for s in range(parameter("L"))]
        entries = [sample_uniform(hashlib.shake_128(rho + at).digest(1008), 256) for at in places]
        written, _ = await ap_call(dut, {"rho": rho}, "mat", holds_start=holds_start)
        assert written == list(enumerate(a for entry in entries for a in entry))
    assert len(dut.mat_address0) == 14
