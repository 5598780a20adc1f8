"""family.py FOLDER: a new family goes through every menu, with frames that may not allocate.

Prints the screens that were seen.
"""

import json

from rig import Handheld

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


def type_a_name():
    go([3], "confirm", [0], ["z"], ["o"], ["ë"])
    while handheld.app.screen.rows[handheld.app.screen.cursor][2] != "done":
        go("next")


def finish_unseen():
    """Play a saved game to its last move, but not on to its ranking."""
    go("confirm")
    sitting = handheld.app.session
    while sitting.match.game.legal_moves():
        sitting.play(sitting.match.game.legal_moves()[0], lambda event: False)
    sitting.store()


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
handheld = Handheld()
type_a_name()
go("confirm")
handheld = Handheld()
while handheld.name != "menus.again":
    go("confirm")
look_round()
print(json.dumps(sorted(seen)))
