from functools import reduce

from cbd import sample_cbd
from compress import compress, decompress
from ntt import inverse_ntt, multiply_ntts, ntt
from parts import PRF, G, H, J, add, decode, encode, sample_ntt, subtract

Poly = list[int]
Parameters = list[int]  # k, eta1, eta2, du, dv = p

FIRST = 0  # variant: first


def noise(eta: int, seed: bytes, first: int, count: int) -> list[Poly]:
    return [sample_cbd(eta, PRF(eta, seed, FIRST + first + i)) for i in range(count)]


def dot(a_hat: list[Poly], b_hat: list[Poly]) -> Poly:
    return reduce(add, map(multiply_ntts, a_hat, b_hat))


def shrink(polynomials: list[Poly], d: int) -> bytes:
    return encode([[compress(x, d) for x in f] for f in polynomials], d)


def grow(data: bytes, d: int) -> list[Poly]:
    return [[decompress(y, d) for y in f] for f in decode(data, d)]


def expand_matrix(k: int, rho: bytes) -> list[list[Poly]]:
    """A_hat, as a list of rows."""
    return [[sample_ntt(rho + bytes([j, i])) for j in range(k)] for i in range(k)]


def pke_keygen(p: Parameters, d: bytes) -> tuple[bytes, bytes]:
    """FIPS 203, Algorithm 13: the public key and the secret key."""
    k, eta1 = p[:2]
    rho, sigma = G(d + bytes([k]))
    A_hat = expand_matrix(k, rho)
    s_hat = [ntt(f) for f in noise(eta1, sigma, 0, k)]
    e_hat = [ntt(f) for f in noise(eta1, sigma, k, k)]
    t_hat = [add(dot(A_hat[i], s_hat), e_hat[i]) for i in range(k)]
    return encode(t_hat, 12) + rho, encode(s_hat, 12)


def pke_encrypt(p: Parameters, ek: bytes, m: bytes, r: bytes) -> bytes:
    """Algorithm 14: the ciphertext of m, with noise from the seed r."""
    k, eta1, eta2, du, dv = p
    t_hat, A_hat = decode(ek[:-32], 12), expand_matrix(k, ek[-32:])
    y_hat = [ntt(f) for f in noise(eta1, r, 0, k)]
    *e1, e2 = noise(eta2, r, k, k + 1)
    u = [add(inverse_ntt(dot([row[i] for row in A_hat], y_hat)), e1[i]) for i in range(k)]
    [mu] = grow(m, 1)
    v = add(add(inverse_ntt(dot(t_hat, y_hat)), e2), mu)
    return shrink(u, du) + shrink([v], dv)


def pke_decrypt(p: Parameters, dk: bytes, c: bytes) -> bytes:
    """Algorithm 15: the message."""
    k, _, _, du, dv = p
    u, [v] = grow(c[: 32 * du * k], du), grow(c[32 * du * k :], dv)
    w = subtract(v, inverse_ntt(dot(decode(dk, 12), [ntt(f) for f in u])))
    return shrink([w], 1)


def keygen(p: Parameters, d: bytes, z: bytes) -> tuple[bytes, bytes]:
    """Algorithm 16: ek and dk."""
    ek, dk_pke = pke_keygen(p, d)
    return ek, dk_pke + ek + H(ek) + z


def encaps(p: Parameters, ek: bytes, m: bytes) -> tuple[bytes, bytes]:
    """Algorithm 17: the shared key and its ciphertext."""
    K, r = G(m + H(ek))
    return K, pke_encrypt(p, ek, m, r)


def decaps(p: Parameters, dk: bytes, c: bytes) -> bytes:
    """Algorithm 18: the shared key, or an unrelated one if c was not made honestly."""
    k = p[0]
    dk_pke, ek, h, z = dk[: 384 * k], dk[384 * k : -64], dk[-64:-32], dk[-32:]
    m = pke_decrypt(p, dk_pke, c)
    K, r = G(m + h)
    c_again = pke_encrypt(p, ek, m, r)
    return K if c_again == c else J(z + c)
