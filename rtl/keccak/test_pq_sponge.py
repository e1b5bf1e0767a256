import hashlib
import random

import cocotb
from cocotb.triggers import ReadOnly

from bench import cycle, drive, power_up

FUNCTIONS = ["sha3_224", "sha3_256", "sha3_384", "sha3_512", "shake_128", "shake_256"]


async def transfer(dut, ours, theirs, pauses, **inputs):
    """Hold one side of a handshake high until the other side is, and return the output word."""
    while pauses and random.random() < 0.3:
        await cycle(dut)
    drive(dut, **{ours: 1}, **inputs)
    while True:
        await ReadOnly()
        taken, word = theirs.value, int(dut.out_data_o.value)
        await cycle(dut)
        if taken:
            drive(dut, **{ours: 0})
            return word


async def hash_of(dut, function, message, length, pauses):
    await cycle(dut, start_i=1, function_i=function)
    drive(dut, start_i=0)
    for at in range(0, len(message) + 1, 8):
        chunk = message[at : at + 8]
        # Bytes past the end of the message must be ignored.
        word = int.from_bytes(chunk.ljust(8, b"\xff"), "little")
        last = {"in_last_i": len(chunk) < 8, "in_bytes_i": len(chunk) % 8}
        await transfer(dut, "in_valid_i", dut.in_ready_o, pauses, in_data_i=word, **last)
    words = [
        await transfer(dut, "out_ready_i", dut.out_valid_o, pauses) for _ in range(0, length, 8)
    ]
    return b"".join(word.to_bytes(8, "little") for word in words)[:length]


@cocotb.test(timeout_time=1, timeout_unit="ms")
@cocotb.parametrize(function=range(len(FUNCTIONS)), pauses=[False, True])
async def agrees_with_hashlib_at_every_block_edge(dut, function, pauses):
    await power_up(dut, start_i=0, in_valid_i=0, out_ready_i=0)
    rate = hashlib.new(FUNCTIONS[function]).block_size
    for size in (0, 1, 7, 8, rate - 8, rate - 1, rate, rate + 1, 2 * rate - 1, 2 * rate):
        message = random.randbytes(size)
        peer = hashlib.new(FUNCTIONS[function], message)
        expected = peer.digest() if peer.digest_size else peer.digest(2 * rate + 3)
        assert await hash_of(dut, function, message, len(expected), pauses) == expected, size
