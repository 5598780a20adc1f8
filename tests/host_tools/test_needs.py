"""On a computer that has no wheel of a package which only a board needs."""

import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement

from host_tools import needs
from host_tools.paths import SOURCE
from tests.host_tools.test_uf2 import base_image

WITHOUT = """
import sys
sys.modules.update(dict.fromkeys(sys.argv[1].split()))  # None makes an import fail
from serial.tools import list_ports
list_ports.comports = list
from host_tools import cli
sys.exit(cli.main(sys.argv[2:]))
"""
ALL = "littlefs mpy_cross psutil rp2040py"


def without(modules, *words):
    command = [sys.executable, "-c", WITHOUT, modules, *map(str, words)]
    done = subprocess.run(command, cwd=SOURCE, capture_output=True, text=True)
    assert "Traceback" not in done.stderr
    return done.returncode, done.stdout + done.stderr


def test_play_and_doctor_work(tmp_path):
    assert without(ALL, "play", "--frames", 3, "--saves", tmp_path)[0] == 0
    status, said = without(ALL, "doctor")
    assert status == 0
    assert "Without the package psutil" in said


def test_deploy_names_the_package_that_it_lacks_and_the_cure(tmp_path):
    status, said = without(ALL, "deploy", "--port", tmp_path / "no port")
    assert status == 2
    assert '-m pip install "mpy-cross==' in said


def test_so_does_uf2(tmp_path):
    base = tmp_path / "base.uf2"
    base.write_bytes(base_image())
    status, said = without("littlefs", "uf2", "--micropython", base, "-o", tmp_path / "out.uf2")
    assert status == 2
    assert '-m pip install "littlefs-python==' in said


@pytest.mark.parametrize(
    ("python", "machine", "left_out"),
    [
        ("3.11", "x86_64", set()),
        ("3.14", "arm64", set()),
        ("3.13", "AMD64", set()),
        ("3.15", "x86_64", {"littlefs-python"}),
        ("3.13", "ARM64", {"mpy-cross"}),
        ("3.11", "armv7l", {"littlefs-python", "mpy-cross", "psutil"}),
        ("3.11", "aarch64", {"littlefs-python", "mpy-cross", "psutil"}),  # maybe of 32 bits
    ],
)
def test_pip_asks_for_those_packages_only_where_they_have_a_wheel(python, machine, left_out):
    project = tomllib.loads((SOURCE / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    marked = [need for need in map(Requirement, project["dependencies"]) if need.marker]
    computer = {"python_version": python, "platform_machine": machine}
    assert {need.name for need in marked if not need.marker.evaluate(computer)} == left_out
    assert [f"{n.name}{n.specifier}" for n in marked] == project["optional-dependencies"]["board"]


def test_make_installs_what_it_can(monkeypatch, capsys):
    installed = []

    def pip(command, **options):
        lacking = any(word.startswith(("littlefs", "mpy-cross")) for word in command)
        installed.extend(() if lacking else command)
        return subprocess.CompletedProcess(command, int(lacking))

    monkeypatch.setattr(needs.subprocess, "run", pip)
    assert needs.install() == 0
    assert {"--editable", "numpy>=1.26", "psutil>=6"} <= {*installed}
    assert "mpy-cross" in capsys.readouterr().out
