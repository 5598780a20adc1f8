"""Ways to sit down at the simulated handheld. Everything goes through its buttons or its flash."""

import importlib
import json
import struct
import zlib

from host_tools import boards
from host_tools.simulator import Handheld
from shared_rules.game import PERSON
from shared_rules.match import Match

SHORTEST = {"attic": {"track": 8}, "gumgum": {"target": 20}}
ALL_LESSONS = 0x3FFFFFFF


def stored(content, version=1):
    """A file as the handheld stores it, written here from the format's description."""
    data = b"PGSV" + bytes([version]) + content
    return data + struct.pack("<I", zlib.crc32(data))


def save_of(match, untaught=0):
    return {f"saves/{match.game_id}.sav": stored(struct.pack("<I", untaught) + match.pack())}


def resumed(files, slot):
    """The firmware's own reading of a save of any format, or None if it sets it aside."""
    saves = {name: data for name, data in files.items() if name.startswith("saves/")}
    return Handheld(files=saves).runtime.load("firmware.saves.resuming").resume(slot)


def settings_of(**values):
    return {"saves/settings.sav": stored(json.dumps(values).encode())}


def read_settings(files):
    return json.loads(files["saves/settings.sav"][5:-4])


def switched_on(board=boards.DEFAULT, files=None, seed=0):
    handheld = Handheld(boards.load(board), files, seed).power_on()
    handheld.settle()
    return handheld


def continued(match, board=boards.DEFAULT, untaught=0, **settings):
    """A handheld that has just continued `match` from its save."""
    handheld = switched_on(board, save_of(match, untaught) | settings_of(**settings))
    handheld.press("confirm")
    return handheld


def new_game(game_id, seats=(PERSON, PERSON), seed=1, options=None, **more):
    options = SHORTEST[game_id] if options is None else options
    return continued(Match(game_id, list(seats), seed, options), **more)


def go_to(handheld, key):
    """Move a menu's cursor to the row with that key."""
    keys = [row[2] for row in handheld.screen.rows]
    handheld.press(*["next"] * ((keys.index(key) - handheld.screen.cursor) % len(keys)))


def pick(handheld, key):
    go_to(handheld, key)
    handheld.press("confirm")


def is_playing(handheld):
    return hasattr(handheld.screen, "timeline")


def presses_for(handheld, move):
    driver = importlib.import_module(f"tests.firmware.{handheld.screen.match.game_id}.driver")
    four_buttons = all(button.action != "up" for button in handheld.board.buttons)
    return driver.presses_for(handheld.screen, move, four_buttons)


def play(handheld, move, hurry=True):
    """Make a move, and get to the next choice or the end. Returns every button pressed."""
    pressed = presses_for(handheld, move)
    handheld.settle()
    handheld.press(*pressed[:-1])
    handheld.tap(pressed[-1])
    wait_for_a_choice(handheld, hurry)
    return pressed


def wait_for_a_choice(handheld, hurry=True):
    """Let the game run on, putting tips away, until a person chooses or the game is over."""
    while True:
        handheld.app.step()
        if not is_playing(handheld) or handheld.screen.is_choosing():
            handheld.settle()
            return
        is_tip = handheld.screen.guide.is_waiting
        if not handheld.app.activity or (hurry and not is_tip):
            handheld.tap("confirm")


def play_to_the_end(handheld, random, hurry=True):
    while is_playing(handheld):
        if handheld.screen.is_choosing():
            play(handheld, random.choice(handheld.screen.game.legal_moves()), hurry)
        else:
            wait_for_a_choice(handheld, hurry)


def redrawn(handheld):
    """The picture after drawing all of it afresh."""
    handheld.runtime.load("firmware.graphics.canvas").damage()
    handheld.app.present()
    return handheld.image()
