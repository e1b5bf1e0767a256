"""FIPS 203, section 8: Table 2's parameter sets, and Table 3's sizes in bytes."""

from dataclasses import dataclass, replace

from pqlab.ring import ML_KEM_RING

n = ML_KEM_RING.n
q = ML_KEM_RING.q


@dataclass(frozen=True)
class Parameters:
    name: str
    k: int
    eta1: int
    eta2: int
    du: int
    dv: int
    round3: bool = False
    """Kyber as it was in the third round of NIST's contest."""

    @property
    def a_name(self) -> str:
        return f"a {self.name}" if self.round3 else f"an {self.name}"

    @property
    def ek_size(self) -> int:
        return 384 * self.k + 32

    @property
    def dk_size(self) -> int:
        return 768 * self.k + 96

    @property
    def ciphertext_size(self) -> int:
        return 32 * (self.du * self.k + self.dv)


ML_KEM_512 = Parameters("ML-KEM-512", k=2, eta1=3, eta2=2, du=10, dv=4)
ML_KEM_768 = Parameters("ML-KEM-768", k=3, eta1=2, eta2=2, du=10, dv=4)
ML_KEM_1024 = Parameters("ML-KEM-1024", k=4, eta1=2, eta2=2, du=11, dv=5)

PARAMETER_SETS = {p.name: p for p in (ML_KEM_512, ML_KEM_768, ML_KEM_1024)}

ROUND3_SETS = {
    f"Kyber{256 * p.k}": replace(p, name=f"Kyber{256 * p.k}", round3=True)
    for p in PARAMETER_SETS.values()
}
