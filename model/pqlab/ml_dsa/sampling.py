"""FIPS 204, sections 3.7 and 7.3: hashes, and polynomials from seeds."""

from pqlab.keccak import FUNCTIONS
from pqlab.ml_dsa.parameters import Parameters, n
from pqlab.polynomials import NttPoly, Poly
from pqlab.seam import algorithm, call, is_placed


@algorithm("H")
async def H(message: bytes, length: int) -> bytes:
    return bytes(await call("sponge", "SHAKE256", message, 0, length))


async def _block(function: str, seed: bytes, number: int) -> bytes:
    """Hardware squeezes a block at a time."""
    rate = FUNCTIONS[function].rate
    return bytes(await call("sponge", function, seed, number * rate, rate))


async def _reject(function: str, seed: bytes, kernel: str, *settings: int) -> list[int]:
    """Algorithms 30 and 31: as many blocks as it takes to keep 256 values."""
    a: list[int] = []
    blocks = 0
    while len(a) < n:
        a += await call(kernel, *settings, await _block(function, seed, blocks), n - len(a))
        blocks += 1
    return a


@algorithm("SampleInBall")
async def sample_in_ball(p: Parameters, c_tilde: bytes) -> Poly:
    """Algorithm 29. One block nearly always suffices."""
    data, blocks = await _block("SHAKE256", c_tilde, 0), 1
    while not (c := await call("dsa_sample_ball", p.tau, data)):
        data, blocks = data + await _block("SHAKE256", c_tilde, blocks), blocks + 1
    return Poly(c)


@algorithm("ExpandA")
async def expand_a(p: Parameters, rho: bytes) -> list[list[NttPoly]]:
    """Algorithm 32. The column's index comes before the row's."""
    if is_placed("expand_a"):
        return [[NttPoly(a) for a in row] for row in await call("expand_a", p.k, p.ell, rho)]
    A_hat = []
    for r in range(p.k):
        seeds = [rho + bytes([s, r]) for s in range(p.ell)]
        A_hat.append([NttPoly(await _reject("SHAKE128", s, "dsa_sample_uniform")) for s in seeds])
    return A_hat


@algorithm("ExpandS")
async def expand_s(p: Parameters, rho: bytes) -> tuple[list[Poly], list[Poly]]:
    """Algorithm 33."""
    seeds = [rho + r.to_bytes(2, "little") for r in range(p.ell + p.k)]
    s = [Poly(await _reject("SHAKE256", seed, "dsa_sample_bounded", p.eta)) for seed in seeds]
    return s[: p.ell], s[p.ell :]


@algorithm("ExpandMask")
async def expand_mask(p: Parameters, rho: bytes, kappa: int) -> list[Poly]:
    """Algorithm 34."""
    c = p.z_bits
    seeds = [rho + (kappa + r).to_bytes(2, "little") for r in range(p.ell)]
    return [Poly(await call("dsa_sample_mask", c, await H(seed, 32 * c))) for seed in seeds]
