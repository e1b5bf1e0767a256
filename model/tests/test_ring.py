import random

import pytest

from pqlab.ring import ML_KEM_RING, TOY_RING


def monomial(degree, coefficient=1):
    return [coefficient if i == degree else 0 for i in range(256)]


@pytest.mark.parametrize("ring", [TOY_RING, ML_KEM_RING])
@pytest.mark.parametrize("seed", range(5))
def test_the_transform_multiplies_as_schoolbook_does(ring, seed):
    rng = random.Random(seed)
    f, g = ([rng.randrange(ring.q) for _ in range(ring.n)] for _ in range(2))
    assert ring.inverse_ntt(ring.multiply_ntts(ring.ntt(f), ring.ntt(g))) == ring.schoolbook(f, g)


def test_high_terms_wrap_round_with_a_minus_sign():
    assert ML_KEM_RING.schoolbook(monomial(255), monomial(1)) == monomial(0, 3328)


def test_the_inverse_leaves_no_factor():
    assert ML_KEM_RING.inverse_ntt(ML_KEM_RING.ntt(monomial(0))) == monomial(0)


def test_signed_coefficients_are_reduced():
    assert ML_KEM_RING.ntt(monomial(0, -1)) == [3328, 0] * 128


def test_the_operand_is_left_alone():
    f = monomial(200)
    ML_KEM_RING.ntt(f)
    assert f == monomial(200)


def test_a_wrong_length_is_named():
    with pytest.raises(ValueError, match="256 coefficients, not 255"):
        ML_KEM_RING.ntt([0] * 255)
