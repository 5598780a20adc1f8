"""Choosing the board, among ports and drives that the tests make up."""

import pytest

from host_tools.deploy import connection, discovery, read_file
from host_tools.deploy.discovery import Drive, find
from host_tools.errors import UserError
from host_tools.uf2.picos import RP2040


def test_the_only_micropython_port_is_chosen_among_others(computer):
    computer.add_port("modem", vid=0x1199, pid=0x9071)
    computer.add_port("debug-probe", pid=0x000C)
    computer.add_port("built-in", vid=None, pid=None)
    computer.add_port("pico")
    assert find(None).name == "pico"


def test_a_makers_own_build_of_micropython_counts(computer):
    computer.add_port("picosystem", pid=0x1003, manufacturer="MicroPython")
    assert find(None).name == "picosystem"


def test_other_serial_devices_are_listed_but_never_opened(computer, monkeypatch):
    opened = []
    monkeypatch.setattr(connection, "Repl", lambda port, **_: opened.append(port))
    computer.add_port("printer", vid=0x1A86, pid=0x7523)
    with pytest.raises(UserError, match=r"(?s)No board found.*BOOTSEL.*--port printer \(USB 1a86"):
        read_file("main.py", None)
    assert opened == []


def test_several_boards_are_listed_with_the_way_to_choose(computer):
    computer.add_port("first")
    computer.add_port("second")
    drive = computer.add_drive()
    with pytest.raises(UserError, match="3 boards found") as refusal:
        find(None)
    for name in ("first", "second", drive):
        assert f"--port {name} (" in str(refusal.value)
    assert find("second").name == "second"
    assert find(str(drive)) == Drive(str(drive), RP2040)


@pytest.mark.parametrize(
    ("name", "fstype"), [("media/ann/RPI-RP2", "vfat"), ("Volumes/NO NAME", "msdos"), ("E", "FAT")]
)
def test_a_bootsel_drive_is_found_as_linux_macos_and_windows_list_it(computer, name, fstype):
    drive = computer.add_drive(name, fstype=fstype)
    assert find(None) == Drive(str(drive), RP2040)


def test_other_drives_are_not_boards(computer):
    computer.add_drive("feather", board_id="SAMD21G18A-Feather-v0")
    computer.add_drive("copy on a share", fstype="nfs")
    (computer.add_drive("stick") / "INFO_UF2.TXT").unlink()
    assert discovery.drives() == []


def test_an_unmounted_drive_is_explained(computer):
    (discovery.LINUX_LABELS / "RPI-RP2").mkdir(parents=True)
    with pytest.raises(UserError, match=r"not mounted.*udisksctl mount -b .*RPI-RP2"):
        find(None)


def test_an_ordinary_folder_or_file_is_not_a_port(tmp_path):
    (tmp_path / "notes").write_text("keep")
    for path in (tmp_path, tmp_path / "notes"):
        with pytest.raises(UserError, match="neither a serial port nor"):
            find(str(path))


def test_files_cannot_be_read_in_bootsel_mode(computer):
    computer.add_drive()
    with pytest.raises(UserError, match=r"BOOTSEL mode.*without holding"):
        read_file("main.py", None)
