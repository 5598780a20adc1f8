"""Fixtures for every test that deploys. None of them lets a test see this computer's devices."""

import sys
from types import SimpleNamespace

import pytest

from host_tools import cli
from host_tools.deploy import discovery, port_faults
from tests.host_tools.deploy.stand_in import StandIn, flash_with


class Computer:
    """What the operating system lists."""

    def __init__(self, folder):
        self.folder, self.ports, self.volumes = folder, [], []

    def add_port(self, device, vid=0x2E8A, pid=0x0005, manufacturer=None):
        info = {"manufacturer": manufacturer, "product": None, "serial_number": "e660"}
        self.ports.append(SimpleNamespace(device=device, vid=vid, pid=pid, **info))

    def add_drive(self, name="RPI-RP2", board_id="RPI-RP2", fstype="vfat"):
        drive = self.folder / name
        drive.mkdir(parents=True)
        text = f"UF2 Bootloader v3.0\nModel: Raspberry Pi RP2\nBoard-ID: {board_id}\n"
        (drive / "INFO_UF2.TXT").write_text(text)
        self.volumes.append(SimpleNamespace(device=name, mountpoint=str(drive), fstype=fstype))
        return drive


@pytest.fixture(autouse=True)
def computer(tmp_path, monkeypatch):
    fake = Computer(tmp_path / "computer")
    monkeypatch.setattr(discovery.list_ports, "comports", lambda *_: fake.ports)
    monkeypatch.setattr(discovery.psutil, "disk_partitions", lambda all: fake.volumes)
    monkeypatch.setattr(discovery, "LINUX_LABELS", fake.folder / "labels")
    monkeypatch.setattr(port_faults, "PROCESSES", fake.folder / "proc")
    return fake


@pytest.fixture
def stand_in(micropython, tmp_path_factory):
    """Makes boards from files or a flash image; plugged in, unless told otherwise."""
    if sys.platform == "win32":
        pytest.skip("the stand-in board needs a pseudo-terminal")
    made = []

    def make(content=None, plugged=True, **settings):
        flash = content if isinstance(content, bytes) else flash_with(content or {})
        made.append(StandIn(micropython, tmp_path_factory.mktemp("board"), flash, **settings))
        return made[-1].plug_in() if plugged else made[-1]

    yield make
    for board in made:
        board.unplug()


@pytest.fixture
def pocketgames(capsys):
    """Runs the command line; returns its status and all that it printed."""

    def run(*words):
        status = cli.main([str(word) for word in words])
        printed = capsys.readouterr()
        return status, printed.out + printed.err

    return run


@pytest.fixture
def deploy(pocketgames, monkeypatch):
    """`pocketgames deploy`, with these files in place of the full build."""

    def run(files, *words):
        monkeypatch.setattr("host_tools.commands.deploy.build", lambda board, machine: files)
        return pocketgames("deploy", *words)

    return run
