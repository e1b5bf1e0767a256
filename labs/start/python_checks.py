from random import Random

from pqlab_checks import Exercise, Mistake, Student

Q = 11  # variant: q
LANDING = 3  # variant: landing

ADD8 = Exercise(
    "add8",
    lambda a, b: (a + b) % 256,
    mistakes=[
        Mistake(lambda a, b: a + b, "Python's integers never wrap. Keep the low eight bits."),
        Mistake(lambda a, b: (a + b) % 255, "Eight bits wrap at 256. Use % 256, or & 255."),
    ],
)

SUBTRACT = Exercise(
    "subtract",
    lambda f, g, q: [(a - b) % q for a, b in zip(f, g, strict=True)],
    mistakes=[
        Mistake(
            lambda f, g, _: [a - b for a, b in zip(f, g, strict=True)],
            "The difference is not reduced. Write (a - b) % q, with the brackets: % binds first.",
        ),
        Mistake(
            lambda f, g, q: [abs(a - b) % q for a, b in zip(f, g, strict=True)],
            "The sign is dropped. Modulo 17, −3 is 14, and Python's % gives just that.",
        ),
    ],
)

NIBBLES = Exercise(
    "nibbles",
    lambda data: [half for byte in data for half in (byte % 16, byte // 16)],
    mistakes=[
        Mistake(
            lambda data: [half for byte in data for half in (byte // 16, byte % 16)],
            "The high half comes first, as hex is written. Put the low half first.",
        ),
        Mistake(
            lambda data: [half for byte in data for half in (byte % 16, byte & 0xF0)],
            "The high half is masked, but not moved down. Shift it right by 4.",
        ),
    ],
)


async def add8_wraps(student: Student, rng: Random) -> None:
    every_sum = [(a, b) for a in range(256) for b in (0, 1, 128, 255, rng.randrange(256))]
    await student.expect(ADD8, [(2, 3), (200, 100), *every_sum])


async def subtract_lists(student: Student, rng: Random) -> None:
    drawn = [
        ([rng.randrange(q) for _ in range(n)], [rng.randrange(q) for _ in range(n)], q)
        for n, q in [(1, 7), (4, 17), (8, 3329)]
    ]
    await student.expect(SUBTRACT, [([5, 2], [1, 5], 17), ([0, 6, 3], [6, 0, 3], 7), *drawn])


async def nibbles_of_bytes(student: Student, rng: Random) -> None:
    cases = [b"\xc7", b"\xc7\x05", b"\x00\xff", rng.randbytes(8), bytes(range(256))]
    await student.expect(NIBBLES, [(data,) for data in cases])


async def landing(student: Student, _: Random) -> None:
    student.expect_number(
        LANDING,
        mistakes=[
            (0, "That is what a correct counter shows. Open the waveform of “catches bug 1”."),
            (Q - 1, "That is the last right value. Look one cycle later."),
        ],
    )
