import operator
import random

import cocotb

from bench import parameter, power_up, valid_results


@cocotb.test()
async def adds_subtracts_and_multiplies(dut):
    q = parameter("Q")
    operations = [operator.add, operator.sub, operator.mul][: 2 + parameter("Multiplies")]
    edges = [0, 1, q // 2, q - 1]
    pairs = [(a, b) for a in edges for b in edges]
    pairs += [(random.randrange(q), random.randrange(q)) for _ in range(100)]
    cases = [(at, a, b) for a, b in pairs for at in range(len(operations))]
    await power_up(dut, valid_i=0)
    inputs = [{"operation_i": at, "a_i": a, "b_i": b} for at, a, b in cases]
    results = await valid_results(dut, inputs, ["r_o"], latency=4)
    assert results == [[operations[at](a, b) % q] for at, a, b in cases]
