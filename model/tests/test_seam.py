import asyncio
from collections import Counter

import pytest

from pqlab import ml_kem
from pqlab.kernels import KERNELS
from pqlab.ml_kem import ML_KEM_512, ML_KEM_768
from pqlab.seam import Answer, Seam, run_now

SEED = bytes(range(32))


class Waiting:
    name = "elsewhere"

    async def run(self, kernel, arguments):
        await asyncio.sleep(0)
        return Answer(KERNELS[kernel](*arguments), cycles=7)


async def traced_key_gen(p, placement=None):
    with Seam(placement) as seam:
        return await ml_kem.key_gen_internal(p, SEED, SEED), seam.trace


def test_the_trace_holds_each_call_with_its_data():
    _, trace = run_now(traced_key_gen(ML_KEM_768))
    counts = Counter(call.kernel for call in trace.calls())
    assert (counts["ntt"], counts["multiply_ntts"], counts["sample_cbd"]) == (6, 9, 6)
    first = next(call for call in trace.calls() if call.kernel == "ntt")
    assert first.arguments == (trace.value("s")[0],)
    assert tuple(first.result) == trace.value("s_hat")[0]
    assert [step.algorithm for step in trace.events] == ["ML-KEM.KeyGen"]


def test_runs_that_wait_at_the_same_time_keep_their_own_traces():
    async def both():
        return await asyncio.gather(
            traced_key_gen(ML_KEM_512, {"ntt": Waiting()}),
            traced_key_gen(ML_KEM_768, {"add": Waiting()}),
        )

    (keys, small), (_, large) = asyncio.run(both())
    assert keys == run_now(traced_key_gen(ML_KEM_512))[0]
    assert [(c.kernel, c.cycles) for c in small.calls() if c.on == "elsewhere"] == [("ntt", 7)] * 4
    assert [c.kernel for c in large.calls() if c.on == "elsewhere"] == ["add"] * 9


def test_run_now_says_when_it_cannot_wait():
    with pytest.raises(RuntimeError, match="use await"):
        run_now(traced_key_gen(ML_KEM_512, {"ntt": Waiting()}))


def test_a_misspelt_kernel_is_refused():
    with pytest.raises(ValueError, match="no kernel 'nttt'"):
        Seam({"nttt": Waiting()})
