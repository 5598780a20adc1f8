"""monkey.py FOLDER SEED EVENTS LANGUAGES: random edges and touches, with bounce, chords and holds.

Contacts also bounce in the middle of flash writes.
Frames run with the heap locked, so one that allocates fails here too.

Each stretch of events begins with a few stops on a tour of every screen in every language, and
goes on wherever the buttons lead. Prints how many presses each screen took in each language.
"""

import json
import sys

from rig import Dice, Handheld, clock, flash, load, machine, store_given_saves
from ways import TUTORIAL, Ways

EVENTS = int(sys.argv[3])
LANGUAGES = int(sys.argv[4])
STRETCH = 500  # events
LONG_STRETCH = 4000  # enough to end a game
STOPS = 4  # in each stretch
PRESSES_AT_A_STOP = 2  # the monkey is led back until the screen has taken these
EVENTS_AFTER_A_STOP = 30
TOUCH_SPELL = 8  # events: of four such spells, one is mostly touches
KINDS = ("", None, "tutorial", "", "together", "solo")  # of game after the stops; None is the title

dice = Dice(int(sys.argv[2]))
clock.now = clock.PERIOD - 20_000  # the counter wraps early on
handheld = Handheld()
store_given_saves()
app = handheld.app
app.close()  # or the title would take the pointer's code along
pointer = load("ui.pointer").Pointer(app)
handheld.start(app.home)
ways = Ways(handheld, dice)
STARTS = [(game, kind) for kind in KINDS for game in ways.games]
touches = {}
visits = {}
presses = {}
ended = {}  # games that the random presses played to their end
escaped = {"menus.title"}
events = bounces_in_writes = 0
back_odds = 30
onward = "next" if "next" in handheld.pins else "down"
moves = [action for action in handheld.pins if action not in ("confirm", "back")]


def replace_and_note(name, *arguments, replace=app.replace):
    if name == "results.winner" and flash.on_write:
        ended[place()] = ended.get(place(), 0) + 1
    replace(name, *arguments)


app.replace = replace_and_note


def place():
    name, session = handheld.name, app.session
    if handheld.is_playing() and session.mode == TUTORIAL:
        return name + " tutorial"
    if handheld.is_playing() and session.match.game.options.get("solo"):
        return name + (" solo" if len(session.seats) == 1 else " together")
    return name + " languages" * (type(app.screen).__name__ == "Languages")


def presses_at(name):
    return presses.setdefault(name, [0] * LANGUAGES)


def step():
    """A frame, in which the screen may take one of the monkey's presses."""
    if app.buttons.waiting() and not app.power.is_dim():
        presses_at(place())[app.settings.language] += 1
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
    pointer.cancel()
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
        if name in ("menus.pause", "setup.again"):
            handheld.tap("confirm" if screen.cursor == len(screen.spots) - 1 else onward)
        elif name == "menus.title languages":
            handheld.tap("confirm")
        elif any(type(one).__module__.endswith(".winner") for one in app.screens):
            handheld.settle()
            handheld.tap("confirm")
        else:
            handheld.tap("back")
    raise AssertionError("no way out: " + " ".join(trail[-20:]))


def set_out(language):
    escape()
    app.power.wake()
    app.settings.language = language
    app.apply_settings()


def point():
    """On a spot, or anywhere on the picture and around it."""
    spots = app.screen.spots
    x, y, width, height = (
        dice.choice(spots).box if spots and dice.below(3) else (-30, -30, 300, 300)
    )
    return x + dice.below(width + 1), y + dice.below(height + 1)


def touch():
    """A tap, two taps or a stroke. The finger may stay down, while the buttons go on."""
    touches[place()] = touches.get(place(), 0) + 1
    x, y = point()
    for _ in range(dice.choice((1, 2, 2))):
        pointer.down(x, y)
        for _ in range(dice.below(3)):
            step()
        if not dice.below(4):
            x, y = point()
            pointer.move(x, y)
        if dice.below(10):
            pointer.up(x, y)


def edge():
    action = dice.choice(("confirm", dice.choice(moves)))
    pin = handheld.pins["back" if dice.below(back_odds) == 0 else action]
    level = 1 - machine.levels[pin]
    pointer.use(False)
    for _ in range(dice.choice((0, 0, 1, 3))):
        machine.drive(pin, level)
        clock.sleep_ms(dice.below(2))
        machine.drive(pin, 1 - level)
    machine.drive(pin, level)
    if level == 0 and dice.below(5):  # most presses are short, and the rest make chords
        clock.sleep_ms(dice.below(40))
        machine.drive(pin, 1)


def random_event():
    global events
    if visits.get(place(), 0) >= 30 and place() not in escaped:
        escape()
    events += 1
    flash.on_write = bounce
    visits[place()] = visits.get(place(), 0) + 1
    touch() if events // TOUCH_SPELL % 4 == 0 and dice.below(8) else edge()
    for _ in range(dice.choice((0, 1, 1, 1, 2, 2, 6, 20)) if dice.below(5000) else 4_000):
        step()


def stop_at(name, language):
    wanted = presses_at(name)[language] + PRESSES_AT_A_STOP
    for _ in range(200):
        if presses_at(name)[language] >= wanted and name in touches:
            return
        if (place(), app.settings.language) != (name, language):
            set_out(language)
            ways.go_to(name)
            clock.sleep_ms(30)  # or the next edge would count as a bounce of the way's last press
        elif name not in escaped:
            escape()
        elif name not in touches:
            touch()
        else:
            random_event()
    raise AssertionError("no way to " + name)


def tour():
    """Every place in turn. The languages take turns, and shift by one with each round."""
    names, shift = ways.plan["places"], dice.below(LANGUAGES)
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
        handheld.start("setup.launch", *ways.new_game(game, kind))
    while events < end:
        random_event()


stops = tour()
number = 0
while events < EVENTS:
    has_toured = number * STOPS >= len(ways.plan["places"]) * LANGUAGES
    is_long = has_toured and not dice.below(4)
    stretch(number, min(events + (LONG_STRETCH if is_long else STRETCH), EVENTS))
    number += 1
escape()
result = {"events": events, "bounces_in_writes": bounces_in_writes, "escaped": sorted(escaped)}
print(json.dumps(dict(result, visits=visits, presses=presses, touches=touches, ended=ended)))
