"""FIPS 204, the Module-Lattice-Based Digital Signature Algorithm."""

from pqlab.errors import InputError
from pqlab.ml_dsa.dsa import key_gen, sign, verify
from pqlab.ml_dsa.internal import ExternalMu, key_gen_internal, sign_internal, verify_internal
from pqlab.ml_dsa.messages import PRE_HASHES, external_mu
from pqlab.ml_dsa.parameters import (
    ML_DSA_44,
    ML_DSA_65,
    ML_DSA_87,
    PARAMETER_SETS,
    ROUND3_SETS,
    Parameters,
)

__all__ = [
    "ML_DSA_44",
    "ML_DSA_65",
    "ML_DSA_87",
    "PARAMETER_SETS",
    "PRE_HASHES",
    "ROUND3_SETS",
    "ExternalMu",
    "InputError",
    "Parameters",
    "external_mu",
    "key_gen",
    "key_gen_internal",
    "sign",
    "sign_internal",
    "verify",
    "verify_internal",
]
