"""FIPS 203, section 5: K-PKE, the public-key encryption inside ML-KEM.

Each value is noted as soon as it is known, so the calls before a note are those that made it.
"""

from pqlab.ml_kem.algebra import NttPoly, transpose
from pqlab.ml_kem.arithmetic import current_arithmetic
from pqlab.ml_kem.encoding import byte_decode, byte_encode, compress, decompress
from pqlab.ml_kem.hashes import PRF, G
from pqlab.ml_kem.parameters import Parameters
from pqlab.ml_kem.sampling import sample_matrix, sample_poly_cbd
from pqlab.seam import algorithm, note


@algorithm("K-PKE.KeyGen")
async def key_gen(p: Parameters, d: bytes) -> tuple[bytes, bytes]:
    """Algorithm 13."""
    k, arithmetic = p.k, current_arithmetic()
    rho, sigma = await G(d if p.round3 else d + bytes([k]))  # Round 3 leaves k out.
    note(rho=rho, sigma=sigma)
    A_hat = await sample_matrix(k, rho)
    note(A_hat=A_hat)
    s = [await sample_poly_cbd(p.eta1, await PRF(p.eta1, sigma, N)) for N in range(k)]
    note(s=s)
    e = [await sample_poly_cbd(p.eta1, await PRF(p.eta1, sigma, N)) for N in range(k, 2 * k)]
    note(e=e)
    s_hat = await arithmetic.ntt(s)
    note(s_hat=s_hat)
    e_hat = await arithmetic.ntt(e)
    note(e_hat=e_hat)
    t_hat = await arithmetic.product_plus(A_hat, s_hat, e_hat)
    note(t_hat=t_hat)
    ek_PKE = byte_encode(12, *t_hat) + rho
    dk_PKE = byte_encode(12, *s_hat)
    note(ek_PKE=ek_PKE, dk_PKE=dk_PKE)
    return ek_PKE, dk_PKE


@algorithm("K-PKE.Encrypt")
async def encrypt(p: Parameters, ek_PKE: bytes, m: bytes, r: bytes) -> bytes:
    """Algorithm 14."""
    k, arithmetic = p.k, current_arithmetic()
    t_hat = [NttPoly(F) for F in byte_decode(12, ek_PKE[: 384 * k])]
    rho = ek_PKE[384 * k :]
    note(t_hat=t_hat, rho=rho)
    A_hat = await sample_matrix(k, rho)
    note(A_hat=A_hat)
    y = [await sample_poly_cbd(p.eta1, await PRF(p.eta1, r, N)) for N in range(k)]
    note(y=y)
    e1 = [await sample_poly_cbd(p.eta2, await PRF(p.eta2, r, N)) for N in range(k, 2 * k)]
    note(e1=e1)
    e2 = await sample_poly_cbd(p.eta2, await PRF(p.eta2, r, 2 * k))
    note(e2=e2)
    y_hat = await arithmetic.ntt(y)
    note(y_hat=y_hat)
    u = await arithmetic.inverted_product_plus(transpose(A_hat), y_hat, e1)
    note(u=u)
    mu = await decompress(1, *byte_decode(1, m))
    note(mu=mu)
    [v] = await arithmetic.inverted_product_plus([t_hat], y_hat, [e2], [mu])
    note(v=v)
    c1 = byte_encode(p.du, *[await compress(p.du, f) for f in u])
    note(c1=c1)
    c2 = byte_encode(p.dv, await compress(p.dv, v))
    note(c2=c2)
    return c1 + c2


@algorithm("K-PKE.Decrypt")
async def decrypt(p: Parameters, dk_PKE: bytes, c: bytes) -> bytes:
    """Algorithm 15."""
    arithmetic = current_arithmetic()
    c1, c2 = c[: 32 * p.du * p.k], c[32 * p.du * p.k :]
    u_prime = [await decompress(p.du, F) for F in byte_decode(p.du, c1)]
    note(u_prime=u_prime)
    v_prime = await decompress(p.dv, *byte_decode(p.dv, c2))
    note(v_prime=v_prime)
    s_hat = [NttPoly(F) for F in byte_decode(12, dk_PKE)]
    note(s_hat=s_hat)
    w = await arithmetic.less_inverted_dot(v_prime, s_hat, await arithmetic.ntt(u_prime))
    note(w=w)
    m = byte_encode(1, await compress(1, w))
    note(m=m)
    return m
