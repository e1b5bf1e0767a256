import hashlib

from pqlab import kernels
from pqlab.ml_kem.sampling import sample_matrix
from pqlab.ring import ML_KEM_RING as RING
from pqlab.seam import run_now


def answers(values: dict[str, int]) -> dict[str, float]:
    seed, k = bytes([values["fill"]] * 32), values["k"]
    hashed = hashlib.sha3_512(seed + b"\3").digest()
    rho, sigma = hashed[:32], hashed[32:]
    drawn = [hashlib.shake_256(sigma + bytes([values["first"] + N])).digest(128) for N in range(6)]
    noise = [RING.ntt(kernels.sample_cbd(2, data)) for data in drawn]
    ek = b""
    for row, t in zip(run_now(sample_matrix(3, rho)), noise[3:], strict=True):
        for a, s in zip(row, noise[:3], strict=True):
            t = RING.add(t, RING.multiply_ntts(a, s))
        ek += sum(value << 12 * i for i, value in enumerate(t)).to_bytes(384, "little")
    K = hashlib.sha3_512(seed + hashlib.sha3_256(ek + rho).digest()).digest()
    return {
        "own_key": K[0] + 256 * K[1],
        "wire_bytes": 384 * k + 32 + 32 * (k * values["du"] + values["dv"]),
    }
