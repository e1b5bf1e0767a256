"""FIPS 204, section 5: ML-DSA and HashML-DSA, as an application calls them."""

import secrets

from pqlab.ml_dsa.internal import key_gen_internal, sign_internal, verify_internal
from pqlab.ml_dsa.messages import formatted
from pqlab.ml_dsa.parameters import Parameters


async def key_gen(p: Parameters) -> tuple[bytes, bytes]:
    """Algorithm 1."""
    return await key_gen_internal(p, secrets.token_bytes(32))


async def sign(
    p: Parameters,
    sk: bytes,
    M: bytes,
    ctx: bytes = b"",
    *,
    pre_hash: str | None = None,
    deterministic: bool = False,
    rnd: bytes | None = None,
) -> bytes:
    """Algorithms 2 and 4. It is hedged unless `deterministic`. Give rnd only to repeat a run."""
    if rnd is None:
        rnd = bytes(32) if deterministic else secrets.token_bytes(32)
    return await sign_internal(p, sk, await formatted(p, M, ctx, pre_hash), rnd)


async def verify(
    p: Parameters,
    pk: bytes,
    M: bytes,
    sigma: bytes,
    ctx: bytes = b"",
    *,
    pre_hash: str | None = None,
) -> bool:
    """Algorithms 3 and 5."""
    return await verify_internal(p, pk, await formatted(p, M, ctx, pre_hash), sigma)
