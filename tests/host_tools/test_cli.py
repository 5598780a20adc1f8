"""However a command ends, it prints no traceback."""

import os
import subprocess
import sys

import pytest

from host_tools import cli
from host_tools.paths import SOURCE


def python(*words, **options):
    environment = os.environ | {"PYTHONUNBUFFERED": ""}
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    return subprocess.run([sys.executable, *words], cwd=SOURCE, env=environment, **options)


@pytest.mark.parametrize(
    ("words", "closed", "status"),
    [(["--help"], "stdout", 0), (["saves", "restore", "no such file"], "stderr", 2)],
)
def test_an_output_that_nobody_reads(words, closed, status):
    reader, writer = os.pipe()
    os.close(reader)
    done = python("-m", "host_tools", *words, **{closed: writer})
    os.close(writer)
    assert (done.returncode, done.stdout or done.stderr or b"") == (status, b"")


def test_ctrl_c_while_a_command_loads(monkeypatch, capsys):
    def interrupt(name):
        raise KeyboardInterrupt

    monkeypatch.setattr(cli.importlib, "import_module", interrupt)
    assert cli.main(["deploy"]) == 130
    assert capsys.readouterr().err == "pocketgames: interrupted\n"


SELFPLAY = ("-m", "host_tools", "selfplay", "attic", "--seats", "easy,easy", "--json")
# Some packages catch every error of an import, and Python 3.11 wraps one in a class's making.
SWALLOWING_IMPORT = """
import signal
from host_tools import cli

def import_module(name, plain=cli.importlib.import_module):
    try:
        signal.raise_signal(signal.SIGINT)
    except BaseException:
        pass
    return plain(name)

signal.signal(signal.SIGINT, signal.default_int_handler)
cli.importlib.import_module = import_module
raise SystemExit(cli.main(["machine", "check", "starter"]))
"""


def test_no_import_swallows_ctrl_c():
    done = python("-c", SWALLOWING_IMPORT)
    assert (done.returncode, done.stderr.strip()) == (130, b"pocketgames: interrupted")


@pytest.mark.skipif(os.name != "posix", reason="closes a descriptor before the command starts")
@pytest.mark.parametrize("descriptor", [1, 2])
def test_an_output_that_is_not_open_at_all(descriptor):
    done = python(*SELFPLAY, preexec_fn=lambda: os.close(descriptor))
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_an_output_on_a_full_disk():
    with open("/dev/full", "wb") as full:
        done = python(*SELFPLAY, stdout=full)
    assert done.returncode == 2
    assert done.stderr.decode().splitlines() == [
        "pocketgames: No space left on device. Make room on the disk, or choose another."
    ]
