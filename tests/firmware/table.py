"""Ways to sit down at the simulated handheld. Everything goes through its buttons or its flash."""

import json
import struct
import zlib

from host_tools import boards
from host_tools.simulator import Handheld
from shared_rules.game import PERSON, ROBOT1
from shared_rules.match import Match

SHORTEST = {"attic": {"track": 8}, "gumgum": {"target": 20}}
ALL_LESSONS = 0x3FFFFFFF
TUTORIAL = 1  # a saved game's mode
ACTIONS = ("", "confirm", "back", "previous", "next", "up", "down", "left", "right")


def stored(content, version=1):
    """A file as the handheld stores it, written here from the format's description."""
    data = b"PGSV" + bytes([version]) + content
    return data + struct.pack("<I", zlib.crc32(data))


def fields_of(file):
    """Of a stored file whose content is a row of fields."""
    content, fields = file[5:-4], []
    while len(content) >= 2:
        end = 2 + int.from_bytes(content[:2], "little")
        fields.append(content[2:end])
        content = content[end:]
    return fields


def dictionary_of(file):
    """Of settings.sav or people.sav, in any format."""
    fields = [file[5:-4]] if file[5:7] in (b'{"', b"{}") else fields_of(file)
    return {key: value for field in fields for key, value in json.loads(field).items()}


def save_of(match, untaught=0):
    """In format 1, so every test that uses this also takes it through the migration."""
    return {f"saves/{match.game_id}.sav": stored(struct.pack("<I", untaught) + match.pack())}


def resumed(files, slot):
    """The firmware's own reading of a save, with its last move made. None if it sets it aside."""
    saves = {name: data for name, data in files.items() if name.startswith("saves/")}
    session = Handheld(files=saves).runtime.load("firmware.saves.resuming").resume(slot, bool)
    if session and session.last_move >= 0:
        session.play(session.last_move)
    return session


def settings_of(**values):
    return {"saves/settings.sav": stored(json.dumps(values).encode())}


def read_settings(files):
    return dictionary_of(files["saves/settings.sav"])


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


def learning(game_id, board=boards.DEFAULT):
    """A handheld at the first tip of "Learn to play"."""
    handheld = switched_on(board, settings_of())
    tutorial = handheld.runtime.load(f"firmware.{game_id}.entry").ENTRY.tutorial
    match = Match(game_id, [PERSON, ROBOT1], tutorial.seed, tutorial.options)
    session = handheld.store(match, ALL_LESSONS)
    session.mode, session.head_checksum = TUTORIAL, None
    session.store()
    handheld.restart()
    handheld.settle()
    handheld.press("confirm")
    return handheld


def keys(handheld):
    return [spot.key for spot in handheld.screen.spots]


def here(handheld):
    """The key of the spot under the cursor."""
    return keys(handheld)[handheld.screen.cursor]


def chosen_settings(handheld):
    names = ("language", "muted", "brightness", "pace")
    return {name: getattr(handheld.app.settings, name) for name in names}


def presses_to(handheld, key):
    """The fewest buttons that choose the spot with that key, by the stick if there is one."""
    screen, present = handheld.screen, {button.action for button in handheld.board.buttons}
    steers = "up" in present and (is_playing(handheld) or "next" not in present)
    actions = [ACTIONS.index(one) for one in (ACTIONS[5:] if steers else ("next", "previous"))]
    if hasattr(screen, "values"):  # in a menu, left and right change a value
        actions = actions[:2]
    load, forget = handheld.runtime.load, handheld.runtime.load("firmware.ui.loader").briefly
    way_to = forget(lambda: load("firmware.ui.hand").way_to)
    return [ACTIONS[action] for action in way_to(screen, keys(handheld).index(key), actions)]


def go_to(handheld, key):
    """Move the cursor to the spot with that key."""
    handheld.press(*presses_to(handheld, key)[:-1])


def pick(handheld, key):
    go_to(handheld, key)
    handheld.press("confirm")


def is_playing(handheld):
    return hasattr(handheld.screen, "timeline")


def presses_for(handheld, move):
    """For the first spot whose moves begin with `move`. So SKIP takes the next gum of a pipe."""
    return presses_to(handheld, next(key for key in keys(handheld) if key[0] == move))


def play(handheld, move, hurry=True):
    """Make a move, and get to the next choice or the end. Returns every button pressed."""
    pressed = presses_for(handheld, move)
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
        if hurry or handheld.screen.tutor.is_waiting:
            handheld.tap("confirm")


def play_to_the_end(handheld, random, hurry=True):
    while is_playing(handheld):
        if handheld.screen.is_choosing():
            play(handheld, random.choice(handheld.screen.game.legal_moves()), hurry)
        else:
            wait_for_a_choice(handheld, hurry)


def redrawn(handheld):
    """The picture after drawing all of it afresh."""
    assert "present" not in vars(handheld.app), "mark this test `every_frame`"
    handheld.runtime.load("firmware.graphics.canvas").damage()
    handheld.app.present()
    return handheld.image()
