"""`python -m host_tools.machine` compiles printed.toml into the rules."""

import sys

from host_tools import paths
from host_tools.errors import UserError
from host_tools.machine import PRINTED_FILE, compile_file, tables

target = paths.SOURCE / "shared_rules" / "gumgum" / "printed.py"
try:
    target.write_text(tables.as_module(compile_file(PRINTED_FILE)), newline="\n")
except UserError as error:
    sys.exit(str(error))
print(f"Wrote {target}")
