"""locked.py FOLDER GAME: plays any game through, knowing nothing of it but its entry.

Frames run with the heap locked, as on the chip. One that allocates ends this with its traceback.
"""

import sys

import micropython
from rig import Dice, Handheld, load

PERSON, EXPERT = 0, 3
ALL_SEATS = [PERSON, EXPERT, PERSON, EXPERT]
NEW_GAME, OPTIONS = 1, -3  # the keys of two rows
WATCHED_MOVES = 12  # at their own speed; the rest are hurried
STEERING = ("next", "previous", "up", "down", "left", "right")

game_id = sys.argv[2]
dice = Dice(1)


def steer():
    for _ in range(3):
        handheld.press(dice.choice([action for action in STEERING if action in handheld.pins]))


def look_round(play):
    """Every row of the pause menu but the last, which leaves."""
    row = 0
    while True:
        handheld.press("back")
        rows = handheld.app.screen.rows
        if row >= len(rows) - 1:
            return handheld.press("back")
        handheld.pick(rows[row][2])
        row += 1
        handheld.settle()
        if handheld.app.screen is not play:
            steer()
        while handheld.app.screen is not play:
            handheld.press("back")


def look_at_the_set_up():
    """Every choice of every option, and every screen of the game's own that is behind one."""
    handheld.app.start("menus.game", game_id)
    handheld.pick(NEW_GAME)
    if OPTIONS not in [row[2] for row in handheld.app.screen.rows]:
        return
    handheld.pick(OPTIONS)
    for row in handheld.app.screen.rows[:-1]:
        handheld.pick(row[2])
        for _ in range(12):
            if handheld.name != "menus.options":
                steer()
            handheld.press("confirm" if handheld.name != "menus.options" else "right")
        if handheld.name != "menus.options":
            handheld.press("back")


def varied(options, number):
    """As `number` rises, each option that has few choices goes through them all."""
    options = dict(options)
    for name, _, choices in (
        __import__("shared_rules.registry").registry.options(game_id)
    ):
        if (
            choices is not None
            and len(choices) <= 5
            and name not in ("solo", "helped", "marks", "blue_kettle")
        ):
            options[name] = choices[number % len(choices)]
    return options


def play_through(*launch):
    handheld.app.start("setup.launch", *launch)
    while handheld.name == "setup.launch":
        handheld.app.step()
    play, choices = handheld.app.screen, 0
    while play.game.to_move() >= 0 or handheld.app.screen is play:
        handheld.app.step()
        if handheld.app.screen is not play:
            handheld.press("back")  # from a view of the game's own, which steering has opened
        elif play.guide.is_waiting:
            handheld.settle()
            handheld.press("confirm")
        elif play.is_choosing():
            handheld.run(1000 if choices < 3 else 0)
            steer()
            choices += 1
            if choices == 3 and handheld.app.screen is play:
                look_round(play)
            if handheld.app.screen is play and play.is_choosing():
                handheld.settle()
                handheld.tap("confirm")
        elif play.match.moves_played() > WATCHED_MOVES:
            play.timeline.hurry()
    for _ in range(20):
        handheld.run(1500)
        steer()
        if handheld.name == "menus.again":
            return
        handheld.press("confirm")
    raise AssertionError("the pages after the game do not end")


try:
    handheld = Handheld()
    entry = load(game_id + ".entry").ENTRY
    look_at_the_set_up()
    for number in range(4):
        options = varied(entry.options_for(dict(entry.preferred or {})), number)
        play_through(game_id, ALL_SEATS, options, True)
    if lesson := entry.tutorial:
        play_through(game_id, lesson.seats, lesson.options, True, b"", lesson)
    if entry.solo:
        play_through(game_id + "-solo", [PERSON], entry.solo)
except MemoryError as error:
    micropython.heap_lock()  # locked or not, it ends unlocked
    while micropython.heap_unlock():
        pass
    sys.print_exception(error)
    print("That line allocates in a frame. See 'What a frame may do' in docs/adding-a-game.md.")
    sys.exit(1)
