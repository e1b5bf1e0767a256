import random
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import cocotb

from pqlab_handshake import GAPS, STALLS, UNEVEN, Bench, Job
from pqlab_stream import notes

Q = 3329  # variant: q
N = 256
SPARE = 16
PATIENCE = 50


def accepted(candidates: Iterable[int], bound: int = Q) -> list[int]:
    return [d for d in candidates if d < bound]


def mistakes(candidates: Sequence[int], must_stop: bool) -> Iterator[tuple[list[int], str]]:
    pairs = list(zip(candidates[::2], candidates[1::2], strict=True))
    if must_stop:
        yield (
            accepted(candidates)[: N + 1],
            "The sampler gives 257. Test the count before each candidate, not once for each word: "
            "if d1 is the 256th, d2 is dropped even though it is below q.",
        )
        yield (
            accepted(candidates),
            "The sampler does not stop. Count to 256, which takes nine bits.",
        )
    for outputs, why in (
        (accepted(candidates)[: N - 1], "The sampler stops after 255, one too soon."),
        (accepted(candidates, Q + 1), "A candidate equal to q is accepted. The test is d < q."),
        (accepted(candidates, Q - 1), "A candidate of q − 1 is rejected. The test is d < q."),
        (accepted(candidates, 3329), f"Candidates are compared with 3329, and your q is {Q}."),
        (list(candidates), "Nothing is rejected. A candidate of q or more gives no output."),
        ([d % Q for d in candidates], "Large candidates are reduced, which is biased. Drop them."),
        (accepted(candidates[:N]), "The count is of all candidates. Count only accepted ones."),
        (accepted(candidates[::2]), "The second candidate of each word is lost."),
        (accepted(d for pair in pairs for d in pair[::-1]), "d2 comes first. d1 is bits 11 to 0."),
        (
            [d for pair in pairs if max(pair) < Q for d in pair],
            "A whole word is dropped when one candidate fails. Judge each by itself.",
        ),
        (
            accepted(d for pair in pairs if pair[0] < Q for d in pair),
            "When d1 is rejected, d2 is lost with it. Judge each by itself.",
        ),
    ):
        yield outputs[:N], why


def good(count: int) -> list[int]:
    """These and the bad ones keep clear of q, which has a check of its own."""
    return [random.randrange(Q - 1) for _ in range(count)]


def bad(count: int) -> list[int]:
    return [random.randrange(Q + 1, 4096) for _ in range(count)]


def mixed(count: int) -> list[int]:
    """As random bytes would give, up to the `count`th good one."""
    candidates: list[int] = []
    for d in good(count):
        while random.randrange(4096) >= Q:
            candidates += bad(1)
        candidates.append(d)
    return candidates


def sampling(name: str, first: Sequence[int], must_stop: bool = False) -> Job:
    """Good candidates follow those given, until there are more than enough."""
    candidates = [*first, *good(N - len(accepted(first)) + SPARE)]
    candidates += good(len(candidates) % 2)
    pairs = zip(candidates[::2], candidates[1::2], strict=True)
    return Job(
        f"{name}: {', '.join(map(str, candidates[:8]))}, …",
        [{"in_data_i": d2 << 12 | d1} for d1, d2 in pairs],
        accepted(candidates)[:N],
        lambda: mistakes(candidates, must_stop),
        must_stop=must_stop,
    )


def any_stream() -> Job:
    return sampling("random candidates", mixed(N))


def ending_on_d1() -> Job:
    return sampling("a stream whose 256th output is a d1", [*good(1), *bad(1)], must_stop=True)


def ending_on_d2() -> Job:
    return sampling("a stream whose 256th output is a d2", bad(2), must_stop=True)


@cocotb.test()
async def none_rejected(dut: Any) -> None:
    await Bench(dut, PATIENCE).expect(sampling("candidates that are all below q", []))


@cocotb.test()
async def any_bytes(dut: Any) -> None:
    bench = Bench(dut, PATIENCE)
    run = await bench.expect(any_stream())
    await bench.expect(sampling("60 rejections in a row", [*good(1), *bad(60)]))
    notes["cycles"] = run.cycles
    notes["measured"] = f"{run.cycles:,} cycles"


@cocotb.test()
async def near_q(dut: Any) -> None:
    edges = (Q, Q - 1, Q + 1, 0, 4095)
    candidates = [d for d1 in edges for d2 in edges for d in (d1, d2)]
    await Bench(dut, PATIENCE).expect(sampling("candidates at the edges", candidates))


@cocotb.test()
async def ends_on_d2(dut: Any) -> None:
    await Bench(dut, PATIENCE).expect(ending_on_d2())


@cocotb.test()
async def ends_on_d1(dut: Any) -> None:
    await Bench(dut, PATIENCE).expect(ending_on_d1())


@cocotb.test()
async def pauses(dut: Any) -> None:
    bench = Bench(dut, PATIENCE)
    for pace in (GAPS, STALLS, UNEVEN):
        await bench.expect(any_stream(), pace)
    for job in (ending_on_d1(), ending_on_d2()):
        await bench.expect(job, STALLS)


@cocotb.test()
async def again(dut: Any) -> None:
    bench = Bench(dut, PATIENCE)
    await bench.expect(sampling("a stream that leaves a d2 over", [*good(1), *bad(1)]))
    await bench.expect(any_stream(), reset=False)
    cut_short = sampling("a stream that is cut short", [*good(2), *bad(3), *good(2), *bad(1)])
    await bench.expect_restarts(cut_short, any_stream())
