"""A short way to each screen, for the monkey: random presses alone would seldom get to most.

A way may miss, as when the game that it ends earns no monster.
"""

import sys

from rig import load, plan, store_given_saves

PERSON, NO_ONE, ROBOT1, RUNGS = 0, 255, 5, 8
AT_THE_TABLE, TUTORIAL, FIRST_TRY = 0, 1, 3


class Ways:
    def __init__(self, handheld, dice):
        self.handheld, self.app, self.dice = handheld, handheld.app, dice
        self.plan = plan()
        self.games = sorted(self.plan["options"])

    def go_to(self, place):
        name, _, kind = place.partition(" ")
        folder, handheld = name.split(".")[0], self.handheld
        game = folder if folder in self.games else self.dice.choice(self.games)
        ways = [way for way, screen in self.plan["ways"] if screen == place]
        store_given_saves("people.sav")  # whoever the monkey has deleted is back
        if ways:
            handheld.follow(self.dice.choice(ways))
        elif kind == "languages":
            self.first_power_on()
        elif name == "menus.notice":
            assert load("saves.storage").replace(game + ".sav", (b"damaged",))
            handheld.launch(game)
        elif name == "setup.launch":
            handheld.start(name, *self.new_game(game, ""))
        elif name.endswith(".play"):
            handheld.launch(*self.new_game(game, kind))
        else:
            handheld.launch(*self.new_game(game, self.dice.choice(("", "", "solo", "together"))))
            self.look_for(name)

    def new_game(self, game, kind):
        """Of any seats and options."""
        dice, entry = self.dice, load(game + ".entry").ENTRY
        mode = dice.choice((AT_THE_TABLE, AT_THE_TABLE, FIRST_TRY))
        if kind == "solo":
            return game + "-solo", [(PERSON, 0)], entry.solo, mode
        if kind == "tutorial":
            return game, [(PERSON, 0), (ROBOT1, NO_ONE)], entry.tutorial.options, TUTORIAL
        levels = [PERSON, ROBOT1 + dice.below(RUNGS)]
        levels += [dice.choice((PERSON, ROBOT1 + dice.below(RUNGS))) for _ in range(dice.below(3))]
        players = [(level, NO_ONE if level else seat) for seat, level in enumerate(levels)]
        if kind == "together" and entry.together:
            return game, players, entry.together, mode
        return game, players, self.any_options(game, len(players)), mode

    def any_options(self, game, players):
        dice, registry = self.dice, sys.modules["shared_rules.registry"]
        options = {}
        for name, _, choices in registry.options(game):
            is_frame = name.startswith("store") or name.endswith("kettle") or name == "slider"
            if choices and not is_frame and name not in ("solo", "help", "helped"):
                options[name] = dice.choice(list(choices))
        most = registry.largest_head_start(game, options) * dice.below(2)
        options["head_starts"] = [dice.below(most + 1) for _ in range(players)]
        options["marks"] = [dice.below(2) for _ in range(players)]
        options["first"] = dice.below(players)
        return options

    def look_for(self, name):
        """In the pause menu, or else among the pages after the game, which is ended unseen."""
        handheld = self.handheld
        while name != "menus.pause" and not self.app.screen.is_choosing():
            handheld.press("confirm")
        handheld.tap("back")
        if name in handheld.offered():
            handheld.pick(name)
        if handheld.name == name:
            return
        session = self.app.session
        while moves := session.match.game.legal_moves():
            session.play(self.dice.choice(moves))
        handheld.launch(session.slot)
        while handheld.name not in (name, "setup.again"):
            handheld.app.step()
            if handheld.name != name and not self.app.activity:
                handheld.tap("confirm")

    def first_power_on(self):
        """All goes but the people."""
        self.handheld.start(self.app.home)
        storage = load("saves.storage")
        for folder in filter(storage.exists, ("", "now/")):
            for name in sys.modules["os"].listdir("/saves/" + folder):
                if name not in ("people.sav", "now"):
                    storage.remove(folder + name)
        self.handheld.start(self.app.home, None, True)
