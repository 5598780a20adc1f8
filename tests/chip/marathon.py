"""Runs on the chip in place of `start.run`: whole games through the menus, of each kind in turn.

Nothing is drawn and no time is spent waiting, since neither touches the heap. After each game
it notes the live heap and the largest free block at the title.
"""

import gc

from firmware.boot import start

CONFIRM, BACK, NEXT = 1, 2, 4
PLAY, SETTINGS, ALBUM, PEOPLE = 0, 1, 2, 3
NEW, START, HOME, PAUSED_SETTINGS = 1, -1, 2, 2


def name():
    return type(app.screen).__module__[len("firmware.") :]


def step():
    activity = app.screen.tick(1000)
    if activity == 3:
        app.screen.muse(1 << 28)
    elif activity == 2:
        app.screen.act()
        app._change_screen()
    return activity


def press(*actions):
    for action in actions:
        app.screen.press(action)
        app._change_screen()
        while not name().endswith(".play") and step():
            pass


def pick(key):
    while app.screen.rows[app.screen.cursor][2] != key:
        press(NEXT)
    press(CONFIRM)


def largest_block():
    low, high = 0, gc.mem_free()
    while high - low > 256:
        middle = (low + high) // 2
        try:
            bytearray(middle)
            low = middle
        except MemoryError:
            high = middle
    return low


def play(game):
    for key in (ALBUM, PEOPLE, SETTINGS):
        pick(key)
        press(NEXT if key == SETTINGS else CONFIRM)
        while name() != "menus.title":
            press(BACK)
    pick(PLAY)
    press(*[NEXT] * (game % 2) + [CONFIRM])
    pick(NEW)
    pick(START)
    choices = 0
    while name().endswith(".play"):
        if not step() and app.screen.is_choosing():
            choices += 1
            if choices % 8 == 3:
                press(BACK)
                pick(PAUSED_SETTINGS)
                press(BACK, BACK)
            moves = app.screen.game.legal_moves()
            app.screen.commit(moves[-1 if len(moves) < 3 else (choices + game) % len(moves)])
    while name() != "menus.again":
        while step():
            pass
        press(CONFIRM)
    pick(HOME)


def run(games, first, withheld):
    """`withheld` only takes up heap, to show that some is to spare."""
    global app
    app = start.boot(*start.drivers())
    with open("/heap", "w") as file:
        for game in range(games):
            play(first + game)
            gc.collect()
            print(gc.mem_alloc(), largest_block(), file=file)
            file.flush()
