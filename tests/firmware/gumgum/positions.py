"""Positions on the classic machine from which each decision and each station is a move away."""

from host_tools.build.program import program
from shared_rules.game import PERSON
from shared_rules.gumgum import layout, notation
from shared_rules.match import Match
from tests.firmware import table

SLOTS = ["blue", "red", "lid", "pink", "green", "yellow", "purple", "green", "yellow", "purple"]
SLOTS += ["red", "lid", "blue", "pink", "yellow", None, "lid", "green", None]
SYMBOLS = [None] * 8 + ["gear"] + [None] * 6 + ["piston", "flame", "conveyor", None]
START = {
    "slots": SLOTS,
    "symbols": SYMBOLS,
    "conveyor": ["red", "blue", "lid", "pink"],
    "stacks": [["green", "red"], ["yellow", "blue", "red"], ["purple"]],
    "scores": [7, 12, 4],
    "numbers": [2, 5, 3, 1, 4],
    "kettles": ["gear", "red yellow", "flame", "piston"] * 2,
    "covers": [0, 1],
    "corner": 0,
    "switches": ["right", "right", "left", "right", "left"],
}
OFFERED = 8  # the slot that is on offer after sliding to the left

TAKEN = [0, layout.TAKE]
LID_ON_OFFER = {"slots": [*SLOTS[:OFFERED], "lid", *SLOTS[OFFERED + 1 :]]}
DECISIONS = {
    "slider": {},
    "pipe": {"moves": [0]},
    "cross": {"under": "cross_switch", "moves": TAKEN},
    "check": {"under": "green_kettle", "moves": TAKEN},
    "lift": {"under": "spinner", "options": {"spinner": "maintenance"}, "moves": TAKEN},
    "vent": {
        "under": "spinner",
        "options": {"spinner": "gauge", "conveyor": "open"},
        "start": {"slots": ["lid", "lid", *SLOTS[2:]]},
        "moves": TAKEN,
    },
}


def match_at(under="gear", options=None, moves=(), start=None, seats=(PERSON,) * 3):
    """Sliding left passes a green gum and offers a yellow one, with `under` under it."""
    match = Match("gumgum", list(seats), 1, options or {})
    symbols = [*SYMBOLS[:OFFERED], under, *SYMBOLS[OFFERED + 1 :]]
    notation.set_position(match.game, {**START, "symbols": symbols, **(start or {})})
    match.game.board.finish_turn()  # or the set-up would be shown
    for move in moves:
        match.play(move)
    return match


def sit_down(under="gear", options=None, moves=(), start=None, seats=(PERSON,) * 3, **more):
    return table.continued(match_at(under, options, moves, start, seats), **more)


def until(handheld, is_there):
    """Run frame by frame to the first moment at which `is_there(stage)` holds."""
    for _ in range(5000):
        if is_there(handheld.screen.stage):
            handheld.app.present()
            return
        assert not handheld.screen.is_choosing(), "the turn has stopped before that"
        handheld.app.step()
    raise TimeoutError


def lenses(handheld):
    """From now on, note each secret that is shown: its picture, its place and its milliseconds."""
    stage, shown = handheld.screen.stage, []
    reveal, step = stage.reveal, handheld.app.step

    def noted(picture, point):
        shown.append([picture, point, 0, stage.count + 1, handheld.clock.now])
        reveal(picture, point)

    def timed():
        step()
        for secret in shown:
            if len(secret) > 3 and secret[3] < stage.count:
                secret[2] = handheld.clock.now - secret[4]
            else:
                del secret[3:]

    stage.reveal, handheld.app.step = noted, timed
    return shown


def calls(owner, method):
    """From now on, note the arguments of each call."""
    noted, original = [], getattr(owner, method)
    setattr(owner, method, lambda *args, **more: noted.append(args) or original(*args, **more))
    return noted


def opened(files):
    """A handheld in the first frame of the game that it continues."""
    handheld = table.switched_on(files=files)
    handheld.tap("confirm")
    while not table.is_playing(handheld):
        handheld.app.step()
    return handheld


def large(sheet, frame):
    """The sprite for a "gum", a "symbol" or a "number"."""
    return number_of("sprite", f"gumgum.{sheet}_large") + frame - (sheet != "symbol")


def number_of(kind, name):
    """Of a "sprite" or of "words"."""
    return program().assets.number(kind, name)
