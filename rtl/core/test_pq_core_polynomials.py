import itertools
import random

import cocotb

from bench import cycle, drive, join, parameter, power_up, split


@cocotb.test()
async def each_bank_reads_and_writes_its_own_row(dut):
    slots, stored = range(2 ** parameter("SlotBits")), {}

    def write(banks, slot, pairs):
        rows = [random.getrandbits(96) for _ in pairs]
        drive(dut, write_i=banks, write_slot_i=slot, write_pairs_i=join(pairs, 5))
        drive(dut, rows_i=join(rows, 96))
        stored.update({(slot, at, pairs[at]): rows[at] for at in range(2) if banks >> at & 1})

    await power_up(dut, write_i=0)
    for slot, pair in itertools.product(slots, range(32)):
        write(0b11, slot, [pair, 31 - pair])
        await cycle(dut)
    for _ in range(400):
        slot, pairs = random.choice(slots), random.choices(range(32), k=2)
        expected = [stored[slot, bank, pair] for bank, pair in enumerate(pairs)]
        write(random.getrandbits(2), random.choice(slots), random.choices(range(32), k=2))
        await cycle(dut, read_slot_i=slot, read_pairs_i=join(pairs, 5))
        assert split(int(dut.rows_o.value), 96, 2) == expected
