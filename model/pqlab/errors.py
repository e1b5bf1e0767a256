"""Inputs that the standards say to refuse."""


class InputError(ValueError):
    """A key, ciphertext, seed or context that the standard says to refuse."""


def check_size(what: str, data: bytes, size: int) -> None:
    if len(data) != size:
        raise InputError(f"{what} has {size} bytes, not {len(data)}")
