"""The family's file, and short cuts through the menus and to the end of a game."""

import json
import random

from tests.firmware.table import (
    dictionary_of,
    go_to,
    is_playing,
    pick,
    settings_of,
    stored,
    switched_on,
)

PEOPLE = "saves/people.sav"
FIGURES = ["gnome", "captain", "sunny", "frog", "fox", "witch", "bunny", "bear"]
NO_ONE = 255
LAST_BEAT = 64

# The keys of the title, a game's menu, the set-up, a person's page and the last page.
PLAY, SETTINGS, ALBUM, PLAYERS = "menus.shelf", "menus.settings", "album.owners", "players.people"
CONTINUE, NEW, LEARN, SOLO = "setup.launch", "setup.table", "setup.learner", "setup.solo"
WINS, LADDER, TOGETHER = "results.wins", "setup.ladder_players", "together"
START, HELP, OPTIONS = "start", "setup.help", "setup.options"
RENAME, FIGURE, DELETE, SNACK = range(4)
AGAIN, NEW_SETUP, HOME, NEXT_ROBOT = range(4)


def people_of(*people, **more):
    """Each is what sets one person apart. The file is written from the format's description."""
    people = [{"id": n, "figure": FIGURES[n]} | person for n, person in enumerate(people)]
    family = {"people": people, "last_id": len(people) - 1} | more
    return {PEOPLE: stored(json.dumps(family).encode())}


def table_of(game_id, *players, **options):
    return settings_of(**{f"{game_id}.table": {"players": players, "wishes": options}})


def read_people(handheld):
    """By id."""
    file = dictionary_of(handheld.flash.files[PEOPLE])
    people = file.get("people") or [file[key] for key in file if key.startswith("person.")]
    return {one["id"]: one for one in people}


def at_the_title(files=None, board="waveshare_13", seed=0):
    return switched_on(board, settings_of() | (files or {}), seed)


def in_menu_of(game_id, files=None, **more):
    handheld = at_the_title(files, **more)
    open_game(handheld, game_id)
    return handheld


def open_game(handheld, game_id):
    pick(handheld, PLAY)
    pick(handheld, game_id)


def start(handheld, key=START):
    """Pick the row that starts a game, and return its match without waiting for a choice."""
    go_to(handheld, key)
    handheld.tap("confirm")
    while not handheld.screen_name.endswith(".play"):
        assert handheld.app.activity, f"{handheld.screen_name} waits"
        handheld.app.step()
    return handheld.app.session.match


def at_random(seed):
    dice = random.Random(seed)
    return lambda game: dice.choice(game.legal_moves())


def emptiest(game):
    """In the attic, with a perfect memory."""
    return min(game.legal_moves(), key=game.mouth)


def fullest(game):
    return max(game.legal_moves(), key=game.mouth)


def play_unseen(handheld, *choosers):
    """Play the open game to its end with no screen, and switch off and on before the ranking."""
    session = handheld.app.session
    game = session.match.game
    while game.legal_moves():
        session.play(choosers[game.to_move() % len(choosers)](game), lambda event: False)
    assert session.is_stored
    handheld.restart()
    handheld.settle()
    return session.slot


def press_and_skip(handheld):
    """Confirm, and go straight to the last beat of each show that follows."""
    handheld.tap("confirm")
    while handheld.app.activity:
        if hasattr(handheld.screen, "beat"):
            handheld.screen.beat = LAST_BEAT
        handheld.app.step()


def finish(handheld, *choosers):
    """The same, and then on to the ranking."""
    go_to(handheld, play_unseen(handheld, *choosers))
    press_and_skip(handheld)
    while is_playing(handheld):  # the last move has a tip
        press_and_skip(handheld)
    assert handheld.screen_name == "results.winner"
    return handheld.screen.outcome


def leaf_on(handheld):
    """To the last page. Returns the monsters that were shown as new."""
    monsters = []
    while handheld.screen_name != "setup.again":
        if handheld.screen_name == "album.earned":
            kind, number = handheld.screen.pages[0]
            monsters += [] if kind else [number]
        press_and_skip(handheld)
    return monsters
