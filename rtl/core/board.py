"""All three operations of each standard, on fresh inputs. docs/core.md has the packets' format."""

import random
from collections.abc import Sequence

from pqlab import ml_dsa, ml_kem
from pqlab.seam import run_now
from pqlab_board import Batch

KEM, DSA = 0, 12


def words_of(data: bytes) -> list[int]:
    return [int.from_bytes(data[at : at + 8], "little") for at in range(0, len(data), 8)]


def batch(
    name: str, command: int, fields: Sequence[bytes], answers: Sequence[bytes], message: bytes = b""
) -> Batch:
    packet = [command]
    for field in fields:
        packet += [len(field), *words_of(field)]
    if message:
        tail = len(message) % 8
        packet += words_of(message + bytes(7 - tail) + bytes([tail]))
    reply = [0, *(word for answer in answers for word in words_of(answer))]
    return Batch(name, {"in_data_i": packet}, {"out_data_o": reply})


def batches(_: int) -> list[Batch]:
    kem, dsa = ml_kem.PARAMETER_SETS["ML-KEM-512"], ml_dsa.PARAMETER_SETS["ML-DSA-44"]
    d, z, m, xi, rnd = (random.randbytes(32) for _ in range(5))
    message = bytes(2) + random.randbytes(32)
    ek, dk = run_now(ml_kem.key_gen_internal(kem, d, z))
    K, c = run_now(ml_kem.encaps(kem, ek, m))
    pk, sk = run_now(ml_dsa.key_gen_internal(dsa, xi))
    sigma = run_now(ml_dsa.sign_internal(dsa, sk, message, rnd))
    return [
        batch("ML-KEM-512 key generation", KEM, [d, z], [ek, dk]),
        batch("ML-KEM-512 encapsulation", KEM + 1, [ek, m], [K, c]),
        batch("ML-KEM-512 decapsulation", KEM + 2, [dk, c], [K]),
        batch("ML-DSA-44 key generation", DSA, [xi], [pk, sk]),
        batch("ML-DSA-44 signing", DSA + 1, [sk, rnd], [sigma], message),
        batch("ML-DSA-44 verification", DSA + 2, [pk, sigma], [], message),
    ]
