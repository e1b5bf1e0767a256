import random

import cocotb

from bench import ByteMemory, Sink, Source, core_rows, drive, execute, power_up, struct, words_of
from pqlab import dsa_kernels, kernels
from pqlab.ml_dsa.encoding import bit_unpack
from pqlab.packing import pack, unpack

DECODE = {"decoding": 4, "width": 5, "is_squeezed": 1, "place": 11, "lanes": 7, "to": 6, "fault": 4}
KEM_UNIFORM, KEM_NOISE, KEM_PACKED, DSA_UNIFORM, DSA_BOUNDED = range(5)
DSA_SECRET, DSA_CENTRED, DSA_HIGH, DSA_BALL = range(5, 9)
REJECTING = (KEM_UNIFORM, DSA_UNIFORM, DSA_BOUNDED, DSA_BALL)
FAULT = 9


async def decode(dut, decoding, bits, data, f, is_squeezed=True, pauses=True):
    """Checks that `data` makes `f`. Returns whether a value was out of range, and the cycles."""
    is_dsa, is_endless = decoding >= DSA_UNIFORM, decoding in REJECTING
    place, slot = random.randrange(1024), random.randrange(64)
    memory = ByteMemory(dut, dut.place_o)
    memory.store(place, b"" if is_squeezed else data)
    # The sponge always has more, which is another instruction's.
    lanes = [*words_of(data, 8), 0] if is_squeezed else [0]
    ports = (dut.squeezed_valid_i, dut.squeezed_ready_o, dut.squeezed_i)
    sponge = Source(*ports, items=lanes, pauses=pauses)
    rows = Sink(dut.write_o, dut.slot_o, dut.row_o, dut.words_o)
    faults, enough = Sink(dut.fault_o, dut.fault_o), Sink(dut.enough_o)
    instruction = struct(
        DECODE,
        decoding=decoding,
        width=bits if is_dsa else 2 * bits,
        is_squeezed=is_squeezed,
        place=place,
        lanes=0 if is_endless else 4 * bits,
        to=slot,
        fault=FAULT,
    )
    partners = [memory, sponge, rows, faults, enough]
    cycles = await execute(dut, partners, decode_i=instruction, is_dsa_i=is_dsa)
    assert rows.seen == [(slot, *row) for row in enumerate(core_rows(f, is_dsa))]
    assert len(enough.seen) == is_endless
    assert is_endless or len(sponge.waiting) == 1
    return faults.seen == [FAULT], cycles


async def is_refused(dut, decoding, bits, data, f):
    is_out_of_range, _ = await decode(dut, decoding, bits, data, f, is_squeezed=False)
    return is_out_of_range


async def start(dut):
    await power_up(dut, start_i=0, granted_i=0, squeezed_valid_i=0, eta_i=2, tau_i=39, beta_i=78)


@cocotb.test()
async def samples_and_decompresses_for_ml_kem(dut):
    await start(dut)
    data = random.randbytes(5 * 168)
    await decode(dut, KEM_UNIFORM, 12, data, kernels.sample_uniform(data, 256))
    for eta in (2, 3):
        data = random.randbytes(64 * eta)
        await decode(dut, KEM_NOISE, 2 * eta, data, kernels.sample_cbd(eta, data))
    for d in (1, 5, 11):
        data = random.randbytes(32 * d)
        f = kernels.decompress(d, unpack(d, data)[0])
        assert not await is_refused(dut, KEM_PACKED, d, data, f)


@cocotb.test()
async def sample_ntt_takes_a_time_that_depends_only_on_its_blocks(dut):
    await start(dut)
    times = []
    # Three blocks have 336 candidates, so they suffice for up to 80 rejections.
    for rejections in (0, 37, 80, 81):
        f = random.choices(range(kernels.Q), k=256)
        data = pack(12, [([4095] * rejections + f)[:256], (f[256 - rejections :] + f)[:256]])
        _, cycles = await decode(dut, KEM_UNIFORM, 12, data, f, pauses=False)
        times.append(cycles)
    assert times[0] == times[1] == times[2] < times[3]


@cocotb.test()
async def samples_for_ml_dsa(dut):
    await start(dut)
    data = b"\xff" * 3 + random.randbytes(837)
    await decode(dut, DSA_UNIFORM, 24, data, dsa_kernels.sample_uniform(data, 256))
    for eta, tau, c in [(2, 39, 18), (4, 49, 20)]:
        drive(dut, eta_i=eta, tau_i=tau)
        data = random.randbytes(32 * c)
        await decode(dut, DSA_BOUNDED, 4, data, dsa_kernels.sample_bounded(eta, data, 256))
        await decode(dut, DSA_BALL, 4, data, dsa_kernels.sample_ball(tau, data))
        await decode(dut, DSA_CENTRED, c, data, dsa_kernels.sample_mask(c, data))
    data = random.randbytes(320)
    t1 = [a << 13 for a in unpack(10, data)[0]]
    await decode(dut, DSA_HIGH, 10, data, t1, is_squeezed=False)


@cocotb.test()
async def one_value_out_of_range_raises_the_instructions_fault(dut):
    await start(dut)
    for decoding, bits, good, bad, meaning in [
        (KEM_PACKED, 12, kernels.Q - 1, kernels.Q, lambda data: unpack(12, data)[0]),
        (DSA_SECRET, 3, 4, 5, lambda data: bit_unpack(3, 2, data)[0]),
        (DSA_CENTRED, 18, 79, 78, lambda data: bit_unpack(18, 2**17, data)[0]),
    ]:
        q = kernels.Q if decoding == KEM_PACKED else dsa_kernels.Q
        for bad_place in (0, 255, None):
            data = pack(bits, [[bad if at == bad_place else good for at in range(256)]])
            f = [a % q for a in meaning(data)]
            assert await is_refused(dut, decoding, bits, data, f) == (bad_place is not None)
