"""Runs desktop MicroPython on the sources of this checkout."""

import os
import subprocess

from host_tools.paths import SOURCE


def run(micropython, *arguments, stdin=""):
    """Its standard output. A failure shows its traceback."""
    done = subprocess.run(
        [micropython, *arguments],
        input=stdin,
        capture_output=True,
        text=True,
        env=os.environ | {"MICROPYPATH": str(SOURCE)},
        check=False,
    )
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr
    return done.stdout
