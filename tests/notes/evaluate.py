"""Prints the values of each page's expressions, given facts.py and a JSON file of the rest."""

import json
import runpy
import sys
from pathlib import Path

facts, request = runpy.run_path(sys.argv[1]), json.loads(Path(sys.argv[2]).read_text())
values: dict[str, list[object]] = {}
for page, expressions in request["pages"].items():
    # One scope for each page, so that `:=` can name a value for later in that page.
    scope = {**facts["NAMES"], **request["facts"]}
    values[page] = []
    for expression in expressions:
        try:
            values[page].append(eval(expression, scope))
        except Exception as error:
            values[page].append(f"{type(error).__name__}: {error}")
print(json.dumps(values))
