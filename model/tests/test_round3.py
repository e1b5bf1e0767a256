import random
from collections import Counter

import pytest
from dilithium_py import dilithium
from kyber_py import kyber

from pqlab import ml_dsa, ml_kem
from pqlab.seam import SOFTWARE, Seam, run_now


def fed(peer, monkeypatch, *draws):
    remaining = iter(draws)
    monkeypatch.setattr(peer, "random_bytes", lambda _: next(remaining))
    return peer


@pytest.mark.parametrize("name", ml_kem.ROUND3_SETS)
@pytest.mark.parametrize("placement", [{}, {"multiply_accumulate": SOFTWARE}])
def test_kyber_agrees_with_kyber_py_in_either_arithmetic(name, placement, monkeypatch):
    p, rng = ml_kem.ROUND3_SETS[name], random.Random(name)
    d, z, m = (rng.randbytes(32) for _ in range(3))
    peer = fed(getattr(kyber, name), monkeypatch, d, z, m)
    with Seam(placement) as seam:
        pk, sk = run_now(ml_kem.key_gen_internal(p, d, z))
        assert (pk, sk) == peer.keygen()
        K, c = run_now(ml_kem.encaps(p, pk, m))
        assert (K, c) == peer.encaps(pk)
        assert run_now(ml_kem.decaps(p, sk, c)) == K
        assert run_now(ml_kem.decaps(p, sk, c[::-1])) == peer.decaps(sk, c[::-1]) != K
    counts = Counter(call.kernel for call in seam.trace.calls())
    assert counts["to_montgomery"] == (p.k if placement else 0)


@pytest.mark.parametrize("name", ml_dsa.ROUND3_SETS)
def test_dilithium_agrees_with_dilithium_py(name, monkeypatch):
    p, xi = ml_dsa.ROUND3_SETS[name], random.Random(name).randbytes(32)
    peer = fed(getattr(dilithium, name), monkeypatch, xi)
    pk, sk = run_now(ml_dsa.key_gen_internal(p, xi))
    assert (pk, sk) == peer.keygen()
    sigma = run_now(ml_dsa.sign(p, sk, b"M"))
    assert sigma == peer.sign(sk, b"M")
    assert run_now(ml_dsa.verify(p, pk, b"M", sigma))
    assert not run_now(ml_dsa.verify(p, pk, b"N", sigma))
