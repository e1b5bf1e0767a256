"""FIPS 204, section 4: Table 1's parameter sets, and Table 2's sizes in bytes.

Dilithium 3.1 differs only where a comment in this package says "Round 3".
"""

from dataclasses import dataclass, replace

from pqlab.dsa_kernels import D
from pqlab.ring import ML_DSA_RING

n = ML_DSA_RING.n
q = ML_DSA_RING.q
d = D


@dataclass(frozen=True)
class Parameters:
    name: str
    k: int
    ell: int
    eta: int
    tau: int
    lambda_: int
    gamma1: int
    gamma2: int
    omega: int
    round3: bool = False
    """Dilithium 3.1, from the third round of NIST's contest."""

    @property
    def beta(self) -> int:
        return self.tau * self.eta

    @property
    def tr_size(self) -> int:
        return 32 if self.round3 else 64  # Round 3 has a shorter hash of the public key.

    @property
    def c_tilde_size(self) -> int:
        return 32 if self.round3 else self.lambda_ // 4  # Round 3 has one size for all levels.

    @property
    def s_bits(self) -> int:
        return (2 * self.eta).bit_length()

    @property
    def z_bits(self) -> int:
        return self.gamma1.bit_length()

    @property
    def pk_size(self) -> int:
        return 32 + 32 * self.k * (q.bit_length() - d)

    @property
    def sk_size(self) -> int:
        return 64 + self.tr_size + 32 * ((self.k + self.ell) * self.s_bits + d * self.k)

    @property
    def signature_size(self) -> int:
        return self.c_tilde_size + 32 * self.ell * self.z_bits + self.omega + self.k


ML_DSA_44 = Parameters(
    "ML-DSA-44", k=4, ell=4, eta=2, tau=39, lambda_=128, gamma1=2**17, gamma2=q // 88, omega=80
)
ML_DSA_65 = Parameters(
    "ML-DSA-65", k=6, ell=5, eta=4, tau=49, lambda_=192, gamma1=2**19, gamma2=q // 32, omega=55
)
ML_DSA_87 = Parameters(
    "ML-DSA-87", k=8, ell=7, eta=2, tau=60, lambda_=256, gamma1=2**19, gamma2=q // 32, omega=75
)

PARAMETER_SETS = {p.name: p for p in (ML_DSA_44, ML_DSA_65, ML_DSA_87)}

ROUND3_SETS = {
    f"Dilithium{level}": replace(p, name=f"Dilithium{level}", round3=True)
    for level, p in zip((2, 3, 5), PARAMETER_SETS.values(), strict=True)
}
