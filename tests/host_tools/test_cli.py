"""However a command ends, it prints no traceback."""

import os
import subprocess
import sys

import pytest

from host_tools import cli
from host_tools.paths import SOURCE


@pytest.mark.parametrize(
    ("words", "closed", "status"),
    [(["--help"], "stdout", 0), (["saves", "restore", "no such file"], "stderr", 2)],
)
def test_an_output_that_nobody_reads(words, closed, status):
    reader, writer = os.pipe()
    os.close(reader)
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, closed: writer}
    environment = os.environ | {"PYTHONUNBUFFERED": ""}
    command = [sys.executable, "-m", "host_tools", *words]
    done = subprocess.run(command, cwd=SOURCE, env=environment, **streams)
    os.close(writer)
    assert (done.returncode, done.stdout or done.stderr or b"") == (status, b"")


def test_ctrl_c_while_a_command_loads(monkeypatch, capsys):
    def interrupt(name):
        raise KeyboardInterrupt

    monkeypatch.setattr(cli.importlib, "import_module", interrupt)
    assert cli.main(["deploy"]) == 130
    assert capsys.readouterr().err == "pocketgames: interrupted\n"
