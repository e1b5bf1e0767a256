import random

import cocotb

from bench import Sink, Source, power_up, run_for, run_until, step


@cocotb.test()
async def makes_one_call_for_each_word_and_counts_its_cycles(dut):
    await power_up(dut, in_valid_i=0, done_i=0)
    words = Source(dut.in_valid_i, dut.in_ready_o, items=[()] * 20)
    starts, busy, outputs = Sink(dut.start_o), Sink(dut.busy_o), Sink(dut.out_valid_o)
    partners = [words, starts, busy, outputs]
    for left in reversed(range(20)):
        latency = random.randrange(1, 6)
        await run_until(dut, partners, lambda: starts.seen)
        await run_for(dut, partners, latency - 1)
        await step(dut, partners, done_i=1)
        dut.done_i.value = 0
        assert [len(sink.take()) for sink in (starts, busy, outputs)] == [1, latency, 1]
        assert len(words.waiting) == left
