"""The real `pocketgames deploy`, with the real mpremote, against the official firmware."""

import re
import shutil
import zlib

import pytest
import serial
from PIL import Image

from host_tools import boards, paths, uf2
from host_tools.build import build
from host_tools.build.assets import compile_assets
from host_tools.build.packs import path_of
from host_tools.deploy import connection, read_file, repl
from host_tools.deploy.install import SPARED
from host_tools.deploy.inventory import with_inventory
from host_tools.uf2 import filesystem, picos
from host_tools.uf2.blocks import FLASH_START
from host_tools.uf2.official import official_image
from tests.chip.serial_port import serve
from tests.chip.test_picos import chip_of
from tests.firmware.conftest import PICTURES
from tests.host_tools.deploy.fixtures import (  # noqa: F401
    computer,
    deploy,
    pocketgames,
)
from tests.host_tools.deploy.stand_in import SAVES, banner, game, release_1, released
from tests.sweeps import first_then_soak

emulator = pytest.importorskip("host_tools.emulator", reason="TIER 3 SKIPPED: needs rp2040py")
Chip = emulator.Chip
pytestmark = pytest.mark.chip
# ruff: noqa: F811 (fixtures are imported, and then named as parameters)

BOARD = boards.load()
MENUS = path_of("firmware.menus")
FOREVER = "while True: __import__('time').sleep_ms(20)"
OLD, NEW = with_inventory(game(1, FOREVER)), with_inventory(game(2, FOREVER))


def running(files, pico="pico"):
    if not (paths.cache_dir() / picos.PICOS[pico].release.file).exists():
        pytest.skip(f"SKIPPED: `pocketgames uf2 --pico {pico}` fetches its MicroPython")
    chip = Chip(BOARD, uf2.make(files, pico=pico), usb=True)
    chip.run(400)
    return chip


def assert_starts_new_game(chip):
    """Without a reset from us: the deploy must have started it."""
    chip.run_until(lambda: banner(2).encode() in chip.output.rpartition(b"soft reboot")[2], 1000)


def deploy_new(deploy, chip, **options):
    with serve(chip, **options) as port:
        status, said = deploy(NEW, "--port", port)
    assert status == 0, said
    assert_starts_new_game(chip)
    return said


@pytest.mark.soak
def test_the_whole_build_installs_on_a_blank_micropython_and_shows_the_menu(computer, pocketgames):
    chip = Chip(BOARD, official_image().read_bytes(), usb=True)
    with serve(chip) as port:
        computer.add_port(port)
        status, said = pocketgames("deploy")
    assert status == 0, said
    assert chip.files() == with_inventory(build(BOARD))
    chip.run_until(lambda: chip.panel.awake and chip.backlight and chip.bursts)
    chip.run(500)
    assert len(chip.panel.image().getcolors(4096)) in range(4, 17)
    assert "saves/crash.log" not in chip.files()
    assert not chip.faults


def test_after_the_uf2_a_deploy_interrupts_the_real_game_and_writes_nothing(pocketgames, tmp_path):
    assert pocketgames("uf2", "-o", tmp_path / "games.uf2")[0] == 0
    chip = Chip(BOARD, (tmp_path / "games.uf2").read_bytes(), usb=True)
    chip.run_until(lambda: chip.backlight and chip.bursts)
    chip.run(500)
    writes = len(chip.flash_writes)
    with serve(chip) as port:
        status, said = pocketgames("deploy", "--port", port)
        assert status == 0, said
        assert "Nothing to copy" in said
        assert "files match their hashes" in pocketgames("doctor", "--port", port)[1]
    assert len(chip.flash_writes) == writes


PRESSES_AND_MS = [(0, ms) for ms in range(40, 1000, 130)] + [(n, 7 * n) for n in range(1, 8)]


@pytest.mark.parametrize("moments", first_then_soak(1, [PRESSES_AND_MS[1:12:3], PRESSES_AND_MS]))
def test_one_ctrl_c_stops_the_real_game_while_it_loads_draws_or_waits(moments):
    chip = Chip(BOARD, uf2.make(build(BOARD)), usb=True)
    chip.interrupt()
    for presses, ms in moments:
        chip.soft_reset()
        if presses:
            chip.run(1000)
        for _ in range(presses):
            chip.press("confirm", 100)
        chip.run(ms)
        chip.output.clear()
        chip.write(b"\x03")
        chip.run_until(lambda: chip.output.endswith(b">>> "), 500)
        assert b"KeyboardInterrupt" in chip.output
    assert chip.files().get("saves/crash.log", b"").decode() == ""


@pytest.mark.soak
def test_doctor_fetches_a_real_crash_and_deploy_repairs_its_cause(pocketgames):
    files = build(BOARD)
    chip = running(files | {MENUS: files[MENUS].replace(b"M\x06", b"??")})
    chip.run_until(lambda: chip.backlight)
    with serve(chip) as port:
        report = pocketgames("doctor", "--port", port)[1]
        status, said = pocketgames("deploy", "--port", port)
    assert "menus.pack is changed" in report
    assert "ValueError: incompatible .mpy file" in report
    assert "the game stopped as it started" in report
    assert status == 0, said
    assert "verified 1 of" in said
    assert chip.files().items() >= files.items()


def test_deploying_again_keeps_saves_and_other_files_and_removes_a_stale_py(deploy):
    stale = {"pocketgames/firmware/boot/start.py": f"def run():\n {FOREVER}".encode()}
    theirs = SAVES | {"pocketgames/firmware/mine.py": b"1", "data.csv": b"2"}
    chip = running(with_inventory(OLD | stale) | theirs)
    deploy_new(deploy, chip, tcp=True)
    assert chip.files() == NEW | theirs
    chip.power_cycle()
    chip.run(400)
    assert chip.files() == NEW | theirs


USED = {
    "boot.py": b"""
import gc, machine, os, time
dog = machine.WDT(timeout=1000)
list = [1, 2, 3]
open = print = print
count = 0
def tick(timer):
    global count
    count += 1
    print("tick", count)
timer = machine.Timer(period=7, callback=tick)
hoard = bytearray(170_000)
gc.disable()
""",
    "main.py": b"while True: dog.feed()",
    "machine.py": b"from umachine import WDT, Timer",
    "os.py": b"",
    "lib/time.py": b"",
    "lib/hashlib/__init__.py": b"",
    "json.py": b"",
    "rp2.py": b"",
    "shared_rules/registry.py": b"",
}


@pytest.mark.soak
def test_the_real_game_runs_steadily_on_a_board_with_a_past(pocketgames):
    files = build(BOARD)
    chip = running(files | {path: data for path, data in USED.items() if path != "main.py"})
    chip.execute(f"with open('main.py', 'w') as file: file.write({USED['main.py']})")
    chip.execute("open(b'/m\\xfcller.txt', 'w').close()")
    chip.soft_reset()
    with serve(chip) as port:
        status, said = pocketgames("deploy", "--port", port)
        report = pocketgames("doctor", "--port", port)[1]
    assert status == 0, said
    assert "the game shows firmware.menus" in report
    assert "problem" not in report
    chip.power_cycle()
    chip.run_until(lambda: chip.backlight)
    chip.output.clear()
    chip.run(1500)
    assert (chip.resets, b"tick" in chip.output) == (0, False)
    chip.execute("import uos\nuos.remove(b'/m\\xfcller.txt')")
    assert chip.files() == USED | files | {"main.py.bak": USED["main.py"]}


@pytest.mark.parametrize(
    ("kind", "named"), first_then_soak(1, [("1.27", "1.27.0"), ("pico2_w", "Pico 2 W")])
)
def test_a_pico_2_and_a_newer_micropython_are_updated_too(deploy, pocketgames, kind, named):
    theirs = SAVES | {"boot.py": b"list = [1]", "os.py": b"", "lib/hashlib/__init__.py": b""}
    with chip_of(kind, BOARD, OLD | theirs, usb=True) as chip:
        chip.run(400)
        with serve(chip) as port:
            status, said = deploy(NEW, "--port", port)
            report = pocketgames("doctor", "--port", port)[1]
        assert status == 0, said
        assert chip.files() == NEW | theirs
    assert named in report
    assert "the game shows" in report


def test_a_journal_that_the_first_release_cannot_finish_is_repaired(deploy):
    stuck = {
        ".pocketgames-deploy/journal-1": b"rename\t/.pocketgames-deploy/new-0\t/saves/"
        + b"n" * 300,
        ".pocketgames-deploy/new-0": b"x",
    }
    chip = running(with_inventory(OLD | {"main.py": release_1("flash")["main.py"]}) | SAVES | stuck)
    assert banner(1).encode() not in chip.output
    deploy_new(deploy, chip)
    assert chip.files() == NEW | SAVES


@pytest.mark.soak
@pytest.mark.parametrize(("pico", "options"), [("pico", ()), ("pico_w", ("--make-room",))])
@pytest.mark.parametrize("release", [1, 2, 3])
def test_each_release_is_updated_with_its_saves(pocketgames, release, pico, options):
    old, saves = released(release)
    chip = running(old | saves, pico)
    chip.run_until(lambda: chip.backlight, step_ms=20)
    before = chip.files().keys() - old.keys()
    with serve(chip) as port:
        status, said = pocketgames("deploy", "--port", port, *options)
    assert status == 0, said
    assert b"pocketgames shows firmware.menus.title" in chip.output.rpartition(b"soft reboot")[2]
    files = chip.files()
    assert {p: data for p, data in files.items() if not p.startswith("saves/")} == build(BOARD)
    assert before <= files.keys()
    assert files.items() >= saves.items()
    assert not [path for path in files if path.endswith((".kept", "crash.log"))]


def test_one_changed_pixel_sends_little_and_fits_on_a_pico_w_with_saves(deploy, tmp_path):
    old = build(BOARD)
    shutil.copytree(paths.SPRITES, tmp_path / "sprites")
    # One of the large sheets, which lie in the fullest packs.
    file = max((tmp_path / "sprites" / "attic").glob("*.png"), key=lambda f: f.stat().st_size)
    picture = Image.open(file).convert("RGBA")
    colours = [colour for _, colour in picture.getcolors() if colour[3]]
    picture.putpixel((5, 5), next(c for c in colours if c != picture.getpixel((5, 5))))
    picture.save(file)
    assets = compile_assets(tmp_path / "sprites").files
    new = with_inventory(old | {f"pocketgames/{name}": data for name, data in assets.items()})
    assert new != old
    saves = {f"saves/{folder}{n}": bytes(600) for folder in ("", "now/") for n in range(6)}
    chip, sent = running(old | saves, "pico_w"), []
    write = chip.write
    chip.write = lambda data: sent.append(data) or write(data)
    with serve(chip) as port:
        status, said = deploy(new, "--port", port)
    assert status == 0, said
    assert chip.files() == new | saves
    assert sum(map(len, sent)) < 40_000  # every byte on the wire, commands included


ENDLESS = {
    "cleaning up": "try:\n while True: pass\nfinally:\n while True: pass",
    "watchdog": "import machine\ndog = machine.WDT(timeout=500)\nwhile True: dog.feed()",
    "chatty": "import time\ntime.sleep_ms(350)\nwhile True: print('>>> OK raw REPL')",
    "busy": "while True: pass",
    "reading": "while True: input()",
    "timer": "import machine\nt = machine.Timer(period=5, callback=print)\nwhile True: pass",
}


@pytest.mark.parametrize("kind", first_then_soak(2, ENDLESS))
def test_somebodys_endless_main_is_interrupted_and_backed_up(deploy, kind):
    chip = running({"main.py": ENDLESS[kind].encode()})
    deploy_new(deploy, chip)
    assert chip.files() == NEW | {"main.py.bak": ENDLESS[kind].encode()}
    assert chip.resets == 0


def test_a_main_that_swallows_ctrl_c_is_explained(deploy, monkeypatch):
    monkeypatch.setattr(connection, "ANSWER_SECONDS", (0.3, 0.3))
    monkeypatch.setattr(connection, "PAUSE_SECONDS", 0)
    stubborn = b"import micropython, time\nmicropython.kbd_intr(-1)\nwhile True: time.sleep(1)"
    chip = running({"main.py": stubborn})
    with serve(chip) as port:
        status, said = deploy(NEW, "--port", port)
    assert status == 2
    assert "ignores Ctrl-C" in said
    assert chip.flash_writes == []


BOOTS = [
    ("import time\nwhile True: print(21); time.sleep_ms(5)", "boot.py.bak"),
    ("import builtins\nbuiltins.open = None", "boot.py.bak"),
    ("import sys\ntry: 1 / 0\nexcept Exception as e: sys.print_exception(e)", "boot.py"),
    ("print('hello')", "boot.py"),
    ("def f(): import missing\nf()", "boot.py.bak"),
    ("import time\nwhile True: time.sleep(1)", "boot.py.bak"),
    ("import os\nos.chdir('/pocketgames')", "boot.py.bak"),
    ("import sys\nsys.path.clear()", "boot.py"),
    ("import machine\nmachine.Timer(period=3, callback=print)", "boot.py"),
]


@pytest.mark.parametrize(("boot", "kept_as"), first_then_soak(3, BOOTS))
def test_a_boot_py_is_moved_aside_only_if_it_stops_the_game(deploy, monkeypatch, boot, kept_as):
    monkeypatch.setattr(repl, "BOOT_SECONDS", 4)
    chip = running(NEW)
    # Written now, as an editor would: at power-on an endless one would keep USB from starting.
    chip.execute(f"with open('boot.py', 'w') as file: file.write({boot!r})")
    deploy_new(deploy, chip)
    assert chip.files() == NEW | {kept_as: boot.encode()}


@pytest.mark.parametrize(
    "stray", first_then_soak(2, [b"\x01\x05A\x01", b"\x1b[", b"x", b"if 1:\r", b"\x05", b"\x01("])
)
def test_stray_bytes_before_the_deploy_do_no_harm(deploy, stray):
    chip = running(NEW)
    chip.interrupt()
    chip.write(stray)
    chip.run(20)
    assert "Nothing to copy" in deploy_new(deploy, chip)


@pytest.mark.parametrize("moment", first_then_soak(1, [b"raw REPL", b"soft reboot"]))
def test_a_board_that_resets_as_deploy_connects_is_tried_again(deploy, monkeypatch, moment):
    monkeypatch.setattr(repl, "BOOT_SECONDS", 4)
    chip, resets = running(OLD), []

    def reset_once():
        if moment in chip.output and not resets:
            resets.append(chip.now_ms)
            chip.power_cycle()

    deploy_new(deploy, chip, on_step=reset_once)
    assert resets
    assert chip.files() == NEW


def test_ctrl_c_in_mid_file_restarts_the_old_game_and_the_next_deploy_repairs(deploy, monkeypatch):
    write = serial.Serial.write

    def write_half_a_block(port, data):
        if len(data) == 4096:
            write(port, data[:2000])
            raise KeyboardInterrupt
        return write(port, data)

    chip = running(OLD)
    with serve(chip) as port, monkeypatch.context() as patch:
        patch.setattr(serial.Serial, "write", write_half_a_block)
        assert deploy(NEW, "--port", port)[0] == 130
    chip.run_until(lambda: banner(1).encode() in chip.output.rpartition(b"soft reboot")[2], 1000)
    deploy_new(deploy, chip)
    assert chip.files() == NEW


def test_read_file_restarts_the_game():
    chip = running(NEW | SAVES)
    with serve(chip) as port:
        assert read_file("/saves/attic.sav", port) == SAVES["saves/attic.sav"]
        assert read_file("/saves/attic.json", port) is None
    assert_starts_new_game(chip)


@pytest.mark.soak
def test_a_power_cut_at_any_flash_write_leaves_the_old_game_or_the_new(deploy):
    chip, flashes = running(OLD | SAVES), []
    layout = uf2.image.read(official_image())
    start, size = layout.filesystem_start, layout.filesystem_size
    chip.on_flash_write = lambda _: flashes.append(chip.read(start, size))
    deploy_new(deploy, chip)
    chip.on_flash_write = None

    # The stand-in board takes every cut, half-written ones too. Here: one for each set of files.
    versions = []
    for flash in {str(filesystem.unpack(flash)): flash for flash in flashes}.values():
        chip.power_cycle()
        chip.mcu.flash[start - FLASH_START : start - FLASH_START + size] = flash
        chip.output.clear()
        chip.run_until(lambda: re.search(rb"game .*\n", chip.output), 3000, step_ms=20)
        versions.append([banner(1), banner(2)].index(chip.output.decode().splitlines()[0]))
        assert chip.files().items() >= SAVES.items()
    assert versions == sorted(versions)
    assert set(versions) == {0, 1}


@pytest.mark.parametrize("release", [1, pytest.param(2, marks=pytest.mark.soak), "this"])
def test_what_making_room_spares_is_enough_to_ask_for_a_deploy(release):
    files = build(BOARD) if release == "this" else released(release)[0]
    chip = running({path: data for path, data in files.items() if SPARED.fullmatch(path)})
    chip.run_until(lambda: chip.backlight, step_ms=20)
    assert asks_for_a_deploy(chip)


def asks_for_a_deploy(chip):
    with Image.open(PICTURES / "incomplete_no_font.png") as message:
        return chip.panel.image() == message.convert("RGB")


def different(data):
    """A file with other bytes, which works as before."""
    if not data.startswith(b"PGAS"):
        return data + b" "
    checked = data[8:] + b"\xff\xff\0\0"  # an empty filler
    return b"PGAS" + zlib.crc32(checked).to_bytes(4, "little") + checked


@pytest.mark.soak
def test_a_deploy_that_is_cut_off_after_making_room_asks_on_the_screen_for_another(deploy):
    new = build(BOARD)
    outdated = {path: different(data) for path, data in new.items() if path != "main.py"}
    chip, flashes = running(with_inventory(new | outdated) | {"film.raw": bytes(600_000)}), []
    layout = uf2.image.read(official_image())
    start, size = layout.filesystem_start, layout.filesystem_size

    chip.on_flash_write = lambda _: (
        len(chip.flash_writes) % 60 == 1 and flashes.append(chip.read(start, size))
    )
    with serve(chip) as port:
        status, said = deploy(new, "--port", port, "--make-room")
    assert status == 0, said
    chip.on_flash_write = None

    shown = ""
    for flash in flashes:
        chip.power_cycle()
        chip.mcu.flash[start - FLASH_START : start - FLASH_START + size] = flash
        chip.output.clear()
        chip.run_until(lambda: chip.backlight, 20_000, step_ms=20)
        chip.run(100)
        shown += "M" if asks_for_a_deploy(chip) else "T" if repl.SHOWS in chip.output else "?"
    assert re.fullmatch("T+M+T*", shown)  # the old title, the message, the new title
