"""FIPS 203, sections 6 and 7: ML-KEM, with its input checks and implicit rejection.

Round-3 Kyber differs only where a comment here or in k_pke.py says "Round 3".
"""

import secrets

from pqlab.errors import InputError as InputError
from pqlab.errors import check_size
from pqlab.ml_kem import k_pke
from pqlab.ml_kem.encoding import byte_decode, byte_encode
from pqlab.ml_kem.hashes import G, H, J
from pqlab.ml_kem.parameters import Parameters
from pqlab.seam import algorithm, note


def _split_dk(p: Parameters, dk: bytes) -> tuple[bytes, bytes, bytes, bytes]:
    """dk_PKE, ek_PKE, h and z."""
    return dk[: 384 * p.k], dk[384 * p.k : -64], dk[-64:-32], dk[-32:]


def check_encapsulation_key(p: Parameters, ek: bytes) -> None:
    """Section 7.2: the type check and the modulus check."""
    check_size(f"{p.a_name} encapsulation key", ek, p.ek_size)
    if p.round3:  # Round 3 has no modulus check.
        return
    packed = ek[: 384 * p.k]
    if byte_encode(12, *byte_decode(12, packed)) != packed:
        raise InputError("the encapsulation key holds a coefficient of 3329 or more")


@algorithm("Key check")
async def check_decapsulation_key(p: Parameters, dk: bytes) -> None:
    """Section 7.3: the type check and the hash check."""
    check_size(f"{p.a_name} decapsulation key", dk, p.dk_size)
    if p.round3:  # Round 3 has no hash check.
        return
    _, ek, h, _ = _split_dk(p, dk)
    test = await H(ek)
    note(test=test)
    if test != h:
        raise InputError("the hash in the decapsulation key is not that of its encapsulation key")


@algorithm("ML-KEM.KeyGen")
async def key_gen_internal(p: Parameters, d: bytes, z: bytes) -> tuple[bytes, bytes]:
    """Algorithm 16: the keys ek and dk."""
    check_size("the seed d", d, 32)
    check_size("the seed z", z, 32)
    note(d=d, z=z)
    ek, dk_PKE = await k_pke.key_gen(p, d)
    note(ek=ek)
    dk = dk_PKE + ek + await H(ek) + z
    note(dk=dk)
    return ek, dk


@algorithm("ML-KEM.Encaps")
async def encaps_internal(p: Parameters, ek: bytes, m: bytes) -> tuple[bytes, bytes]:
    """Algorithm 17: the shared key K and its ciphertext c."""
    check_size("the message m", m, 32)
    if p.round3:  # Round 3 does not trust the random generator, and hashes its output.
        m = await H(m)
    note(m=m)
    K, r = await G(m + await H(ek))
    note(K=K, r=r)
    c = await k_pke.encrypt(p, ek, m, r)
    note(c=c)
    if p.round3:  # Round 3 hashes the ciphertext into the key.
        K = await J(K + await H(c))
    return K, c


@algorithm("ML-KEM.Decaps")
async def decaps_internal(p: Parameters, dk: bytes, c: bytes) -> bytes:
    """Algorithm 18. A ciphertext that was tampered with gives an unrelated key, not an error."""
    dk_PKE, ek_PKE, h, z = _split_dk(p, dk)
    m_prime = await k_pke.decrypt(p, dk_PKE, c)
    K_prime, r_prime = await G(m_prime + h)
    note(K_prime=K_prime, r_prime=r_prime)
    K_bar = z if p.round3 else await J(z + c)  # Round 3 hashes after it has chosen.
    note(K_bar=K_bar)
    c_prime = await k_pke.encrypt(p, ek_PKE, m_prime, r_prime)
    note(c_prime=c_prime)
    K = K_prime if c == c_prime else K_bar
    if p.round3:
        K = await J(K + await H(c))
    note(K=K)
    return K


async def key_gen(p: Parameters) -> tuple[bytes, bytes]:
    """Algorithm 19."""
    return await key_gen_internal(p, secrets.token_bytes(32), secrets.token_bytes(32))


async def encaps(p: Parameters, ek: bytes, m: bytes | None = None) -> tuple[bytes, bytes]:
    """Algorithm 20, after the key's checks. Give m only to repeat a run."""
    check_encapsulation_key(p, ek)
    return await encaps_internal(p, ek, secrets.token_bytes(32) if m is None else m)


async def decaps(p: Parameters, dk: bytes, c: bytes) -> bytes:
    """Algorithm 21, after the checks of the ciphertext and the key."""
    check_size(f"{p.a_name} ciphertext", c, p.ciphertext_size)
    await check_decapsulation_key(p, dk)
    return await decaps_internal(p, dk, c)
