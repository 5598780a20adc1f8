"""monkey.py FOLDER SEED EVENTS GAMES LANGUAGES: random edges, with bounce, chords and holds.

Contacts also bounce in the middle of flash writes.
Frames run with the heap locked, so one that allocates fails here too.
"""

import json
import sys

from rig import Dice, Handheld, clock, flash, machine

GAMES = sys.argv[4].split(",")
LANGUAGES = int(sys.argv[5])
dice = Dice(int(sys.argv[2]))
clock.now = clock.PERIOD - 20_000  # the counter wraps early on
handheld = Handheld()
visits = {}
escaped = set()
languages = set()
onward = "next" if "next" in handheld.pins else "down"


def bounce():
    pin = dice.choice(list(handheld.pins.values()))
    if dice.below(8) == 0:
        level = machine.levels[pin]
        machine.drive(pin, 1 - level)
        machine.drive(pin, level)


def escape():
    """From anywhere, four buttons lead to the title."""
    flash.on_write = None
    for pin in handheld.pins.values():
        machine.drive(pin, 1)
    while handheld.app.buttons.waiting():
        handheld.app.step()
    trail = []
    for _ in range(200):
        name, screen = handheld.name, handheld.app.screen
        if name == "menus.title":
            escaped.update(trail)
            return
        trail.append(name)
        if name in ("menus.pause", "menus.again"):
            handheld.tap("confirm" if screen.cursor == len(screen.rows) - 1 else onward)
        elif hasattr(screen, "timeline") or not hasattr(screen, "match"):
            handheld.tap("back")
        else:  # a page after a game
            handheld.settle()
            handheld.tap("confirm")
    raise AssertionError("no way out: " + " ".join(trail[-20:]))


moves = [action for action in handheld.pins if action not in ("confirm", "back")]
for event in range(int(sys.argv[3])):
    if event % 500 == 0:
        # Rare BACK gets deep into a game, and frequent BACK wanders the menus.
        back_odds = dice.choice((5, 30, 3000, 3000))
        escape()
        if dice.below(3):  # random presses alone would seldom get there
            handheld.app.start("menus.launch", dice.choice(GAMES), [0, 0, 5 + dice.below(8)], {})
        handheld.app.settings["language"] = dice.below(LANGUAGES)
        handheld.app.apply_settings()
    languages.add(handheld.app.settings["language"])
    name = handheld.name
    if name not in escaped and dice.below(4) == 0:
        escape()
    flash.on_write = bounce
    visits[name] = visits.get(name, 0) + 1
    action = dice.choice(("confirm", dice.choice(moves)))
    pin = handheld.pins["back" if dice.below(back_odds) == 0 else action]
    level = 1 - machine.levels[pin]
    for _ in range(dice.choice((0, 0, 1, 3))):
        machine.drive(pin, level)
        clock.sleep_ms(dice.below(2))
        machine.drive(pin, 1 - level)
    machine.drive(pin, level)
    if level == 0 and dice.below(5):  # most presses are short, and the rest make chords
        clock.sleep_ms(dice.below(40))
        machine.drive(pin, 1)
    # A game heeds a choice only after a pause, so there must be some of those.
    for _ in range(dice.choice((0, 1, 1, 1, 2, 2, 6, 45)) if dice.below(5000) else 4_000):
        handheld.app.step()
escape()
print(json.dumps({"visits": visits, "escaped": sorted(escaped), "languages": list(languages)}))
