"""Runs in Pyodide, and gives its standard library with bytecode for the modules in common use."""

import importlib
import importlib.util
import io
import marshal
import sys
import zipfile
from pathlib import Path

IMPORTED = """
    argparse cProfile datetime decimal difflib email.parser fractions gettext hashlib html
    importlib.metadata pdb platform pprint pstats secrets shlex unittest urllib.parse uuid
    xml.etree.ElementTree
"""
"""What the model, cocotb and pytest add to the modules that Pyodide itself starts with."""

UNCHECKED_HASH = (1).to_bytes(4, "little")
"""PEP 552: the source beside it is for tracebacks, and is not compared."""


def with_bytecode() -> bytes:
    for name in IMPORTED.split():
        importlib.import_module(name)
    library = next(path for path in sys.path if path.endswith(".zip"))
    paths = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    result = io.BytesIO(Path(library).read_bytes())
    with zipfile.ZipFile(result, "a") as archive:
        for name in sorted(archive.namelist()):
            path = f"{library}/{name}"
            if path not in paths:
                continue
            source = archive.read(name)
            header = (
                importlib.util.MAGIC_NUMBER + UNCHECKED_HASH + importlib.util.source_hash(source)
            )
            code = marshal.dumps(compile(source, path, "exec", dont_inherit=True))
            # A ZipInfo has a fixed date, so that the same modules make the same zip.
            archive.writestr(zipfile.ZipInfo(f"{name}c"), header + code, zipfile.ZIP_DEFLATED, 9)
    return result.getvalue()
