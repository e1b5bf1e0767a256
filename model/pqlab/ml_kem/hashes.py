"""FIPS 203, section 4.1: the five uses of Keccak."""

from pqlab.seam import algorithm, call


async def _hash(function: str, message: bytes, length: int, start: int = 0) -> bytes:
    return bytes(await call("sponge", function, message, start, length))


@algorithm("PRF")
async def PRF(eta: int, s: bytes, b: int) -> bytes:
    return await _hash("SHAKE256", s + bytes([b]), 64 * eta)


@algorithm("H")
async def H(s: bytes) -> bytes:
    return await _hash("SHA3-256", s, 32)


@algorithm("J")
async def J(s: bytes) -> bytes:
    return await _hash("SHAKE256", s, 32)


@algorithm("G")
async def G(c: bytes) -> tuple[bytes, bytes]:
    digest = await _hash("SHA3-512", c, 64)
    return digest[:32], digest[32:]


class XOF:
    """SHAKE128 as a stream, squeezed a block at a time as hardware does it."""

    BLOCK = 168

    def __init__(self, seed: bytes) -> None:
        self._seed = seed
        self._position = 0

    async def squeeze_block(self) -> bytes:
        start, self._position = self._position, self._position + self.BLOCK
        return await _hash("SHAKE128", self._seed, self.BLOCK, start)
