"""family_cuts.py FOLDER TEARS CHANGE...: cuts the power in every flash write of each change.

The flash begins with the files in FOLDER/saves, and each change is made with the buttons. Prints
for each its counts, and what the handheld holds afterwards.
"""

import json
import os
import sys

from cuts import cut_everywhere, whole
from rig import Dice, Handheld, given_saves, load

SLOTS = ("attic", "gumgum")
PLAYERS, SETTINGS = 3, 1  # the keys of rows: of the title,
RENAME, DELETE, SOMEONE_NEW = 0, 2, -1  # of the people,
PAUSES_SETTINGS, START = 2, -1  # and of the pause menu and the set-up


def content(name):
    return b"".join(load("saves.storage").pieces(name, 1 << 20))


def books(handheld):
    family = load("saves.people").read()
    found = {
        "people": ([person.as_stored() for person in family.people], family.last_id),
        "settings": load("saves.settings").read(),
    }
    for slot in SLOTS:
        is_saved = load("saves.slots").exists(slot)
        found[slot] = whole(load("saves.resuming").resume(slot)) if is_saved else None
        found[slot + ".json"] = content(slot + ".json")
    assert not load("saves.storage").notices and handheld.name == "menus.title", "a file is damaged"
    return found


def before(handheld, *keys):
    """Pick these rows, and return the function that picks the last."""
    for key in keys[:-1]:
        handheld.pick(key)

    def change():
        handheld.pick(keys[-1])
        handheld.settle()

    return change


def open_game(handheld, slot):
    handheld.app.start("setup.launch", slot)
    while handheld.name == "setup.launch":
        handheld.app.step()


def first_language(handheld):
    return before(handheld, 2)


def language(handheld):
    return before(handheld, SETTINGS, "language")


def language_in_a_game(handheld):
    open_game(handheld, "attic")
    handheld.tap("back")
    return before(handheld, PAUSES_SETTINGS, "language")


def new_person(handheld):
    return before(handheld, PLAYERS, SOMEONE_NEW, "bear")


def first_name(handheld):
    handheld.app.start("menus.person", 1)
    return before(handheld, RENAME, "z", "o", "ë", "done")


def other_name(handheld):
    handheld.app.start("menus.person", 1)
    return before(handheld, RENAME, "a", "done", True)


def deleted_person(handheld):
    handheld.app.start("menus.person", 3)
    return before(handheld, DELETE, True)


def new_game(handheld):
    """In place of a saved one. That stores the set-up too."""
    sys.modules["os"].dice = Dice(1)  # the same seed at every try
    handheld.app.start("menus.setup", "attic")

    def change():
        handheld.pick(START)
        handheld.pick(True)
        while handheld.name == "setup.launch":
            handheld.app.step()

    return change


def play_unseen(slot):
    """To the last move, but not on to the ranking."""
    handheld, dice = Handheld(), Dice(3)
    open_game(handheld, slot)
    sitting = handheld.app.session
    while moves := sitting.match.game.legal_moves():
        sitting.play(dice.choice(moves), lambda event: False)
    assert sitting.store()
    return sitting.match.game.winners()


def result(handheld, slot):
    def change():
        open_game(handheld, slot)
        while not hasattr(handheld.app.screen, "outcome"):
            handheld.app.step()

    return change


def long_save(handheld):
    """One of format 1 moves to format 2 as it is opened. After a cut, `books` is the second try."""
    return lambda: open_game(handheld, "gumgum")


def report(change, counts, winners=None):
    found = books(Handheld())
    print(
        json.dumps(
            {
                "change": change,
                "counts": counts,
                "winners": winners,
                "people": found["people"][0],
                "settings": found["settings"],
                "moves": {slot: list(found[slot][1]) for slot in SLOTS if found[slot]},
                "formats": {
                    name: content(name)[4] for name in os.listdir("/saves") if name.endswith(".sav")
                },
            }
        )
    )


Handheld()
for name, data in given_saves():
    assert load("saves.storage").replace(name, (data,))
tears = int(sys.argv[2])
for change in sys.argv[3:]:
    if change.endswith("_result"):
        slot = change.split("_")[0]
        winners = play_unseen(slot)
        report(
            change, cut_everywhere(lambda on, slot=slot: result(on, slot), books, tears), winners
        )
    else:
        report(change, cut_everywhere(globals()[change], books, tears))
