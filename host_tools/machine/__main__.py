"""`python -m host_tools.machine` compiles the shipped machines into the rules."""

import sys

from host_tools import paths
from host_tools.errors import UserError
from host_tools.machine import SHIPPED, compile_file, tables

for name, source in SHIPPED.items():
    target = paths.SOURCE / "shared_rules" / "gumgum" / "machines" / f"{name}.py"
    try:
        target.write_text(tables.as_module(compile_file(source), source.name), newline="\n")
    except UserError as error:
        sys.exit(str(error))
    print(f"Wrote {target}")
