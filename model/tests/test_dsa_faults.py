"""Mistakes that people have made in ML-DSA, each on the small input that shows it."""

import pytest

from pqlab import ml_dsa
from pqlab.dsa_kernels import Q, make_hint, use_hint
from pqlab.ml_dsa import ML_DSA_44, ML_DSA_87, InputError
from pqlab.ml_dsa.encoding import hint_bit_pack, hint_bit_unpack
from pqlab.seam import Seam, run_now

GAMMA2 = ML_DSA_44.gamma2


@pytest.mark.parametrize(("high", "hint"), [(0, 0), (1, 1)])
def test_a_low_part_of_exactly_minus_gamma2_needs_a_hint_unless_the_high_part_is_0(high, hint):
    assert make_hint(GAMMA2, [GAMMA2], [(2 * GAMMA2 * high + 8285185) % Q]) == [hint]


def test_make_hint_takes_the_standards_operands():
    assert make_hint(GAMMA2, [1], [95232]) == [1]


def test_use_hint_steps_down_from_a_low_part_of_zero():
    assert use_hint(GAMMA2, [1], [0]) == [43]


@pytest.mark.parametrize(
    ("places", "ends", "cause"),
    [
        ([5, 3], [2, 2, 2, 2], "3 follows 5"),
        ([5, 5], [2, 2, 2, 2], "5 follows 5"),
        ([3, 5], [2, 1, 2, 2], "a count of hints is 1"),
        ([3, 5, 7], [2, 2, 2, 2], "padding"),
    ],
)
def test_hints_have_only_one_encoding(places, ends, cause):
    with pytest.raises(InputError, match=cause):
        hint_bit_unpack(ML_DSA_44, bytes(places).ljust(80, b"\0") + bytes(ends))


def test_places_start_again_in_each_polynomial():
    y = bytes([5, 3]).ljust(80, b"\0") + bytes([1, 2, 2, 2])
    assert hint_bit_pack(ML_DSA_44, hint_bit_unpack(ML_DSA_44, y)) == y


def test_verification_finishes_and_refuses_one_hint_too_many():
    p = ML_DSA_87
    with Seam() as seam:
        sigma = bytes(p.signature_size - 1) + bytes([76])
        assert run_now(ml_dsa.verify(p, bytes(p.pk_size), b"", sigma)) is False
    assert "is 76, and must be from 0 to 75" in seam.trace.value("malformed")
