"""The model's operations on plain data, for model.ts to call."""

from collections.abc import Awaitable, Callable
from typing import Any

from pqlab import ml_kem, seam
from pqlab_bridge import Host


class HostBackend:
    """A kernel that JavaScript computes: on simulated RTL, in another worker, or on a board."""

    def __init__(self, host: Host, name: str) -> None:
        self._host = host
        self.name = name

    async def run(self, kernel: str, arguments: tuple[object, ...]) -> seam.Answer:
        answer = await self._host.call(kernel, *arguments)
        return seam.Answer(answer["result"], answer["cycles"])


def _by_set_name(operation: Callable[..., Awaitable[Any]]) -> Callable[..., Awaitable[Any]]:
    return lambda name, *arguments: operation(ml_kem.PARAMETER_SETS[name], *arguments)


async def _check_encapsulation_key(p: ml_kem.Parameters, ek: bytes) -> None:
    ml_kem.check_encapsulation_key(p, ek)


OPERATIONS: dict[str, Callable[..., Awaitable[Any]]] = {
    "kernel": seam.call,
    "keyGen": _by_set_name(ml_kem.key_gen_internal),
    "encaps": _by_set_name(ml_kem.encaps),
    "decaps": _by_set_name(ml_kem.decaps),
    "checkEncapsulationKey": _by_set_name(_check_encapsulation_key),
    "checkDecapsulationKey": _by_set_name(ml_kem.check_decapsulation_key),
}


async def run(
    host: Host, operation: str, arguments: list[object], placement: dict[str, str], traced: bool
) -> dict[str, object]:
    with seam.Seam({kernel: HostBackend(host, name) for kernel, name in placement.items()}) as s:
        try:
            result = await OPERATIONS[operation](*arguments)
        except ml_kem.InputError as error:
            return {"refused": str(error)}
    return {"result": result, "trace": s.trace if traced else None}
