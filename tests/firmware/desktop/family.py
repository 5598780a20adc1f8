"""family.py FOLDER: a new family goes through every menu, with frames that may not allocate.

Then the power is cut in each flash write of a new name and of a game's result. Prints the screens
that were seen, and what each cut left.
"""

import json

from rig import BLOCK, BLOCKS, Handheld, PowerCut, flash

seen = set()


def go(*steps):
    """Each is a button, or in a list the key of a row to pick."""
    for step in steps:
        if isinstance(step, list):
            handheld.pick(step[0])
        else:
            handheld.tap(step)
        handheld.settle()
        seen.add(handheld.name)


def look_round():
    go(*["next"] * len(handheld.app.screen.rows))


def first_person():
    return __import__("firmware.saves.people", None, None, ("read",)).read().people[0]


def cut_everywhere(prepare, write, recover):
    """What `recover` returns after a cut in each of the writes that `write` makes."""
    global handheld
    flash.file.seek(0)
    before = flash.file.read(BLOCK * BLOCKS)
    outcomes = []
    while True:
        flash.file.seek(0)
        flash.file.write(before)
        handheld = Handheld()
        prepare()
        flash.writes_left, flash.torn = len(outcomes) + 1, len(outcomes) % 4
        try:
            write()
            flash.writes_left = -1
            return outcomes
        except PowerCut:
            handheld = Handheld()
            outcomes.append(recover())


def type_a_name():
    go([3], "confirm", [0], ["z"], ["o"], ["ë"])
    while handheld.app.screen.rows[handheld.app.screen.cursor][2] != "done":
        go("next")


def finish_unseen():
    """Play a saved game to its last move, but not on to its ranking."""
    go("confirm")
    sitting = handheld.app.sitting
    while sitting.match.game.legal_moves():
        sitting.play(sitting.match.game.legal_moves()[0], lambda event: False)
    sitting.store()


def count_and_tell():
    if handheld.app.screen.rows[0][2] == "attic":
        go("confirm")
    person = first_person()
    return [person.results("attic").played, person.monsters[:1], handheld.name]


handheld = Handheld()
handheld.run(6000)
go("next", "previous", "confirm", [1])
look_round()
go("back", [3], [-1], "next", "confirm", [2], [False], "back", "back")
go([2], "confirm")
look_round()
go("confirm", "next", "back", "back", "back", [0], "next", "previous", "confirm")
for row in (3, 4, 5):
    go([row])
    look_round()
    go("back")
go([5], "confirm")
look_round()
go("back", "back", [1], [2])
look_round()
go([(5, 255)], [-2], "confirm")
look_round()
go("back", [-3], ["monster"], "next", "back")
look_round()
go("back", [-1])

handheld = Handheld()
finish_unseen()
names = cut_everywhere(type_a_name, lambda: go("confirm"), lambda: first_person().name)
results = cut_everywhere(lambda: None, lambda: go("confirm"), count_and_tell)
while handheld.name != "menus.again":
    go("confirm")
look_round()
print(json.dumps({"seen": sorted(seen), "names": names, "results": results}))
