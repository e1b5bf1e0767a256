import hashlib
import random

import cocotb

from bench import ap_call, ap_power_up, drive


@cocotb.test(timeout_time=1, timeout_unit="ms")
@cocotb.parametrize(
    (("inlen", "outlen"), [(0, 1), (8, 0), (66, 640), (135, 136), (136, 137), (277, 32)])
)
async def agrees_with_hashlib_round_the_edges_of_blocks(dut, inlen, outlen):
    message, digest, taken = random.randbytes(inlen), [], []

    def watch():
        dut.input_r.value = (message + b"\0")[len(taken)]
        taken.extend([True] if dut.input_r_ap_ack.value else [])
        digest.extend([int(dut.output_r.value)] if dut.output_r_ap_vld.value else [])

    await ap_power_up(dut)
    drive(dut, inlen=inlen, outlen=outlen)
    await ap_call(dut, each_cycle=watch)
    assert (len(taken), bytes(digest)) == (inlen, hashlib.shake_256(message).digest(outlen))
