"""locked.py FOLDER GAME|menus: goes through a game or the menus, knowing only spots and entries.

Frames run with the heap locked, as on the chip. One that allocates ends this with its traceback.
Prints the screens that were seen.
"""

import json
import sys

import micropython
from rig import Dice, Handheld, load, plan, store_given_saves

PERSON, ROBOT1, ROBOT8, NO_ONE = 0, 5, 12, 255
AT_THE_TABLE, TUTORIAL, FIRST_TRY = 0, 1, 3
ALL_SEATS = [(PERSON, 0), (ROBOT8, NO_ONE), (PERSON, 1), (ROBOT1, NO_ONE)]
WATCHED_MOVES = 12  # at their own speed; the rest are hurried
STEERING = ("next", "previous", "up", "down", "left", "right")

dice = Dice(1)
seen = set()


def steer(presses=3):
    seen.add(handheld.name)
    for _ in range(presses):
        handheld.press(dice.choice([action for action in STEERING if action in handheld.pins]))


def look_at_the_menus():
    """Every spot of every menu under the cursor, and every choice of each value."""
    for way, _ in plan()["ways"]:
        handheld.follow(way)
        handheld.run(2000)
        screen = handheld.app.screen
        for number, key in enumerate(handheld.offered()):
            screen.aim(number)
            handheld.settle()
            for _ in getattr(screen, "values", {}).get(key, ((),))[0]:
                handheld.press("right")
        steer()
        handheld.press("confirm")
        handheld.run(1000)


def look_round(play):
    """Every row of the pause menu but the last, which leaves."""
    handheld.press("back")
    seen.add(handheld.name)
    for key in handheld.offered()[:-1]:
        if handheld.app.screen is play:
            handheld.press("back")
        if key in handheld.offered():
            handheld.pick(key)
            handheld.settle()
        if handheld.app.screen is not play:
            steer()
        while handheld.app.screen is not play:
            handheld.press("back")


def play_through(*launch):
    handheld.launch(*launch)
    play, choices = handheld.app.screen, 0
    while play in handheld.app.screens:
        if handheld.app.screen is not play:
            steer()
            handheld.press("back")  # from a view of the game's own
        elif play.tutor.is_waiting:
            handheld.settle()
            handheld.tap("confirm")
        elif play.is_choosing():
            choices += 1
            handheld.run(6000 if choices < 3 else 0)
            if choices == 3:
                look_round(play)
            handheld.press("confirm")  # with nothing picked
            steer(1 + dice.below(3))
            handheld.tap("confirm")
        elif play.match.moves_played() > WATCHED_MOVES:
            play.timeline.hurry()
        handheld.app.step()
    for _ in range(40):
        handheld.run(3000)
        steer()
        if handheld.name == "setup.again":
            return
        handheld.press("confirm")
    raise AssertionError("the pages after the game do not end")


def play_every_way(game):
    entry = load(game + ".entry").ENTRY
    tutorial, solo, together = entry.tutorial.options, entry.solo, entry.together
    most = __import__("shared_rules.registry").registry.largest_head_start
    for number, options in enumerate(plan()["options"][game]):
        if number % 2 and most(game, options):
            options.update(head_starts=[most(game, options), 0, 1, 0], marks=[1, 0, 0, 0])
        play_through(game, ALL_SEATS, options, AT_THE_TABLE if number % 2 else FIRST_TRY)
    play_through(game, [(PERSON, 0), (ROBOT1, NO_ONE)], tutorial, TUTORIAL)
    if solo:
        play_through(game + "-solo", [(PERSON, 0)], solo, FIRST_TRY)
    if together:
        play_through(game, ALL_SEATS[:3], together)


try:
    handheld = Handheld()
    if sys.argv[2] == "menus":  # of a new handheld, and then of the large family's
        steer()
        look_at_the_menus()
    store_given_saves()
    handheld = Handheld()
    look_at_the_menus() if sys.argv[2] == "menus" else play_every_way(sys.argv[2])
    print(json.dumps(sorted(seen)))
except MemoryError as error:
    micropython.heap_lock()  # locked or not, it ends unlocked
    while micropython.heap_unlock():
        pass
    sys.print_exception(error)
    print("That line allocates. See 'A frame must not allocate' in docs/adding-a-game.md.")
    sys.exit(1)
