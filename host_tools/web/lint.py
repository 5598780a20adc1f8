"""`python -m host_tools.web.lint [--write]`: Biome, on the page's JavaScript and style."""

import subprocess
import sys

from host_tools import npm
from host_tools.errors import UserError
from host_tools.web.document import PAGE

BIOME = ("@biomejs/biome", "2.6.11")

if __name__ == "__main__":
    try:
        biome = [npm.node(), str(npm.package(*BIOME) / "bin" / "biome")]
    except UserError as error:
        sys.exit(f"THE JAVASCRIPT WAS NOT LINTED. {error}")
    sys.exit(subprocess.call([*biome, "check", "--error-on-warnings", *sys.argv[1:]], cwd=PAGE))
