import random

import pytest
from dilithium_py import ml_dsa as peer_library

from pqlab import ml_dsa
from pqlab.dsa_kernels import Q, centred, decompose, make_hint, power2round, sample_ball, use_hint
from pqlab.ml_dsa import ML_DSA_44, ML_DSA_65, PARAMETER_SETS, ExternalMu, InputError, internal
from pqlab.seam import Seam, run_now
from pqlab.trace import Step, Value

ZEROS = bytes(32)


@pytest.fixture(scope="module")
def keys():
    return run_now(ml_dsa.key_gen_internal(ML_DSA_44, ZEROS))


@pytest.mark.parametrize("name", PARAMETER_SETS)
def test_agrees_with_dilithium_py(name):
    p, peer = PARAMETER_SETS[name], getattr(peer_library, name.replace("-", "_"))
    rng = random.Random(name)
    xi, M, ctx = rng.randbytes(32), rng.randbytes(300), rng.randbytes(255)
    pk, sk = run_now(ml_dsa.key_gen_internal(p, xi))
    assert (pk, sk) == peer.key_derive(xi)
    sigma = run_now(ml_dsa.sign(p, sk, M, ctx, deterministic=True))
    assert sigma == peer.sign(sk, M, ctx, deterministic=True)
    assert (len(pk), len(sk), len(sigma)) == (p.pk_size, p.sk_size, p.signature_size)
    assert run_now(ml_dsa.verify(p, pk, M, peer.sign(sk, M, ctx), ctx))
    assert not run_now(ml_dsa.verify(p, pk, M, sigma, ctx[1:]))

    altered = bytearray(sigma)
    altered[rng.randrange(len(sigma))] ^= 1 << rng.randrange(8)
    assert not run_now(ml_dsa.verify(p, pk, M, bytes(altered), ctx))


def test_hedged_signatures_differ_and_verify():
    pk, sk = run_now(ml_dsa.key_gen(ML_DSA_44))
    first, second = (run_now(ml_dsa.sign(ML_DSA_44, sk, b"M")) for _ in range(2))
    assert first != second
    assert all(peer_library.ML_DSA_44.verify(pk, b"M", sigma) for sigma in (first, second))


def test_a_pre_hash_is_another_signature(keys):
    pk, sk = keys
    sigma = run_now(ml_dsa.sign(ML_DSA_44, sk, b"M", b"c", pre_hash="SHA2-512"))
    assert peer_library.HASH_ML_DSA_44_WITH_SHA512.verify(pk, b"M", sigma, b"c")
    assert not run_now(ml_dsa.verify(ML_DSA_44, pk, b"M", sigma, b"c"))


def test_external_mu_stands_for_the_message(keys):
    pk, sk = keys
    mu = run_now(ml_dsa.external_mu(ML_DSA_44, pk, b"M", b"c"))
    assert mu == peer_library.ML_DSA_44.prehash_external_mu(pk, b"M", b"c")
    sigma = run_now(ml_dsa.sign(ML_DSA_44, sk, mu))
    assert run_now(ml_dsa.verify(ML_DSA_44, pk, b"M", sigma, b"c"))
    assert run_now(ml_dsa.verify(ML_DSA_44, pk, mu, sigma))


def test_every_attempt_but_the_last_notes_a_broken_bound(keys):
    with Seam(only_arguments_of=["dsa_ntt"]) as seam:
        run_now(ml_dsa.sign(ML_DSA_44, keys[1], b"several attempts", deterministic=True))
    attempts = [s for s in seam.trace.walk() if isinstance(s, Step) and s.algorithm == "Attempt"]
    bounds = [
        [e.value for e in s.events if isinstance(e, Value) and e.name == "bound"] for s in attempts
    ]
    broken = [any(bound.size >= bound.limit for bound in own) for own in bounds]
    assert len(attempts) > 1
    assert broken == [True] * (len(attempts) - 1) + [False]
    assert [bound.limit for bound in bounds[-1]] == [130994, 95154, 95232, 81]
    assert {call.kernel for call in seam.trace.calls() if call.arguments} == {"dsa_ntt"}


@pytest.mark.parametrize("gamma2", [ML_DSA_44.gamma2, ML_DSA_65.gamma2])
def test_a_hint_recovers_the_high_part(gamma2):
    rng = random.Random(gamma2)
    edges = [(edge + by) % Q for edge in range(0, Q, gamma2) for by in (-1, 0, 1)]
    r = edges + [rng.randrange(Q) for _ in range(2000)]
    z = [rng.choice([-gamma2, -1, 1, gamma2, rng.randint(-gamma2, gamma2)]) % Q for _ in r]
    moved = [(a + b) % Q for a, b in zip(r, z, strict=True)]
    assert use_hint(gamma2, make_hint(gamma2, z, r), r) == decompose(gamma2, moved)[0]
    for step, (high, low) in [(2 * gamma2, decompose(gamma2, r)), (2**13, power2round(r))]:
        assert [(a * step + b) % Q for a, b in zip(high, low, strict=True)] == r
        assert max(abs(centred(b)) for b in low) <= step // 2


def test_the_challenge_asks_for_more_bytes_when_they_run_out():
    assert sample_ball(39, bytes(8) + b"\xff" * 128) == []


def test_bad_inputs_are_refused_with_their_cause(keys):
    _, sk = keys
    p, round3 = ML_DSA_44, ml_dsa.ROUND3_SETS["Dilithium2"]
    for work, cause in [
        (ml_dsa.key_gen_internal(p, ZEROS[1:]), "32 bytes, not 31"),
        (ml_dsa.sign(p, sk[1:], b""), "2560 bytes, not 2559"),
        (ml_dsa.sign(p, sk[:128] + b"\xff" + sk[129:], b""), "beyond ±2"),
        (ml_dsa.sign(p, sk, b"", bytes(256)), "at most 255 bytes"),
        (ml_dsa.sign(p, sk, b"", pre_hash="MD5"), "unknown pre-hash"),
        (ml_dsa.sign(p, sk, b"", rnd=b""), "rnd has 32 bytes"),
        (ml_dsa.sign(p, sk, ExternalMu(ZEROS)), "64 bytes, not 32"),
        (ml_dsa.sign(p, sk, ExternalMu(2 * ZEROS), b"c"), "no context"),
        (ml_dsa.sign(round3, sk, b"", b"c"), "Dilithium2 takes no context"),
    ]:
        with pytest.raises(InputError, match=cause):
            run_now(work)


def test_signing_gives_up_at_its_limit(keys, monkeypatch):
    monkeypatch.setattr(internal, "MAX_ATTEMPTS", 1)
    with pytest.raises(InputError, match="attempts were rejected"):
        run_now(ml_dsa.sign(ML_DSA_44, keys[1], b"several attempts", deterministic=True))


def test_a_key_or_signature_of_another_size_is_invalid(keys):
    pk, sk = keys
    sigma = run_now(ml_dsa.sign(ML_DSA_44, sk, b""))
    assert not run_now(ml_dsa.verify(ML_DSA_44, pk, b"", sigma + b"\0"))
    assert not run_now(ml_dsa.verify(ML_DSA_44, pk + b"\0", b"", sigma))
