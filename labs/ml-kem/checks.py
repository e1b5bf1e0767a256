import hashlib
from collections.abc import Callable, Coroutine, Iterable, Sequence
from dataclasses import replace
from itertools import product
from random import Random
from typing import Any

from pqlab.ml_kem import ML_KEM_512, ML_KEM_768, ML_KEM_1024, Parameters, k_pke, kem
from pqlab.ml_kem.sampling import sample_matrix
from pqlab.seam import Answer, Backend, Seam, run_now
from pqlab.trace import Step, Value
from pqlab_checks import CheckFailed, Student, show_argument, show_value

FILL = 7  # variant: fill
K = 5  # variant: k
DU = 11  # variant: du
DV = 6  # variant: dv
FIRST = 0  # variant: first
SETS = (ML_KEM_768, ML_KEM_512, ML_KEM_1024)

Algorithm = Callable[..., Coroutine[Any, Any, Any]]
Edit = Callable[[str, bytes], bytes]
Wrong = tuple[Callable[[], object], str]
"""What a known mistake returns, worked out only if it is needed, and its explanation."""


class Hashes:
    """The model's sponge by hashlib, for speed. `edit` plants a mistake in what is hashed."""

    name = "hashlib"

    def __init__(self, edit: Edit | None) -> None:
        self.edit = edit

    async def run(self, kernel: str, arguments: tuple[Any, ...]) -> Answer:
        function, message, start, length = arguments
        message = self.edit(function, message) if self.edit else message
        message = recounting(lambda N: FIRST + N)(function, message)
        if function.startswith("SHA3"):
            return Answer(
                (hashlib.sha3_256 if length == 32 else hashlib.sha3_512)(message).digest()
            )
        shake = hashlib.shake_128 if function == "SHAKE128" else hashlib.shake_256
        return Answer(shake(message).digest(start + length)[start:])


class Skipped:
    """In place of a kernel that was forgotten."""

    name = "skipped"

    async def run(self, kernel: str, arguments: tuple[Any, ...]) -> Answer:
        return Answer(arguments[-1])


def seam(edit: Edit | None = None, skip: str = "") -> Seam:
    skipped: dict[str, Backend] = {skip: Skipped()} if skip else {}
    return Seam({"sponge": Hashes(edit), **skipped}, only_arguments_of=())


def model(
    algorithm: Algorithm, *arguments: object, edit: Edit | None = None, skip: str = ""
) -> Any:
    with seam(edit, skip):
        result = run_now(algorithm(*arguments))
    return list(result) if isinstance(result, tuple) else result


def transposing(function: str, message: bytes) -> bytes:
    return message[:32] + message[:31:-1] if function == "SHAKE128" else message


def without_k(function: str, message: bytes) -> bytes:
    return message[:32] if function == "SHA3-512" else message


def recounting(counter: Callable[[int], int]) -> Edit:
    return lambda function, message: (
        message[:32] + bytes([counter(message[32]) % 256])
        if function == "SHAKE256" and len(message) == 33
        else message
    )


def counter_mistakes(algorithm: Algorithm, p: Parameters, *arguments: bytes) -> list[Wrong]:
    why = "The counter N is used again, so some noise is repeated. It runs on across all vectors."
    return [
        (lambda: model(algorithm, p, *arguments, edit=recounting(lambda N: N % p.k)), why),
        (lambda: model(algorithm, p, *arguments, edit=recounting(lambda _: 0)), why),
        (
            lambda: model(algorithm, p, *arguments, edit=recounting(lambda N: N - FIRST)),
            f"The counter of PRF starts at 0. Yours starts at {FIRST}.",
        ),
    ]


def listed(p: Parameters) -> list[int]:
    return [p.k, p.eta1, p.eta2, p.du, p.dv]


def brief(name: str, value: Any) -> str:
    if isinstance(value, bytes):
        return f"{name}.hex() {value[:4].hex()}…"
    if isinstance(value[0], int):
        return f"{name} [{', '.join(map(str, value[:4]))}, …]"
    # A vector's last entry, where a wrong counter shows. In a matrix, one off the diagonal.
    at = 0 if "[" in name else len(value) - 1
    return brief(f"{name}[{at}]", value[at])


def difference(
    expected: bytes | list[bytes], got: Any, fields: Sequence[tuple[str, int]]
) -> dict[str, str]:
    """Which of the named fields is the first to be wrong."""
    wanted, given = ([expected], [got]) if isinstance(expected, bytes) else (expected, got)
    if not isinstance(given, list) or [type(each) for each in given] != [bytes] * len(wanted):
        shape = "bytes" if len(wanted) == 1 else "a pair, both of type bytes"
        return {"problem": f"The result must be {shape}.", "got": show_value(got)}
    lengths = [" and ".join(str(len(each)) for each in side) for side in (wanted, given)]
    if lengths[0] != lengths[1]:
        return {"problem": f"The result must have {lengths[0]} bytes, and has {lengths[1]}."}
    ours, theirs = b"".join(wanted), b"".join(given)
    first = at = next(i for i in range(len(ours)) if ours[i] != theirs[i])
    for name, size in fields:
        if at < size:
            return {
                "problem": f"The first wrong byte is byte {at} of {name}.",
                "expected": f"{ours[first : first + 12].hex()}…",
                "got": f"{theirs[first : first + 12].hex()}…",
            }
        at -= size
    raise ValueError("the fields do not cover the result")


class Case:
    """Seeds for one parameter set, and Python with which a student can make the same inputs."""

    def __init__(self, student: Student, p: Parameters, rng: Random) -> None:
        self.student, self.p = student, p
        self.d, self.z, self.m, self.r = (rng.randbytes(32) for _ in range(4))
        self.ek_fields = [*((f"t_hat[{i}] in ek", 384) for i in range(p.k)), ("rho in ek", 32)]
        self.s_fields = [(f"s_hat[{i}] in dk", 384) for i in range(p.k)]
        self.c_fields = [*((f"u[{i}] in c", 32 * p.du) for i in range(p.k)), ("v in c", 32 * p.dv)]

    def script(self, seeds: str, steps: str) -> str:
        lines = [f"{name} = {show_argument(getattr(self, name))}" for name in seeds]
        return "; ".join([f"p = {listed(self.p)}", *lines, steps])

    async def expect(
        self,
        function: str,
        algorithm: Algorithm,
        arguments: Sequence[bytes],
        call: str,
        fields: Sequence[tuple[str, int]],
        mistakes: Iterable[Wrong] = (),
        known: bytes | None = None,
    ) -> None:
        """With `known`, the model is run only to explain a result that differs from that."""
        try:
            [got] = await self.student.results(function, [(listed(self.p), *arguments)])
        except CheckFailed as failed:
            if "call" in failed.report:
                failed.report["call"] = call
            raise
        if known and got == known:
            self.student.require(True, "")
            return
        with seam() as run:
            result = run_now(algorithm(self.p, *arguments))
        expected = list(result) if isinstance(result, tuple) else result
        if got == expected:
            self.student.require(True, "")
            return
        events = next(each for each in run.trace.events if isinstance(each, Step)).events
        values = [brief(each.name, each.value) for each in events if isinstance(each, Value)]
        self.student.require(
            False,
            call=call,
            cause=next((why for wrong, why in mistakes if wrong() == got), None),
            where=f"Compare your values with ours, in order: {'; '.join(values)}",
            **difference(expected, got, fields),
        )


async def matrix(student: Student, rng: Random) -> None:
    for k in (2, 3, 4):
        rho = rng.randbytes(32)
        [got] = await student.results("expand_matrix", [(k, rho)])
        expected = [[list(f) for f in row] for row in model(sample_matrix, k, rho)]
        call = f"expand_matrix({k}, {show_argument(rho)})"
        rows = got if isinstance(got, list) else []
        is_square = [isinstance(row, list) and len(row) for row in rows] == [k] * k
        student.require(is_square, f"The result must be {k} rows of {k} polynomials.", call=call)
        is_transposed = got == [list(column) for column in zip(*expected, strict=True)]
        why = "The matrix is transposed. The column's byte j comes before the row's byte i."
        for i, j in product(range(k), repeat=2):
            student.require(
                got[i][j] == expected[i][j],
                f"A_hat[{i}][{j}] is wrong.",
                call=call,
                expected=show_value(expected[i][j]),
                got=show_value(got[i][j]),
                cause=why if is_transposed else None,
            )


async def check_pke_keygen(case: Case) -> None:
    p, d = case.p, case.d
    mistakes = [
        (
            lambda: model(k_pke.key_gen, p, d, edit=without_k),
            "G gets d alone, as in round-3 Kyber. FIPS 203 adds the byte k.",
        ),
        (
            lambda: model(k_pke.key_gen, p, d, edit=transposing),
            "The matrix is transposed. Key generation uses the rows of expand_matrix.",
        ),
        (lambda: model(k_pke.key_gen, p, d, skip="ntt"), "s and e are not transformed."),
        *counter_mistakes(k_pke.key_gen, p, d),
    ]
    call, fields = case.script("d", "pke_keygen(p, d)"), case.ek_fields + case.s_fields
    await case.expect("pke_keygen", k_pke.key_gen, [d], call, fields, mistakes)


async def pke_keys(student: Student, rng: Random) -> None:
    for p in SETS:
        await check_pke_keygen(Case(student, p, rng))


async def check_pke_encrypt(case: Case) -> None:
    p = case.p
    arguments = model(k_pke.key_gen, p, case.d)[0], case.m, case.r
    mistakes = [
        (
            lambda: model(k_pke.encrypt, p, *arguments, edit=transposing),
            "u is made from the rows of the matrix. Encryption needs its columns.",
        ),
        (
            lambda: model(k_pke.encrypt, replace(p, eta2=p.eta1), *arguments),
            "e1 and e2 are drawn with eta1. Only y is: they take eta2.",
        ),
        (
            lambda: model(k_pke.encrypt, replace(p, eta1=p.eta2), *arguments),
            "y is drawn with eta2. It takes eta1.",
        ),
        (
            lambda: model(k_pke.encrypt, p, *arguments, skip="decompress"),
            "The message's bits are added as 0 and 1. Decompress them, to 0 and 1665.",
        ),
        (
            lambda: model(k_pke.encrypt, p, *arguments, skip="inverse_ntt"),
            "Noise is added to products that are still transformed. Invert them first.",
        ),
        *counter_mistakes(k_pke.encrypt, p, *arguments),
    ]
    call = case.script("dmr", "ek, dk = pke_keygen(p, d); pke_encrypt(p, ek, m, r)")
    await case.expect("pke_encrypt", k_pke.encrypt, arguments, call, case.c_fields, mistakes)


async def encrypts(student: Student, rng: Random) -> None:
    for p in (ML_KEM_768, ML_KEM_1024):
        await check_pke_encrypt(Case(student, p, rng))


async def encrypts_512(student: Student, rng: Random) -> None:
    await check_pke_encrypt(Case(student, ML_KEM_512, rng))


async def check_pke_decrypt(case: Case) -> None:
    p = case.p
    ek, dk = model(k_pke.key_gen, p, case.d)
    c = model(k_pke.encrypt, p, ek, case.m, case.r)
    mistakes = [
        (lambda: model(k_pke.decrypt, p, dk, c, skip="ntt"), "u is not transformed."),
        (
            lambda: model(k_pke.decrypt, p, dk, c, skip="decompress"),
            "u and v are decoded, but not decompressed.",
        ),
    ]
    steps = "ek, dk = pke_keygen(p, d); pke_decrypt(p, dk, pke_encrypt(p, ek, m, r))"
    call = case.script("dmr", steps)
    await case.expect("pke_decrypt", k_pke.decrypt, [dk, c], call, [("m", 32)], mistakes)


async def decrypts(student: Student, rng: Random) -> None:
    for p in SETS:
        await check_pke_decrypt(Case(student, p, rng))


async def check_keygen(case: Case) -> None:
    rest = [("the copy of ek in dk", case.p.ek_size), ("H(ek) in dk", 32), ("z in dk", 32)]
    call, fields = case.script("dz", "keygen(p, d, z)"), case.ek_fields + case.s_fields + rest
    await case.expect("keygen", kem.key_gen_internal, [case.d, case.z], call, fields)


async def kem_keys(student: Student, rng: Random) -> None:
    for p in SETS:
        await check_keygen(Case(student, p, rng))


async def check_encaps(case: Case) -> None:
    arguments = model(k_pke.key_gen, case.p, case.d)[0], case.m
    mistakes = [
        (
            lambda: model(kem.encaps_internal, case.p, *arguments)[::-1],
            "The results are swapped. Return the key K first.",
        ),
        (
            lambda: model(kem.encaps_internal, case.p, *arguments, edit=without_k),
            "G gets m alone. It takes m and then H(ek).",
        ),
    ]
    call = case.script("dzm", "ek, dk = keygen(p, d, z); encaps(p, ek, m)")
    fields = [("K", 32), *case.c_fields]
    await case.expect("encaps", kem.encaps_internal, arguments, call, fields, mistakes)


async def encapsulates(student: Student, rng: Random) -> None:
    for p in SETS:
        await check_encaps(Case(student, p, rng))


def tamperings(p: Parameters, c: bytes) -> list[dict[int, int]]:
    """What to xor into which bytes. Only coefficients' lowest bits change, so m stays the same."""
    in_u, last = range(0, 32 * p.du * p.k, p.du), 8 * len(c) - p.dv
    rising = next(at for at in in_u if not c[at] & 1)
    falling = next(at for at in in_u if c[at] & 1)
    odd_bit = 8 * in_u[len(in_u) // 2] + 3 * p.du
    every_kind = [
        {0: 1},
        {last // 8: 1 << last % 8},
        # These two cancel in an XOR of the differences, and in a sum of them.
        {rising: 1, falling: 1},
        {odd_bit // 8: 1 << odd_bit % 8},
        {in_u[-1]: 1},
        {in_u.stop: 1},
    ]
    # A decapsulation is slow, so the larger sets get only those that hang on their sizes.
    return every_kind if p is ML_KEM_512 else [every_kind[1], every_kind[4]]


async def check_decaps(case: Case, is_tampered: bool) -> None:
    ek, dk = model(kem.key_gen_internal, case.p, case.d, case.z)
    key, c = model(kem.encaps_internal, case.p, ek, case.m)
    steps = "ek, dk = keygen(p, d, z); K, c = encaps(p, ek, m)"

    def rejection(ciphertext: bytes) -> bytes:
        return hashlib.shake_256(case.z + ciphertext).digest(32)

    async def expect(ciphertext: bytes, right: bytes, change: str, *mistakes: Wrong) -> None:
        call = case.script("dzm", f"{steps}; {change}decaps(p, dk, c)")
        algorithm, arguments = kem.decaps_internal, [dk, ciphertext]
        await case.expect("decaps", algorithm, arguments, call, [("K", 32)], mistakes, right)

    # A function that rejects everything must not pass for rejecting.
    if not is_tampered or case.p is ML_KEM_512:
        why = "A true ciphertext is rejected. Encrypting again does not give c: check m' and r'."
        await expect(c, key, "", (lambda: rejection(c), why))
    for flips in tamperings(case.p, c) if is_tampered else []:
        changed = bytes(byte ^ flips.get(at, 0) for at, byte in enumerate(c))
        await expect(
            changed,
            rejection(changed),
            f"c = bytes(b ^ {flips}.get(i, 0) for i, b in enumerate(c)); ",
            (
                lambda: key,
                "A changed ciphertext gets the true key. Encrypt again, and compare all, "
                "in a way that lets no two differences cancel.",
            ),
            (lambda: rejection(c), "J must hash the ciphertext that came, not the one made again."),
            (lambda: None, "Nothing is returned. Rejection is implicit: return J(z + c)."),
        )


async def decapsulates(student: Student, rng: Random) -> None:
    for p in SETS:
        await check_decaps(Case(student, p, rng), is_tampered=False)


async def rejects(student: Student, rng: Random) -> None:
    for p in SETS:
        await check_decaps(Case(student, p, rng), is_tampered=True)


async def own_key(student: Student, _: Random) -> None:
    seed = bytes([FILL] * 32)
    ek = model(k_pke.key_gen, ML_KEM_768, seed)[0]
    key = hashlib.sha3_512(seed + hashlib.sha3_256(ek).digest()).digest()
    student.expect_number(
        key[0] + 256 * key[1], mistakes=[(256 * key[0] + key[1], "The two bytes are swapped.")]
    )


async def wire_bytes(student: Student, _: Random) -> None:
    p = replace(ML_KEM_768, k=K, du=DU, dv=DV)
    total = p.ek_size + p.ciphertext_size
    student.expect_number(
        total,
        mistakes=[
            (p.ciphertext_size, "That is c alone. ek has to travel too."),
            (total - 32, "ek ends with the seed rho."),
            (total + 32, "The shared key is never sent."),
        ],
    )
