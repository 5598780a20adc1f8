"""A short way to each screen, for the monkey: random presses alone would seldom get to most.

A way begins at the title. It may miss, as when the game that it ends earns no monster.
"""

import sys

from rig import load

PERSON, NO_ONE, ROBOT1, RUNGS = 0, 255, 5, 8
LEARN = 2  # the keys of rows: of a game's menu,
HELP, OPTIONS = -2, -3  # of the set-up,
RENAME, FIGURE = 0, 1  # and of a person's page
ANY = None
KINDS = ("", "tutorial", "solo")


class Ways:
    def __init__(self, handheld, dice, games):
        self.handheld, self.app, self.dice = handheld, handheld.app, dice
        go, game = self.go, lambda: dice.choice(games)
        self.to = {
            "album.closer": lambda: go(["album.owners"], ANY, ANY),
            "album.earned": lambda: self.earn_a_monster(game()),
            "album.owners": lambda: go(["album.owners"]),
            "album.sheet": lambda: go(["album.owners"], ANY),
            "attic.reveal": lambda: self.leaf_to("attic.reveal", "attic"),
            "gumgum.tracer": lambda: self.pause("gumgum", "gumgum.tracer"),
            "gumgum.workshop": lambda: go(["menus.setup", "gumgum"], OPTIONS, "gumgum.workshop"),
            "menus.again": lambda: self.leaf_to("menus.again", game()),
            "menus.climbers": lambda: go(["menus.climbers", game()]),
            "menus.figure": lambda: go(["menus.people"], ANY, FIGURE),
            "menus.game": lambda: go(["menus.game", game()]),
            "menus.help": lambda: go(["menus.setup", game()], HELP),
            "menus.keyboard": lambda: go(["menus.people"], ANY, RENAME),
            "menus.ladder": lambda: go(["menus.climbers", game()], ANY),
            "setup.launch": lambda: self.launch(game(), dice.choice(KINDS)),
            "menus.notice": lambda: self.open_a_damaged_save(game()),
            "menus.options": lambda: go(["menus.setup", game()], OPTIONS),
            "menus.pause": lambda: self.pause(game()),
            "menus.people": lambda: go(["menus.people"]),
            "menus.person": lambda: go(["menus.people"], ANY),
            "menus.question": lambda: self.ask_to_start_over(game()),
            "menus.seat": lambda: go(["menus.setup", game()], dice.below(3)),
            "menus.selftest": lambda: go(["menus.selftest"]),
            "menus.settings": lambda: go(["menus.settings", None]),
            "menus.setup": lambda: go(["menus.setup", game()]),
            "menus.shelf": lambda: go(["menus.shelf"]),
            "menus.solo": lambda: go(["menus.solo", game()]),
            "menus.title": lambda: go(["menus.title", 0]),
            "menus.title languages": self.first_power_on,
            "menus.winner": lambda: self.leaf_to("menus.winner", game()),
            "menus.wins": lambda: go(["menus.wins", game()]),
        }
        for one in games:
            for kind in KINDS:
                self.to[f"{one}.play {kind}".strip()] = lambda o=one, k=kind: self.play(o, k)

    def go(self, first, *keys):
        self.app.start(*first)
        self.choose(*keys)

    def choose(self, *keys):
        for key in keys:
            screen = self.app.screen
            offered = [row[2] for row in screen.rows]
            if key is not ANY and key not in offered:
                return
            screen.cursor = self.dice.below(len(offered)) if key is ANY else offered.index(key)
            self.handheld.tap("confirm")

    def launch(self, game, kind):
        """A new game, of any seats and options."""
        dice, entry = self.dice, load(game + ".entry").ENTRY
        ids = [person.id for person in load("saves.people").read().people]
        slot, lesson = game, None
        if kind == "solo":
            slot, seats, options = game + "-solo", [PERSON], entry.solo
        elif kind == "tutorial":
            lesson = entry.tutorial
            seats, options = lesson.seats, lesson.options
        else:
            seats = [PERSON, ROBOT1 + dice.below(RUNGS)]
            seats += [
                dice.choice((PERSON, ROBOT1 + dice.below(RUNGS))) for _ in range(dice.below(3))
            ]
            options = self.any_options(game, len(seats))
        who = bytes([ids.pop(0) if ids and level == PERSON else NO_ONE for level in seats])
        is_guided = bool(lesson) or not dice.below(4)
        self.app.start("setup.launch", slot, seats, options, is_guided, who, lesson)

    def any_options(self, game, players):
        options = {}
        for name, _, choices in sys.modules["shared_rules.registry"].options(game):
            if name in ("first", "helped"):
                options[name] = self.dice.below(players)
            elif choices and name not in ("solo", "head_starts", "marks"):
                is_frame = name.startswith("store") or name.endswith("kettle")
                options[name] = self.dice.choice(list(choices[:2] if is_frame else choices))
        return options

    def play(self, game, kind=""):
        self.launch(game, kind)
        self.wait_while(lambda: self.handheld.name == "setup.launch")

    def wait_while(self, is_so):
        while is_so():
            self.app.step()

    def pause(self, game, *keys):
        self.play(game)
        screen = self.app.screen
        while keys and not screen.is_choosing():  # a game offers its own rows only then
            self.handheld.tap("confirm")
            self.handheld.settle()
        self.handheld.tap("back")
        self.choose(*keys)

    def ask_to_start_over(self, game):
        self.play(game)
        self.app.start("menus.title")
        self.go(["menus.game", game], LEARN)

    def leaf_to(self, page, game):
        """End a game unseen, and go through the pages after it."""
        self.play(game, self.dice.choice(KINDS))
        sitting = self.app.session
        while moves := sitting.match.game.legal_moves():
            sitting.play(self.dice.choice(moves), lambda event: False)
        assert sitting.store()
        self.app.start("setup.launch", sitting.slot)
        self.wait_while(lambda: self.handheld.name != "menus.winner")
        while self.handheld.name not in (page, "menus.again"):
            self.handheld.settle()
            self.handheld.tap("confirm")

    def earn_a_monster(self, game):
        family = load("saves.people").read()
        for person in family.people:
            person.monsters.clear()
        assert family.store()
        self.leaf_to("album.earned", game)

    def open_a_damaged_save(self, game):
        assert load("saves.storage").replace(game + ".sav", (b"damaged",))
        self.app.start("setup.launch", game)
        self.wait_while(lambda: self.handheld.name == "setup.launch")

    def first_power_on(self):
        """All goes but the people."""
        storage = load("saves.storage")
        self.app.store_settings()
        for folder in filter(storage.exists, ("", "now/")):
            for name in sys.modules["os"].listdir("/saves/" + folder):
                if name not in ("people.sav", "now"):
                    storage.remove(folder + name)
        self.app.start("menus.title")
