"""monkey.py FOLDER SEED EVENTS GAMES LANGUAGES: random edges, with bounce, chords and holds.

Contacts also bounce in the middle of flash writes.
Frames run with the heap locked, so one that allocates fails here too.

Each stretch of events begins with a few stops on a tour of every screen in every language, and
goes on wherever the buttons lead. Prints how many presses each screen took in each language.
"""

import json
import sys

from rig import Dice, Handheld, clock, flash, machine
from ways import Ways

EVENTS = int(sys.argv[3])
GAMES = sys.argv[4].split(",")
LANGUAGES = int(sys.argv[5])
STRETCH = 500  # events
LONG_STRETCH = 4000  # enough to end a game
STOPS = 4  # in each stretch
PRESSES_AT_A_STOP = 2  # the monkey is led back until the screen has taken these
EVENTS_AFTER_A_STOP = 30
# What follows the stops: a new game of some kind, or else the title.
STARTS = [(game, kind) for kind in ("", None, "tutorial", "", None, "solo") for game in GAMES]

dice = Dice(int(sys.argv[2]))
clock.now = clock.PERIOD - 20_000  # the counter wraps early on
handheld = Handheld()
app = handheld.app
ways = Ways(handheld, dice, GAMES)
visits = {}
presses = {}
ended = {}  # games that the random presses played to their end
escaped = {"menus.title"}
events = bounces_in_writes = 0
back_odds = 30
onward = "next" if "next" in handheld.pins else "down"
moves = [action for action in handheld.pins if action not in ("confirm", "back")]
opened = ""  # the module that was last opened by name


def open_and_note(name, *arguments, open_screen=app.open):
    global opened
    opened = name
    if name == "menus.winner" and flash.on_write and ".play" in place():
        ended[place()] = ended.get(place(), 0) + 1
    open_screen(name, *arguments)


app.open = open_and_note


def place():
    name, sitting = handheld.name, app.session
    if name.endswith(".play"):
        is_solo = len(sitting.match.seats) == 1
        return name + (" tutorial" if sitting.is_tutorial else " solo" if is_solo else "")
    if type(app.screen).__name__ == "Languages":
        return name + " languages"
    return opened if name == "menus.options" else name  # the help's screen is of that class too


def presses_at(name):
    return presses.setdefault(name, [0] * LANGUAGES)


def step():
    """A frame, in which the screen may take one of the monkey's presses."""
    if app.buttons.waiting() and not app.power.is_dim():
        presses_at(place())[app.settings["language"]] += 1
    app.step()


def bounce():
    global bounces_in_writes
    pin = dice.choice(list(handheld.pins.values()))
    if dice.below(4) == 0:
        bounces_in_writes += 1
        level = machine.levels[pin]
        machine.drive(pin, 1 - level)
        machine.drive(pin, level)


def escape():
    """From anywhere, four buttons lead to the title."""
    flash.on_write = None
    for pin in handheld.pins.values():
        machine.drive(pin, 1)
    while app.buttons.waiting():
        step()
    trail = []
    for _ in range(200):
        name, screen = place(), app.screen
        if name == "menus.title":
            escaped.update(trail)
            return
        trail.append(name)
        if name in ("menus.pause", "menus.again"):
            handheld.tap("confirm" if screen.cursor == len(screen.rows) - 1 else onward)
        elif name == "menus.title languages":
            handheld.tap("confirm")
        elif hasattr(screen, "timeline") or not hasattr(screen, "match"):
            handheld.tap("back")
        else:  # a page after a game
            handheld.settle()
            handheld.tap("confirm")
    raise AssertionError("no way out: " + " ".join(trail[-20:]))


def set_out(language):
    escape()
    app.power.wake()
    app.settings["language"] = language
    app.apply_settings()


def random_event():
    global events
    if visits.get(place(), 0) >= 30 and place() not in escaped:
        escape()
    events += 1
    flash.on_write = bounce
    visits[place()] = visits.get(place(), 0) + 1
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
        step()


def stop_at(name, language):
    wanted = presses_at(name)[language] + PRESSES_AT_A_STOP
    for _ in range(200):
        if presses_at(name)[language] >= wanted:
            return
        if (place(), app.settings["language"]) != (name, language):
            set_out(language)
            ways.to[name]()
            clock.sleep_ms(30)  # or the next edge would count as a bounce of the way's last press
        elif name not in escaped:
            escape()
        else:
            random_event()
    raise AssertionError("no way to " + name)


def tour():
    """Every place in turn. The languages take turns, and shift by one with each round."""
    names, shift = sorted(ways.to), dice.below(LANGUAGES)
    while True:
        for number, name in enumerate(names):
            yield name, (number + shift) % LANGUAGES
        shift += 1


def stretch(number, end):
    global back_odds
    back_odds = 30
    for _ in range(STOPS):
        stop_at(*next(stops))
        for _ in range(EVENTS_AFTER_A_STOP):
            random_event()
    set_out(dice.below(LANGUAGES))
    game, kind = STARTS[number % len(STARTS)]
    # Rare BACK gets deep into a game, and frequent BACK wanders the menus.
    back_odds = dice.choice((5, 30, 3000) if kind is None else (30, 3000, 3000, 3000))
    if kind is not None:
        ways.launch(game, kind)
    while events < end:
        random_event()


stops = tour()
number = 0
while events < EVENTS:
    has_toured = number * STOPS >= len(ways.to) * LANGUAGES
    is_long = has_toured and not dice.below(4)
    stretch(number, min(events + (LONG_STRETCH if is_long else STRETCH), EVENTS))
    number += 1
escape()
result = {"events": events, "bounces_in_writes": bounces_in_writes, "escaped": sorted(escaped)}
print(json.dumps(dict(result, visits=visits, presses=presses, ended=ended)))
