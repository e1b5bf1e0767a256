import hashlib
import random

import pytest
from kyber_py import ml_kem as peer_library

from pqlab import ml_kem
from pqlab.kernels import sample_cbd
from pqlab.ml_kem import ML_KEM_512, PARAMETER_SETS, InputError
from pqlab.ml_kem.algebra import Poly, ntt
from pqlab.ml_kem.sampling import sample_matrix, sample_ntt
from pqlab.seam import Seam, run_now

ZEROS = bytes(32)


@pytest.fixture(scope="module")
def keys():
    return run_now(ml_kem.key_gen_internal(ML_KEM_512, ZEROS, b"z" * 32))


@pytest.mark.parametrize("name", PARAMETER_SETS)
@pytest.mark.parametrize("seed", range(4))
def test_agrees_with_kyber_py(name, seed):
    p, peer = PARAMETER_SETS[name], getattr(peer_library, name.replace("-", "_"))
    rng = random.Random(f"{name} {seed}")
    d, z, m = (rng.randbytes(32) for _ in range(3))
    ek, dk = run_now(ml_kem.key_gen_internal(p, d, z))
    assert (ek, dk) == peer.key_derive(d + z)
    K, c = run_now(ml_kem.encaps(p, ek, m))
    assert (K, c) == peer._encaps_internal(ek, m)
    assert run_now(ml_kem.decaps(p, dk, c)) == K

    tampered = bytearray(c)
    tampered[rng.randrange(len(c))] ^= 1 << rng.randrange(8)
    rejection = run_now(ml_kem.decaps(p, dk, bytes(tampered)))
    assert (
        rejection == peer.decaps(dk, bytes(tampered)) == hashlib.shake_256(z + tampered).digest(32)
    )


def test_fresh_keys_differ_and_work():
    ek, dk = run_now(ml_kem.key_gen(ML_KEM_512))
    assert ek != run_now(ml_kem.key_gen(ML_KEM_512))[0]
    K, c = run_now(ml_kem.encaps(ML_KEM_512, ek))
    assert run_now(ml_kem.decaps(ML_KEM_512, dk, c)) == K


def test_key_generation_hashes_k_with_the_seed(keys):
    assert keys[0][-32:].hex().startswith("6a0af64a85e909df")


def test_the_matrix_is_not_transposed():
    assert run_now(sample_matrix(2, ZEROS))[0][1][:3] == (1389, 3170, 1440)


def test_unlucky_sampling_takes_a_fourth_block():
    def accepted(seed, size):
        stream = int.from_bytes(hashlib.shake_128(seed).digest(size), "little")
        return [d for i in range(size * 2 // 3) if (d := stream >> 12 * i & 0xFFF) < 3329]

    seeds = (i.to_bytes(34, "little") for i in range(5000))
    unlucky = next(seed for seed in seeds if len(accepted(seed, 504)) < 256)
    with Seam() as seam:
        assert list(run_now(sample_ntt(unlucky))) == accepted(unlucky, 672)[:256]
    assert sum(call.kernel == "sponge" for call in seam.trace.calls()) == 4


def test_each_noise_width_reads_its_own_bits():
    assert sample_cbd(2, b"\x07" + bytes(127))[0] == 1
    assert sample_cbd(3, b"\x07" + bytes(191))[0] == 3


def test_ml_kem_512_draws_e1_and_e2_with_the_narrower_width(keys):
    with Seam() as seam:
        run_now(ml_kem.encaps(ML_KEM_512, keys[0], ZEROS))
    widths = [call.arguments[0] for call in seam.trace.calls() if call.kernel == "sample_cbd"]
    assert widths == [3, 3, 2, 2, 2]


def test_round_3_hashes_the_seed_alone():
    pk, _ = run_now(ml_kem.key_gen_internal(ml_kem.ROUND3_SETS["Kyber512"], ZEROS, ZEROS))
    assert pk[-32:].hex().startswith("ad56c35cab5063b9")


def test_bad_inputs_are_refused_with_their_cause(keys):
    ek, dk = keys
    c = bytes(ML_KEM_512.ciphertext_size)
    wrong_hash = dk[:-33] + bytes([dk[-33] ^ 1]) + dk[-32:]
    for work, cause in [
        (ml_kem.encaps(ML_KEM_512, b"\x01\x0d\x00" + ek[3:]), "3329 or more"),
        (ml_kem.encaps(ML_KEM_512, ek[1:]), "800 bytes, not 799"),
        (ml_kem.encaps(ML_KEM_512, ek, b""), "message m has 32 bytes, not 0"),
        (ml_kem.decaps(ML_KEM_512, dk, c[1:]), "768 bytes, not 767"),
        (ml_kem.decaps(ML_KEM_512, dk + b"0", c), "1632 bytes, not 1633"),
        (ml_kem.decaps(ML_KEM_512, wrong_hash, c), "hash"),
        (ml_kem.key_gen_internal(ML_KEM_512, ZEROS[1:], ZEROS), "seed d"),
    ]:
        with pytest.raises(InputError, match=cause):
            run_now(work)


def test_a_double_transform_is_an_error():
    once = run_now(ntt(Poly([1] * 256)))
    with pytest.raises(TypeError, match="not a NttPoly"):
        run_now(ntt(once))
