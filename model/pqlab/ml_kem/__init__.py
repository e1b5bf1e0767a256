"""FIPS 203, the Module-Lattice-Based Key-Encapsulation Mechanism."""

from pqlab.ml_kem.kem import (
    InputError,
    check_decapsulation_key,
    check_encapsulation_key,
    decaps,
    decaps_internal,
    encaps,
    encaps_internal,
    key_gen,
    key_gen_internal,
)
from pqlab.ml_kem.parameters import (
    ML_KEM_512,
    ML_KEM_768,
    ML_KEM_1024,
    PARAMETER_SETS,
    ROUND3_SETS,
    Parameters,
)

__all__ = [
    "ML_KEM_512",
    "ML_KEM_768",
    "ML_KEM_1024",
    "PARAMETER_SETS",
    "ROUND3_SETS",
    "InputError",
    "Parameters",
    "check_decapsulation_key",
    "check_encapsulation_key",
    "decaps",
    "decaps_internal",
    "encaps",
    "encaps_internal",
    "key_gen",
    "key_gen_internal",
]
