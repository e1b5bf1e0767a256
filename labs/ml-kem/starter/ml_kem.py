# ruff: noqa: F401
from cbd import sample_cbd
from compress import compress, decompress
from ntt import inverse_ntt, multiply_ntts, ntt
from parts import PRF, G, H, J, add, decode, encode, sample_ntt, subtract

Poly = list[int]
Parameters = list[int]  # k, eta1, eta2, du, dv = p

FIRST = 0  # variant: first


def expand_matrix(k: int, rho: bytes) -> list[list[Poly]]:
    """A_hat, as a list of rows."""
    raise NotImplementedError("write expand_matrix")


def pke_keygen(p: Parameters, d: bytes) -> tuple[bytes, bytes]:
    """FIPS 203, Algorithm 13: the public key and the secret key."""
    raise NotImplementedError("write pke_keygen")


def pke_encrypt(p: Parameters, ek: bytes, m: bytes, r: bytes) -> bytes:
    """Algorithm 14: the ciphertext of m, with noise from the seed r."""
    raise NotImplementedError("write pke_encrypt")


def pke_decrypt(p: Parameters, dk: bytes, c: bytes) -> bytes:
    """Algorithm 15: the message."""
    raise NotImplementedError("write pke_decrypt")


def keygen(p: Parameters, d: bytes, z: bytes) -> tuple[bytes, bytes]:
    """Algorithm 16: ek and dk."""
    raise NotImplementedError("write keygen")


def encaps(p: Parameters, ek: bytes, m: bytes) -> tuple[bytes, bytes]:
    """Algorithm 17: the shared key and its ciphertext."""
    raise NotImplementedError("write encaps")


def decaps(p: Parameters, dk: bytes, c: bytes) -> bytes:
    """Algorithm 18: the shared key, or an unrelated one if c was not made honestly."""
    raise NotImplementedError("write decaps")
