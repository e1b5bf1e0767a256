import hashlib
import random

import cocotb
from cocotb.triggers import FallingEdge

from bench import collect_bytes, cycle, power_up, send_bytes, words_of


def command(writes, size, address, count):
    return bytes([writes << 7 | size]) + address.to_bytes(2, "little") + count.to_bytes(2, "little")


class Host:
    def __init__(self, dut):
        self.dut, self.received = dut, collect_bytes(dut)

    async def write(self, address, size, words):
        data = b"".join(word.to_bytes(size, "little") for word in words)
        await send_bytes(self.dut, command(1, size, address, len(words)) + data)

    async def receive(self, size, count):
        self.received.clear()
        while len(self.received) < size * count:
            await FallingEdge(self.dut.valid_o)
        await cycle(self.dut)
        return words_of(bytes(self.received), size)

    async def read(self, address, size, count):
        await send_bytes(self.dut, command(0, size, address, count))
        return await self.receive(size, count)


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def kernels_run_from_the_wire_after_stray_bytes(dut):
    await power_up(dut, divisor_i=4, valid_i=0)
    host, message = Host(dut), random.randbytes(11)
    await send_bytes(dut, b"\0\xff\x44" + command(1, 3, 0x4000, 0))
    await host.write(0x6000, 1, message)
    await host.write(0x9000, 2, [len(message), 20, 2])
    await host.receive(3, 1)
    assert bytes(await host.read(0x7000, 1, 20)) == hashlib.shake_256(message).digest(20)

    u, v = ([random.getrandbits(23) for _ in range(3)] for _ in range(2))
    await host.write(0x4800 - 3, 3, u)
    await host.write(0x5000 - 3, 3, v)
    await host.write(0x9002, 1, [3])
    assert await host.receive(3, 1) == await host.read(0x9003, 3, 1) == [2051]
    assert await host.read(0x5800 - 3, 3, 3) == [a + b for a, b in zip(u, v, strict=True)]
