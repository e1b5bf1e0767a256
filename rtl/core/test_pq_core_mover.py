import random

import cocotb

from bench import (
    ByteMemory,
    RandomInput,
    Sink,
    Source,
    drive,
    execute,
    issue,
    power_up,
    run_until,
    step,
    struct,
    words_of,
)

MOVE = {"action": 3, "at": 11, "other": 11, "size": 13, "fault": 4, "is_last": 1}
RECEIVE, DRAIN, REPORT, SEND, SQUEEZE, COMPARE, CHOOSE = range(7)
UNKNOWN_COMMAND, WRONG_LENGTH, TOO_LONG, CHALLENGE_DIFFERS = 1, 2, 4, 10


class Bench:
    def __init__(self, dut):
        self.dut = dut
        self.memory = ByteMemory(dut, dut.places_o, readers=2)
        self.packet = Source(dut.word_valid_i, dut.word_ready_o, dut.word_i)
        self.sponge = Source(dut.squeezed_valid_i, dut.squeezed_ready_o, dut.squeezed_i)
        self.host = Sink(dut.out_valid_o, dut.out_data_o, dut.out_last_o, ready=dut.out_ready_i)
        self.faults = Sink(dut.fault_o, dut.fault_o)
        encoder = RandomInput(dut.may_write_i)
        self.partners = [self.memory, self.packet, self.sponge, self.host, self.faults, encoder]

    async def move(self, action, **fields):
        """Returns the faults that it raised."""
        await execute(self.dut, self.partners, move_i=struct(MOVE, action=action, **fields))
        return set(self.faults.take())

    async def receive(self, at, data, length=None):
        self.packet.waiting.extend([len(data) if length is None else length, *words_of(data, 8)])
        return await self.move(RECEIVE, at=at, size=len(data))

    async def reply(self):
        await run_until(self.dut, self.partners, lambda: not self.dut.out_valid_o.value)
        words, lasts = zip(*self.host.take(), strict=True)
        assert lasts == (*[False] * (len(words) - 1), True)
        return list(words)


async def start(dut):
    idle = {"granted_i": 0, "word_valid_i": 0, "squeezed_valid_i": 0, "out_ready_i": 0}
    await power_up(dut, start_i=0, fault_i=0, has_ended_i=0, **idle)
    return Bench(dut)


@cocotb.test()
async def sends_what_it_received_and_squeezed_or_zeros_after_a_fault(dut):
    bench = await start(dut)
    field, digest = random.randbytes(8 * 70 + 3), random.randbytes(64)
    bench.sponge.waiting.extend([*words_of(digest, 8), 0])
    assert not await bench.receive(100, field)
    assert not await bench.move(SQUEEZE, at=2040, size=64)
    assert (len(bench.memory.lanes), len(bench.sponge.waiting)) == (71 + 8, 1)
    lanes = words_of(field, 8) + words_of(digest, 8)
    for fault in (0, CHALLENGE_DIFFERS):
        drive(dut, fault_i=fault)
        await bench.move(REPORT, size=8)
        await bench.move(SEND, at=100, size=len(field))
        await bench.move(SEND, at=2040, size=64, is_last=1)
        assert await bench.reply() == [fault, *(0 if fault else lane for lane in lanes)]
    await bench.move(REPORT, size=8, fault=UNKNOWN_COMMAND, is_last=1)
    assert await bench.reply() == [UNKNOWN_COMMAND]


@cocotb.test()
async def faults_a_wrong_length_and_words_after_the_last_field(dut):
    bench = await start(dut)
    for length in (31, 33, 32 + 2**40):
        assert await bench.receive(0, bytes(32), length) == {WRONG_LENGTH}
    for extra in (0, 5):
        bench.packet.waiting.extend([0] * extra)
        await issue(dut, bench.partners, move_i=struct(MOVE, action=DRAIN), has_ended_i=0)
        await run_until(dut, bench.partners, lambda: not bench.packet.waiting)
        await step(dut, bench.partners, has_ended_i=1)
        assert dut.ready_o.value
        assert set(bench.faults.take()) == ({TOO_LONG} if extra else set())


@cocotb.test()
async def one_different_bit_is_a_fault_or_chooses_the_other_key(dut):
    bench = await start(dut)
    size = 8 * 40
    for bit in (0, None, 8 * size - 1, random.randrange(8 * size)):
        c, key, other_key = random.randbytes(size), random.randbytes(32), random.randbytes(32)
        changed = bytearray(c)
        if bit is not None:
            changed[bit // 8] ^= 1 << bit % 8
        await bench.receive(0, c)
        for at, data in {100: changed, 200: key, 300: other_key}.items():
            bench.memory.store(at, data)
        assert not await bench.move(COMPARE, at=0, other=100, size=size)
        # A later run that is equal must not make it forget.
        assert not await bench.move(COMPARE, at=0, other=0, size=16, fault=CHALLENGE_DIFFERS)
        await bench.move(CHOOSE, at=200, other=300, size=32)
        assert bench.memory.load(200, 32) == (key if bit is None else other_key)
        faults = await bench.move(COMPARE, at=0, other=100, size=size, fault=CHALLENGE_DIFFERS)
        assert faults == (set() if bit is None else {CHALLENGE_DIFFERS})
