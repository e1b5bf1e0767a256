from pqlab_board import Batch
from pqlab_ntt_batches import ntt_batches, with_layers

LAYERS = 7  # variant: layers
RING = with_layers(LAYERS)


def batches(depth: int) -> list[Batch]:
    return ntt_batches(RING, batches=2, polynomials=depth // RING.n)
