"""FIPS 204, section 6: key generation, signing and verification, given their randomness.

Each value is noted as soon as it is known, so the calls before a note are those that made it.
"""

from dataclasses import dataclass

from pqlab.errors import InputError, check_size
from pqlab.ml_dsa import encoding
from pqlab.ml_dsa.algebra import add, inverse_ntt, matrix_times, norm, ntt, scalar_times, subtract
from pqlab.ml_dsa.parameters import Parameters, d, q
from pqlab.ml_dsa.rounding import decompose, make_hint, power2round, use_hint
from pqlab.ml_dsa.sampling import H, expand_a, expand_mask, expand_s, sample_in_ball
from pqlab.polynomials import NttPoly, Poly
from pqlab.seam import algorithm, note

MAX_ATTEMPTS = 821
"""Appendix C, with NIST's errata: a sound key needs more with a probability below 2^-256."""


class ExternalMu(bytes):
    """The 64 bytes μ, worked out elsewhere. Sign or verify it in place of the message."""


@dataclass(frozen=True)
class Bound:
    """A size that must stay below a limit."""

    of: str
    size: int
    limit: int


def _hold(*bounds: Bound) -> bool:
    for bound in bounds:
        note(bound=bound)
    return all(bound.size < bound.limit for bound in bounds)


async def _mu_of(tr: bytes, M_prime: bytes) -> bytes:
    if isinstance(M_prime, ExternalMu):
        check_size("μ", M_prime, 64)
        return bytes(M_prime)
    return await H(tr + M_prime, 64)


@algorithm("ML-DSA.KeyGen")
async def key_gen_internal(p: Parameters, xi: bytes) -> tuple[bytes, bytes]:
    """Algorithm 6: the keys pk and sk."""
    check_size("the seed ξ", xi, 32)
    note(xi=xi)
    seeds = await H(xi if p.round3 else xi + bytes([p.k, p.ell]), 128)  # Round 3: no k and ℓ.
    rho, rho_prime, K = seeds[:32], seeds[32:96], seeds[96:]
    note(rho=rho, rho_prime=rho_prime, K=K)
    A_hat = await expand_a(p, rho)
    note(A_hat=A_hat)
    s1, s2 = await expand_s(p, rho_prime)
    note(s1=s1, s2=s2)
    t = await add(await inverse_ntt(await matrix_times(A_hat, await ntt(s1))), s2)
    note(t=t)
    t1, t0 = await power2round(t)
    note(t1=t1, t0=t0)
    pk = encoding.pk_encode(rho, t1)
    note(pk=pk)
    tr = await H(pk, p.tr_size)
    note(tr=tr)
    sk = encoding.sk_encode(p, rho, K, tr, s1, s2, t0)
    note(sk=sk)
    return pk, sk


@dataclass(frozen=True)
class _Signer:
    """What all the attempts at one signature share."""

    p: Parameters
    A_hat: list[list[NttPoly]]
    s1_hat: list[NttPoly]
    s2_hat: list[NttPoly]
    t0_hat: list[NttPoly]
    mu: bytes
    rho_2prime: bytes

    @algorithm("Attempt")
    async def attempt(self, kappa: int) -> bytes | None:
        """Lines 11 to 30 of Algorithm 7: a signature, or nothing if it broke a bound."""
        p = self.p
        y = await expand_mask(p, self.rho_2prime, kappa)
        note(y=y)
        w = await inverse_ntt(await matrix_times(self.A_hat, await ntt(y)))
        note(w=w)
        w1, _ = await decompose(p, w)
        note(w1=w1)
        c_tilde = await H(self.mu + encoding.w1_encode(p, w1), p.c_tilde_size)
        note(c_tilde=c_tilde)
        c = await sample_in_ball(p, c_tilde)
        note(c=c)
        [c_hat] = await ntt([c])
        cs1 = await inverse_ntt(await scalar_times(c_hat, self.s1_hat))
        note(cs1=cs1)
        cs2 = await inverse_ntt(await scalar_times(c_hat, self.s2_hat))
        note(cs2=cs2)
        z = await add(y, cs1)
        note(z=z)
        r = await subtract(w, cs2)
        _, r0 = await decompose(p, r)
        note(r0=r0)
        if not _hold(
            Bound("z", norm(z), p.gamma1 - p.beta), Bound("r0", norm(r0), p.gamma2 - p.beta)
        ):
            return None
        ct0 = await inverse_ntt(await scalar_times(c_hat, self.t0_hat))
        note(ct0=ct0)
        h = await make_hint(p, [[-a % q for a in f] for f in ct0], await add(r, ct0))
        note(h=h)
        if not _hold(Bound("ct0", norm(ct0), p.gamma2), Bound("h", sum(map(sum, h)), p.omega + 1)):
            return None
        return encoding.sig_encode(p, c_tilde, z, h)


@algorithm("ML-DSA.Sign")
async def sign_internal(p: Parameters, sk: bytes, M_prime: bytes, rnd: bytes) -> bytes:
    """Algorithm 7."""
    check_size("rnd", rnd, 32)
    rho, K, tr, s1, s2, t0 = encoding.sk_decode(p, sk)
    s1_hat = await ntt(s1)
    note(s1_hat=s1_hat)
    s2_hat = await ntt(s2)
    note(s2_hat=s2_hat)
    t0_hat = await ntt(t0)
    note(t0_hat=t0_hat)
    A_hat = await expand_a(p, rho)
    note(A_hat=A_hat)
    mu = await _mu_of(tr, M_prime)
    note(mu=mu)
    rho_2prime = await H(K + mu if p.round3 else K + rnd + mu, 64)  # Round 3 has no rnd.
    note(rho_2prime=rho_2prime)
    signer = _Signer(p, A_hat, s1_hat, s2_hat, t0_hat, mu, rho_2prime)
    for kappa in range(0, MAX_ATTEMPTS * p.ell, p.ell):
        if sigma := await signer.attempt(kappa):
            note(sigma=sigma)
            return sigma
    raise InputError(f"all {MAX_ATTEMPTS} attempts were rejected: the private key is not sound")


@algorithm("ML-DSA.Verify")
async def verify_internal(p: Parameters, pk: bytes, M_prime: bytes, sigma: bytes) -> bool:
    """Algorithm 8. A key or signature that cannot be decoded is invalid, and not an error."""
    try:
        rho, t1 = encoding.pk_decode(p, pk)
        c_tilde, z, h = encoding.sig_decode(p, sigma)
    except InputError as error:
        note(malformed=str(error))
        return False
    note(t1=t1, c_tilde=c_tilde, z=z, h=h)
    A_hat = await expand_a(p, rho)
    note(A_hat=A_hat)
    tr = await H(pk, p.tr_size)
    note(tr=tr)
    mu = await _mu_of(tr, M_prime)
    note(mu=mu)
    c = await sample_in_ball(p, c_tilde)
    note(c=c)
    [c_hat] = await ntt([c])
    ct1_hat = await scalar_times(c_hat, await ntt([Poly(a << d for a in f) for f in t1]))
    w_approx = await inverse_ntt(await subtract(await matrix_times(A_hat, await ntt(z)), ct1_hat))
    note(w_approx=w_approx)
    w1_prime = await use_hint(p, h, w_approx)
    note(w1_prime=w1_prime)
    c_tilde_prime = await H(mu + encoding.w1_encode(p, w1_prime), p.c_tilde_size)
    note(c_tilde_prime=c_tilde_prime)
    return _hold(Bound("z", norm(z), p.gamma1 - p.beta)) and c_tilde == c_tilde_prime
