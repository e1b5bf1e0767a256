import cocotb

from bench import Sink, Source, parameter, power_up, run_for, run_until, step


@cocotb.test()
async def writes_every_index_then_starts_then_reads_every_index(dut):
    indices = list(range(2 ** parameter("IndexBits")))
    await power_up(dut, in_valid_i=0, done_i=0)
    words = Source(dut.in_valid_i, dut.in_ready_o, items=[()] * 2 * len(indices))
    writes, reads = Sink(dut.write_o, dut.index_o), Sink(dut.out_valid_o, dut.index_o)
    starts, busy = Sink(dut.start_o), Sink(dut.busy_o)
    partners = [words, writes, reads, starts, busy]
    for latency in (1, 9):
        await run_until(dut, partners, lambda: starts.seen)
        assert writes.take() == indices
        await run_for(dut, partners, latency - 1)
        await step(dut, partners, done_i=1)
        dut.done_i.value = 0
        await run_until(dut, partners, lambda: dut.in_ready_o.value)
        assert reads.take() == indices
        assert (len(starts.take()), len(busy.take())) == (1, latency)
