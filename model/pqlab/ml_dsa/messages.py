"""FIPS 204, sections 5.2 to 5.4: the bytes M′ that are really signed."""

from pqlab.errors import InputError
from pqlab.ml_dsa.internal import ExternalMu
from pqlab.ml_dsa.parameters import Parameters
from pqlab.ml_dsa.sampling import H
from pqlab.seam import call

OID_PREFIX = bytes.fromhex("06 09 60 86 48 01 65 03 04 02")
"""2.16.840.1.101.3.4.2 in DER: NIST's hash functions."""

PRE_HASHES = {
    "SHA2-256": (1, 32),
    "SHA2-384": (2, 48),
    "SHA2-512": (3, 64),
    "SHA2-224": (4, 28),
    "SHA2-512/224": (5, 28),
    "SHA2-512/256": (6, 32),
    "SHA3-224": (7, 28),
    "SHA3-256": (8, 32),
    "SHA3-384": (9, 48),
    "SHA3-512": (10, 64),
    "SHAKE128": (11, 32),
    "SHAKE256": (12, 64),
}
"""Each function's last number in its object identifier, and the bytes of its digest."""


async def _identified_digest(function: str, M: bytes) -> bytes:
    if function not in PRE_HASHES:
        raise InputError(f"unknown pre-hash {function!r}: choose from {', '.join(PRE_HASHES)}")
    number, size = PRE_HASHES[function]
    is_sha2 = function.startswith("SHA2")
    digest = await (call("sha2", function, M) if is_sha2 else call("sponge", function, M, 0, size))
    return OID_PREFIX + bytes([number]) + bytes(digest)


async def formatted(p: Parameters, M: bytes, ctx: bytes, pre_hash: str | None) -> bytes:
    """Line 10 of Algorithm 2, or with a pre-hash, line 23 of Algorithm 4."""
    if p.round3 or isinstance(M, ExternalMu):  # Round 3 signs the bare message.
        if ctx or pre_hash:
            raise InputError(f"{p.name if p.round3 else 'μ'} takes no context and no pre-hash")
        return M
    if len(ctx) > 255:
        raise InputError(f"a context has at most 255 bytes, not {len(ctx)}")
    if pre_hash is None:
        return bytes([0, len(ctx)]) + ctx + M
    return bytes([1, len(ctx)]) + ctx + await _identified_digest(pre_hash, M)


async def external_mu(
    p: Parameters, pk: bytes, M: bytes, ctx: bytes = b"", pre_hash: str | None = None
) -> ExternalMu:
    """Line 6 of Algorithm 7, which needs no secret: the signer need never see the message."""
    return ExternalMu(await H(await H(pk, p.tr_size) + await formatted(p, M, ctx, pre_hash), 64))
