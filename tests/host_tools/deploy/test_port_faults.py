"""Ports that are busy, forbidden, missing or silent."""

import errno
import os
import subprocess
import sys
import threading
from types import SimpleNamespace

import pytest
import serial

from host_tools.deploy import connection, port_faults, read_file
from host_tools.errors import UserError

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")


@pytest.fixture
def silent_port(monkeypatch):
    monkeypatch.setattr(connection, "ANSWER_SECONDS", (0.05, 0.05, 0.05))
    ends = os.openpty()
    yield os.ttyname(ends[1])
    for end in ends:
        os.close(end)


@pytest.fixture
def thonny(tmp_path):
    """Starts a program of that name which holds a port, and shows only it to the product."""
    started = []

    def hold(port, lock):
        script = tmp_path / "thonny"
        script.write_text(
            f"import serial\nport = serial.Serial({port!r}, exclusive={lock})\nprint()\ninput()"
        )
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        process = subprocess.Popen([sys.executable, "-u", script], **pipes)
        started.append(process)
        process.stdout.readline()
        port_faults.PROCESSES.mkdir(parents=True)
        (port_faults.PROCESSES / str(process.pid)).symlink_to(f"/proc/{process.pid}")
        return process.pid

    yield hold
    for process in started:
        process.communicate(b"\n")


def refusal(port):
    with pytest.raises(UserError) as caught:
        read_file("main.py", port)
    return str(caught.value)


def fail_to_open(monkeypatch, *arguments):
    def serial_for_url(*_, **__):
        raise serial.SerialException(*arguments)

    monkeypatch.setattr(serial, "serial_for_url", serial_for_url)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells who holds a port")
@pytest.mark.parametrize("lock", [True, False])
def test_the_program_that_holds_the_port_is_named(silent_port, thonny, lock):
    pid = thonny(silent_port, lock)
    assert f"thonny (process {pid})" in refusal(silent_port)


def test_an_unknown_holder_is_guessed(silent_port):
    with serial.Serial(silent_port, exclusive=True):
        assert "in use by another program, most likely Thonny" in refusal(silent_port)


def test_access_denied_means_busy_on_windows(monkeypatch):
    reason = PermissionError(13, "Zugriff verweigert", None, 5)
    fail_to_open(monkeypatch, f"could not open port 'COM5': {reason!r}")
    assert "COM5 is in use by another program" in refusal("COM5")


def test_a_forbidden_port_names_the_group_that_owns_it(monkeypatch, tmp_path):
    port, stat = str(tmp_path / "ttyACM0"), os.stat
    owned = SimpleNamespace(st_gid=987, st_mode=0o020660)
    monkeypatch.setattr(os, "stat", lambda p, **k: owned if str(p) == port else stat(p, **k))
    monkeypatch.setattr("grp.getgrgid", {987: SimpleNamespace(gr_name="uucp")}.get)
    fail_to_open(monkeypatch, errno.EACCES, "could not open port")
    assert "sudo usermod -aG uucp $USER" in refusal(port)


def test_a_missing_or_misspelt_port_is_named(tmp_path):
    assert f"{tmp_path / 'ttyACM9'} does not exist" in refusal(str(tmp_path / "ttyACM9"))
    assert "sokket://x cannot be opened" in refusal("sokket://x")


def test_a_silent_port_is_tried_again_and_then_explained(silent_port, capsys):
    assert "did not answer in 3 tries" in refusal(silent_port)
    assert capsys.readouterr().out == ""


@pytest.mark.timeout(20)
def test_a_port_that_never_stops_talking_is_given_up_too(monkeypatch):
    monkeypatch.setattr(connection, "ANSWER_SECONDS", (0.2, 0.2, 0.2))
    board, port = os.openpty()
    done = threading.Event()

    def talk():
        while not done.wait(0.005):
            os.write(board, b"21")

    talker = threading.Thread(target=talk)
    talker.start()
    try:
        assert "did not answer in 3 tries" in refusal(os.ttyname(port))
    finally:
        done.set()
        talker.join()
        os.close(board)
        os.close(port)


@pytest.mark.parametrize(
    ("port", "opened"), [(r"\\.\COM10", ["COM10"]), ("COM10", ["COM10"]), ("COM(", [])]
)
def test_a_windows_port_name_need_not_be_a_regular_expression(monkeypatch, port, opened):
    seen = []

    def serial_for_url(name, do_not_open=False, **_):
        if not do_not_open:
            raise serial.SerialException(errno.ENOENT, "could not open port")

        def fail():
            seen.append(name)
            raise serial.SerialException

        return SimpleNamespace(isOpen=bool, open=fail)

    monkeypatch.setattr("mpremote.transport_serial.os", SimpleNamespace(name="nt"))
    monkeypatch.setattr(serial, "serial_for_url", serial_for_url)
    assert "does not exist" in refusal(port)
    assert seen[:1] == opened


@pytest.mark.micropython
def test_a_board_that_resets_is_found_again_under_its_new_name(computer, stand_in, monkeypatch):
    board = stand_in({"x": b"here"})
    computer.add_port(str(computer.folder / "gone"))
    transport = connection.Repl

    def open_and_renumber(port, seconds):
        computer.ports[0].device = board.port
        return transport(port, seconds)

    monkeypatch.setattr(connection, "Repl", open_and_renumber)
    assert read_file("x", None) == b"here"
