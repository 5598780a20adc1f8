"""family_cuts.py FOLDER TEARS CHANGE...: cuts the power in every flash write of each change.

The flash begins with the files in FOLDER/saves, and each change is made on the screens. A change
is a function of this module, and may be followed by ":SLOT". Prints for each its counts, and what
the handheld holds afterwards.
"""

import json
import os
import sys

from cuts import continued, cut_everywhere, whole
from rig import Dice, Handheld, flash, load, store_given_saves

SLOTS = ("attic", "gumgum", "attic-solo", "gumgum-solo")
PLAYERS, SETTINGS = "players.people", "menus.settings"  # the keys of spots: of the title,
RENAME, FIGURE, DELETE, SNACK, SOMEONE_NEW = 0, 1, 2, 3, -1  # of the people,
FISH = 50  # of the snacks,
RECAP, TIPS = 3, 4  # of the pause menu,
FRENCH = 3  # and of the languages


def content(name):
    return b"".join(load("saves.storage").pieces(name, 1 << 20))


def books(handheld):
    warnings = []
    family = load("saves.people").read(warnings.append)
    found = {
        "people": ([person.as_stored() for person in family.people], family.last_id),
        "settings": handheld.app.settings.read(),
        "is_safe": handheld.app.display.is_safe,
        "suspect": content("crash.suspect"),
    }
    for slot in SLOTS:
        is_saved = load("saves.slots").exists(slot)
        found[slot] = whole(continued(slot, warnings.append)) if is_saved else None
        found[slot + ".json"] = content(slot + ".json")
    assert not warnings and handheld.name == "menus.title", "a file is damaged"
    return found


def before(handheld, *keys):
    """Pick these spots, and return the function that picks the last."""
    for key in keys[:-1]:
        handheld.pick(key)

    def change():
        handheld.pick(keys[-1])
        handheld.settle()

    return change


def first_language(handheld):
    return before(handheld, FRENCH)


def language(handheld):
    return before(handheld, SETTINGS, "language")


def pause(handheld, slot):
    handheld.launch(slot)
    while not handheld.app.screen.is_choosing():
        handheld.press("confirm")
    handheld.tap("back")


def language_in_a_game(handheld, slot):
    pause(handheld, slot)
    return language(handheld)


def tips(handheld, slot):
    pause(handheld, slot)
    return before(handheld, TIPS)


def recap(handheld, slot):
    pause(handheld, slot)
    return before(handheld, RECAP)


def opened_people(handheld):
    """An old file moves to today's format as it is read. After a cut, `books` is the second try."""
    return before(handheld, PLAYERS)


def opened_save(handheld, slot):
    """Likewise."""
    return lambda: handheld.launch(slot)


def new_person(handheld):
    return before(handheld, PLAYERS, SOMEONE_NEW, "bear")


def first_name(handheld):
    return before(handheld, PLAYERS, 1, RENAME, "z", "o", "é", "done")


def other_name(handheld):
    return before(handheld, PLAYERS, 1, RENAME, "a", "done", True)


def other_figure(handheld):
    return before(handheld, PLAYERS, 1, FIGURE, "frog")


def other_snack(handheld):
    return before(handheld, PLAYERS, 1, SNACK, FISH)


def deleted_person(handheld):
    return before(handheld, PLAYERS, 3, DELETE, True)


def crash(handheld, slot=""):
    return lambda: load("boot.crash").report(ValueError(), handheld.app.display, slot)


def safe_display(handheld):
    """Keeps the safe settings, or gives them up if they were kept."""
    handheld.app.display.is_safe = True  # as if BACK were held at power-on
    handheld.start("menus.selftest")
    handheld.tap("confirm")
    return lambda: handheld.tap("confirm")


def new_game(handheld, slot):
    """In place of a saved one. That stores the set-up too, or the best of a solo game."""
    sys.modules["os"].dice = Dice(1)  # the same seed at every try
    game, _, is_solo = slot.partition("-")
    handheld.start("setup.solo" if is_solo else "setup.table", game)

    def change():
        handheld.pick(handheld.offered()[-1] if is_solo else "start")
        handheld.pick(True)
        while handheld.name == "setup.launch":
            handheld.app.step()

    return change


def play_unseen(slot):
    """To the last move, but not on to the ranking."""
    Handheld()
    session, dice = continued(slot, print), Dice(3)
    while moves := session.match.game.legal_moves():
        session.play(dice.choice(moves))
    assert session.is_stored
    return session.match.game.winners()


def result(handheld, slot):
    def change():
        handheld.launch(slot)
        while handheld.is_playing():
            handheld.app.screen.timeline.hurry()
            handheld.app.screen.tutor.put_away()
            handheld.app.step()
        handheld.settle()

    return change


Handheld()
store_given_saves()
for change in sys.argv[3:]:
    name, *slot = change.split(":")
    winners = play_unseen(*slot) if name == "result" else None
    counts = cut_everywhere(lambda on: globals()[name](on, *slot), books, int(sys.argv[2]))  # noqa: B023
    Handheld()
    formats = {one: content(one)[4] for one in os.listdir("/saves") if one.endswith(".sav")}
    image = flash.image()
    found = books(Handheld())
    flash.restore(image)  # reading has moved every old file to today's format
    report = {"change": change, "counts": counts, "winners": winners, "formats": formats}
    moves = {slot: list(found[slot][1]) for slot in SLOTS if found[slot]}
    print(
        json.dumps(dict(report, people=found["people"][0], settings=found["settings"], moves=moves))
    )
