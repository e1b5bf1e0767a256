import hashlib
import random

import pytest

from pqlab.keccak import FUNCTIONS, Sponge
from pqlab.kernels import SpongeKernel


@pytest.mark.parametrize("name", FUNCTIONS)
def test_agrees_with_hashlib_at_every_block_edge(name):
    rate = FUNCTIONS[name].rate
    rng = random.Random(name)
    for size in (0, 1, rate - 2, rate - 1, rate, rate + 1, 2 * rate - 1, 2 * rate):
        message = rng.randbytes(size)
        peer = hashlib.new(name.lower().replace("-", "_").replace("shake", "shake_"), message)
        expected = peer.digest() if peer.digest_size else peer.digest(3 * rate + 1)
        assert Sponge(name, message).squeeze(len(expected)) == expected


@pytest.mark.parametrize(("size", "begins"), [(135, "7d080d7ba978a75c"), (136, "e772c9cf9eb9c991")])
def test_padding_marks_share_a_byte_or_fill_a_block(size, begins):
    assert Sponge("SHA3-256", bytes(size)).squeeze(8).hex() == begins


def test_the_kernel_gives_any_slice_in_any_order():
    rng = random.Random(1)
    kernel, end = SpongeKernel(), 0
    for _ in range(40):
        message = rng.choice([b"a", b"a", b"b"])
        start, length = rng.choice([end, rng.randrange(400)]), rng.randrange(200)
        end = start + length
        assert (
            kernel("SHAKE128", message, start, length)
            == (hashlib.shake_128(message).digest(end)[start:])
        )


def test_an_unknown_function_is_named():
    with pytest.raises(ValueError, match="MD5"):
        Sponge("MD5", b"")
