"""Whatever happens in a household, each finished game counts once, for those who played it."""

import collections
import random

import pytest

from host_tools.simulator import Handheld
from shared_rules.registry import GAMES
from tests.firmware.family import (
    DELETE,
    NEW,
    PLAYERS,
    RENAME,
    SOLO,
    START,
    at_random,
    in_menu_of,
    open_game,
    people_of,
    play_unseen,
    read_people,
    start,
)
from tests.firmware.table import SHORTEST, is_playing, keys, pick, resumed, settings_of
from tests.sweeps import first_then_soak

SOMEONE_NEW = -1


class Household:
    """Does things by the buttons, and keeps its own account of who finished which game."""

    def __init__(self, seed):
        self.dice = random.Random(seed)
        tables = {f"{game_id}.table": {"wishes": SHORTEST[game_id]} for game_id in GAMES}
        self.handheld = Handheld(files=settings_of(**tables) | people_of({}, {}, {}))
        self.flash = self.handheld.flash
        self.begun = {}  # by each game's seed: its id, and who sat down to it
        self.finished = set()  # of those seeds
        self.deleted = set()
        self.backups = []
        self.switch_on()

    def switch_on(self):
        self.handheld.restart()
        self.handheld.app.present = lambda: None  # nobody looks
        self.handheld.settle()

    def saves(self):
        return {name: data for name, data in self.flash.files.items() if name.startswith("saves/")}

    def put_back(self, saves):
        for name in self.saves():
            del self.flash.files[name]
        self.flash.files.update(saves)

    def people(self):
        return Handheld(files=self.saves()).runtime.load("firmware.saves.people").read(print).people

    def slots(self):
        return [key for key in keys(self.handheld) if "." not in key]

    def do(self, action):
        """Every other time, the power goes at one of its last writes."""
        moments = [self.saves()]
        self.flash.on_change = lambda: moments.append(self.saves())
        before = {person.id for person in self.people()}
        slot = action()
        self.flash.on_change = lambda: None
        if action != self.restore:
            if self.dice.random() < 1 / 2:
                self.put_back(self.dice.choice(moments[-8:]))
            after = {person.id for person in self.people()}
            self.deleted |= before - after
            assert not self.deleted & after
        session = slot and resumed(self.saves(), slot)
        if session and not session.match.game.legal_moves():
            self.finished.add(session.match.seed)
        self.switch_on()

    def ask(self, key):
        pick(self.handheld, key)
        if self.handheld.screen_name == "menus.question":
            pick(self.handheld, True)

    def begin(self):
        handheld, game_id = self.handheld, self.dice.choice(GAMES)
        handheld.seed = len(self.begun) + 1
        ids = [person.id for person in self.people()]
        ids = self.dice.sample(ids, self.dice.choice([1, 2, 2]))
        self.begun[handheld.seed] = game_id, ids
        open_game(handheld, game_id)
        pick(handheld, SOLO if len(ids) == 1 else NEW)
        for chair, person in enumerate(ids if len(ids) > 1 else ()):
            pick(handheld, chair)
            pick(handheld, (0, person))
        self.ask(ids[0] if len(ids) == 1 else START)
        assert is_playing(handheld)

    def play(self):
        """On in a saved game, mostly to its end. One that had ended goes to its ranking."""
        if not self.slots():
            return None
        slot = self.dice.choice(self.slots())
        self.go_on(slot)
        session = self.handheld.app.session
        for _ in range(self.dice.choice([5, 9999, 9999, 9999])):
            if moves := session.match.game.legal_moves():
                session.play(self.dice.choice(moves))
                session.file_moves()
        return slot

    def go_on(self, slot):
        pick(self.handheld, slot)
        while is_playing(self.handheld) and not self.handheld.screen.is_choosing():
            self.handheld.press("confirm")

    def on_someones_page(self, *then):
        for key in (PLAYERS, self.dice.choice(self.people()).id, *then):
            pick(self.handheld, key)

    def rename(self):
        self.on_someones_page(RENAME, self.dice.choice("abc"), "done")
        self.handheld.press("confirm") if self.handheld.screen_name == "menus.question" else None

    def delete(self):
        if len(self.people()) > 2:
            self.on_someones_page(DELETE, True)

    def add(self):
        if len(self.people()) < 8:
            pick(self.handheld, PLAYERS)
            pick(self.handheld, SOMEONE_NEW)
            self.handheld.press("confirm")

    def back_up(self):
        self.backups.append((self.saves(), set(self.finished), set(self.deleted)))

    def restore(self):
        """As `saves restore` and the page do it: the backup, and nothing else."""
        if self.backups:
            saves, finished, deleted = self.dice.choice(self.backups)
            self.put_back(saves)
            self.finished, self.deleted = set(finished), set(deleted)


@pytest.mark.parametrize("seed", first_then_soak(1, range(25)))
def test_every_finished_game_is_credited_exactly_once_to_those_who_played_it(seed):
    home = Household(seed)
    actions = [home.begin] * 3 + [home.play] * 6
    actions += [home.rename, home.delete, home.add, home.back_up, home.restore]
    checked = 0
    for _ in range(60):
        home.do(home.dice.choice(actions))
        if len(home.finished) > checked:  # at once, since a restore may take it back
            checked += 1
            check(home)
    check(home)
    assert checked


def check(home):
    """With every saved game continued, so that those that have ended come to their ranking."""
    saves = home.saves()
    for slot in home.slots():
        home.go_on(slot)
        home.switch_on()
    wanted = collections.Counter(
        (person, home.begun[seed][0]) for seed in home.finished for person in home.begun[seed][1]
    )
    counted = {(one.id, game): one.results(game).played for one in home.people() for game in GAMES}
    assert counted == {key: wanted[key] for key in counted}
    home.put_back(saves)
    home.switch_on()


def test_a_game_that_ended_as_the_power_went_counts_even_if_a_new_one_replaces_it():
    handheld = in_menu_of("attic", people_of({}, {}))
    pick(handheld, NEW)
    start(handheld)
    play_unseen(handheld, at_random(1))
    open_game(handheld, "attic")
    for key in (NEW, START, True):
        pick(handheld, key)
    assert [one["games"]["attic"]["played"] for one in read_people(handheld).values()] == [1, 1]


def test_a_finished_game_is_not_replaced_while_the_flash_has_no_room_for_its_result():
    handheld = in_menu_of("attic", people_of({}, {}))
    pick(handheld, NEW)
    start(handheld)
    play_unseen(handheld, at_random(1))
    storage = handheld.runtime.load("firmware.saves.storage")
    real = storage.replacing
    storage.replacing = lambda name, pieces: [False] if name == "people.sav" else real(name, pieces)
    open_game(handheld, "attic")
    for key in (NEW, START, True):
        pick(handheld, key)
    assert handheld.screen_name == "menus.notice"
    handheld.restart()
    handheld.press("confirm")
    assert [one["games"]["attic"]["played"] for one in read_people(handheld).values()] == [1, 1]
