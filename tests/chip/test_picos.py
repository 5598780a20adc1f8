"""The one firmware on the other Picos and on a newer MicroPython: it boots, plays and saves."""

import contextlib
import random

import pytest

from host_tools import boards, npm, uf2
from host_tools.build import build
from host_tools.build.program import program
from host_tools.errors import UserError
from host_tools.simulator import Handheld
from host_tools.uf2 import official, picos
from shared_rules.game import PERSON
from shared_rules.match import Match
from shared_rules.registry import GAMES
from tests.chip.pico_w import NEWER_FOR_A_PICO
from tests.chip.side_by_side import SideBySide
from tests.firmware.table import SHORTEST, save_of
from tests.sweeps import first_then_soak

emulator = pytest.importorskip("host_tools.emulator", reason="TIER 3 SKIPPED: needs rp2040py")
pytestmark = pytest.mark.chip

RELEASES = {
    "pico_w": picos.PICOS["pico_w"].release,
    "1.27": NEWER_FOR_A_PICO,
    "pico2_w": picos.PICOS["pico2_w"].release,
}


@contextlib.contextmanager
def chip_of(kind, board, files, **options):
    from host_tools.emulator import rp2350

    try:
        base = official.fetch(RELEASES[kind])
        if kind == "pico2_w":
            npm.package(*rp2350.PACKAGE)
    except UserError as error:
        pytest.skip(f"{kind} SKIPPED. {error}")
    image = uf2.make(files, base)
    if kind == "pico2_w":
        with rp2350.Rp2350(board, image, **options) as chip:
            yield chip
    else:
        yield emulator.Chip(board, image, **options)


def saves_in(files, game_id):
    return {name: data for name, data in files.items() if name.endswith(f"/{game_id}.sav")}


@pytest.mark.parametrize(
    ("kind", "name", "game_id"),
    [
        ("pico_w", "waveshare_13", "gumgum"),
        pytest.param("1.27", "waveshare_13", "attic", marks=pytest.mark.soak),
        pytest.param("pico2_w", "waveshare_13", "attic", marks=pytest.mark.soak),
        *(
            pytest.param(kind, "pico_display_2", game_id, marks=pytest.mark.soak)
            for kind in RELEASES
            for game_id in GAMES
        ),
    ],
)
def test_a_turn_is_played_and_saved_as_in_the_simulator(kind, name, game_id):
    board, dice = boards.load(name), random.Random(1)
    saves = save_of(Match(game_id, [PERSON, PERSON], 1, SHORTEST[game_id]))
    with chip_of(kind, board, build(board) | saves) as chip:
        both = SideBySide(chip, saves)
        both.press("confirm")
        game = both.simulator.screen.game
        first = game.to_move()
        while game.to_move() == first:
            both.play(dice.choice(game.legal_moves()))
        saved = saves_in(chip.files(), game_id)
    assert saved == saves_in(both.simulator.flash.files, game_id) != saves


def test_a_pico_2_shows_the_simulators_first_screen():
    board = boards.load()
    with chip_of("pico2_w", board, build(board)) as chip:
        SideBySide(chip)


ALL_ASSETS = """
from binascii import crc32
def checksum(assets, languages):
    total = 0
    for language in range(languages):
        assets.set_language(language)
        for number in range(len(assets.where)):
            total = crc32(assets.view(number), total)
    return total
"""
SUM_ON_CHIP = """
import sys
sys.path.insert(0, "/pocketgames")
from firmware.boot import start
from firmware.graphics import assets
with open("sum", "w") as file:
    file.write(repr(checksum(assets, %d)))
"""


@pytest.mark.parametrize("kind", first_then_soak(2, RELEASES))
def test_every_asset_is_found_where_littlefs_has_put_it(kind):
    board, languages, host = boards.load(), len(program().assets.languages), {}
    main = ALL_ASSETS + SUM_ON_CHIP % languages
    with chip_of(kind, board, build(board) | {"main.py": main.encode()}) as chip:
        chip.run(3000)
        found = chip.files()["sum"].decode()
    exec(ALL_ASSETS, host)
    assets = Handheld(board).runtime.load("firmware.graphics.assets")
    assert found == repr(host["checksum"](assets, languages))


CLOCKS = b"""
import machine, sys, time
sys.path.insert(0, "/pocketgames")
from firmware.drivers import chip
seen = [machine.freq()]
chip.set_clocks()
seen += [machine.freq(), chip.has_usb_host()]
start = time.ticks_ms()
chip.doze(50)
seen += [time.ticks_diff(time.ticks_ms(), start) // 10, machine.freq()]
with open("seen", "w") as file:
    file.write(repr(seen))
"""


def test_a_pico_2_keeps_to_125_mhz_after_a_doze():
    board = boards.load()
    with chip_of("pico2_w", board, build(board) | {"main.py": CLOCKS}) as chip:
        chip.run(400)
        assert chip.files()["seen"] == b"[150000000, 125000000, False, 5, 125000000]"


def test_a_pico_2_answers_on_usb_after_a_soft_reset():
    with chip_of("pico2_w", boards.load(), {}, usb=True) as chip:
        for typed in (b"", b"\x04", b"6 * 7\r"):
            chip.write(typed)
            chip.run(100)
        assert b"\r\n42\r\n" in chip.output.partition(b"soft reboot")[2]
