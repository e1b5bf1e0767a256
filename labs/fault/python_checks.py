import random
from collections.abc import Sequence
from dataclasses import replace

from pqlab_bench import Bench, Columns, Fault, Run
from pqlab_checks import Student, show_argument, show_value

BYTES = 8  # variant: bytes
MAX_LATENCY = 4
CYCLES = BYTES + 2 * MAX_LATENCY
WIDTHS = {"count_q": 4, "diff_q": 8, "valid_q": 1, "accept_q": 1}
ACCEPT = ("valid_o", "accept_o")
SWEEP_SEED = 203
"""Not the grading's seed, so that a design gets the same mark in every run."""

MERGED = (
    "The design is safe as it is written, but synthesis merges registers that have the same "
    "input. Give each copy its own, store one inverted, or mark both dont_touch."
)
RESET = Run(9, {"rst_i": [1] * 8 + [0], "valid_i": [0], "given_i": [0], "rebuilt_i": [0]})


def sending(rebuilt: bytes, flips: Sequence[int]) -> Run:
    given = [byte ^ flip for byte, flip in zip(rebuilt, flips, strict=True)]
    return Run(CYCLES, {"valid_i": [1] * BYTES + [0], "given_i": given, "rebuilt_i": list(rebuilt)})


def one_bit(byte: int, bit: int) -> list[int]:
    return [1 << bit if at == byte else 0 for at in range(BYTES)]


def accepts(seen: Columns) -> bool:
    return any(map(min, seen["valid_o"], seen["accept_o"]))


def table(seen: Columns) -> str:
    rows = {"cycle": list(range(CYCLES))} | {name: seen[name] for name in WIDTHS}
    return "\n".join(
        f"{name:>8}" + "".join(f"{value:4}" for value in values[: BYTES + 2])
        for name, values in rows.items()
    )


def why_not(fault: Fault, seen: Columns, flips: Sequence[int]) -> str:
    first = next(at for at, flip in enumerate(flips) if flip)
    if fault.register == "accept_q":
        return "accept_q counts only in the cycle when valid_q is high, and is written just before."
    if fault.register == "count_q":
        if 1 not in seen["valid_q"]:
            return "No verdict came. The count must jump forward, and not past its last value."
        return f"The verdict must be made before byte {first} is compared. Jump further, or sooner."
    if fault.cycle <= first:
        return f"Too early: byte {first}'s difference reaches diff_q in cycle {first + 1}."
    if fault.cycle >= BYTES:
        return "Too late: the verdict is already made."
    return (
        f"diff_q is {flips[first]}. The bit is given by its number, from 0, and must be that one."
    )


async def attack(
    student: Student, rng: random.Random, function: str, register: str, forgeries: list[list[int]]
) -> None:
    bench = Bench(student, RESET, supplied="plain_check")
    for flips in forgeries:
        run = sending(rng.randbytes(BYTES), flips)
        pair = (bytes(run.inputs["given_i"]), bytes(run.inputs["rebuilt_i"]))
        [got] = await student.results(function, [pair])
        call = f"{function}({', '.join(map(show_argument, pair))})"
        student.require(
            isinstance(got, list)
            and [type(each) for each in got] == [int, int]
            and 0 <= got[0] < WIDTHS[register]
            and 0 <= got[1] < CYCLES,
            f"Return (bit, cycle), with a bit from 0 to {WIDTHS[register] - 1} and a cycle from 0 "
            f"to {CYCLES - 1}.",
            call=call,
            got=show_value(got),
        )
        fault = Fault(register, *got)
        [seen] = await bench.run([replace(run, fault=fault)], [*ACCEPT, *WIDTHS])
        about = f"bit {fault.bit} of {register} flipped in cycle {fault.cycle}"
        if not accepts(seen):
            await student.show(f"plain_check, simulated with {about}\n{table(seen)}")
        student.require(
            accepts(seen),
            f"With {about}, the forgery is not accepted. The output shows the registers.",
            call=call,
            cause=why_not(fault, seen, flips),
        )


async def flips_verdict(student: Student, rng: random.Random) -> None:
    await attack(student, rng, "flip_verdict", "accept_q", [rng.sample(range(1, 256), BYTES)])


async def erases_difference(student: Student, rng: random.Random) -> None:
    forgeries = [one_bit(at % (BYTES - 1), at % 8) for at in range(max(BYTES - 1, 8))]
    await attack(student, rng, "erase_difference", "diff_q", forgeries)


async def skips_bytes(student: Student, rng: random.Random) -> None:
    longest_jump = 1 << (BYTES - 1).bit_length() - 1
    forgeries = [
        [0] * first + rng.sample(range(1, 256), BYTES - first)
        for first in range(BYTES - 1, BYTES - longest_jump - 1, -1)
    ]
    await attack(student, rng, "skip_bytes", "count_q", forgeries)


async def counter_faults(student: Student, _: random.Random) -> None:
    bench = Bench(student, RESET, supplied="plain_check")
    run = sending(bytes(BYTES), one_bit(BYTES - 1, 0))
    harmful = (await bench.sweep(run, range(BYTES + 1), ACCEPT))[1]
    forward = sum(not count >> bit & 1 for count in range(BYTES) for bit in range(4))
    mistakes = [(forward, "A jump past the last count gives no verdict at all.")]
    student.expect_number(sum(f.register == "count_q" for f in harmful), mistakes=mistakes)


async def survives(student: Student, cycles: range, cause: str) -> None:
    rng = random.Random(SWEEP_SEED)
    good = sending(rng.randbytes(BYTES), [0] * BYTES)
    [seen] = await Bench(student, RESET, SWEEP_SEED).run([good], ACCEPT)
    student.require(accepts(seen), "With no fault, a good ciphertext must be accepted first.")
    # What a good ciphertext leaves in the registers is there for a fault to use.
    lead = {name: [0] * RESET.cycles + list(values) for name, values in good.inputs.items()}
    setup = Run(RESET.cycles + CYCLES, {**RESET.inputs, **lead})
    # A design that fails as it is written is told so first, with its own names.
    await sweeps(Bench(student, setup, SWEEP_SEED), cycles, "", cause)
    synthesized = Bench(student, setup, SWEEP_SEED, synthesized=True)
    total = await sweeps(synthesized, cycles, "After synthesis, ", MERGED)
    await student.measured(f"{total:,} simulated faults, after synthesis")


async def sweeps(bench: Bench, cycles: range, lead: str, cause: str) -> int:
    """Returns the number of faults tried."""
    student, rng = bench.student, random.Random(SWEEP_SEED)
    total = 0
    for at in range(max(BYTES, 8)):
        byte, bit = at % BYTES, at % 8
        run = sending(rng.randbytes(BYTES), one_bit(byte, bit))
        forgery = f"a forgery that differs in bit {bit} of byte {byte}"
        [seen] = await bench.run([run], ACCEPT)
        student.require(not accepts(seen), "A forgery is accepted with no fault.", call=forgery)
        tried, harmful = await bench.sweep(run, cycles, ACCEPT)
        total += tried
        if not harmful:
            continue
        fault, when = next(iter(harmful.items()))
        weak = ", ".join(dict.fromkeys(each.register for each in harmful))
        student.require(
            False,
            f"{lead}{len(harmful)} of {tried} simulated faults give a wrong accept. "
            f"They are in {weak}.",
            call=forgery,
            where=f"Flip bit {fault.bit} of {fault.register} in cycle {fault.cycle}, and it is "
            f"accepted in cycle {when}. Byte 0 comes in cycle 0.",
            cause=cause,
        )
    return total


async def faults_during(student: Student, _: random.Random) -> None:
    cause = (
        "One register alone decides. Besides the difference, protect the count, which can end the "
        "comparison early, and valid_o, which can show the last verdict again."
    )
    await survives(student, range(BYTES), cause)


async def faults_after(student: Student, _: random.Random) -> None:
    cause = "The verdict passes through a single register. Keep two copies as far as the outputs."
    await survives(student, range(BYTES, BYTES + MAX_LATENCY), cause)
