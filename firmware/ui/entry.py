"""How a game presents itself to the menus. Each game's folder has an entry.py with an ENTRY.

The comments name the place in a words.toml that each text must have.
"""

from firmware.ui import loader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from shared_rules.game import Options

BY_LOT = -1  # a choice in the set-up that is drawn at random when the game starts
COVER_STRIPS = 5
PREVIEW_SIZE = 48  # of the square that `Entry.draw_preview` may fill


class Choice:
    """One value of an option. With no words, its row shows the value as a number."""

    def __init__(
        self, value: "Any", words: "int | bytes" = 0, picture: int = 0, about: int = 0
    ) -> None:
        self.value = value  # a number or a string, so that the set-up can be remembered
        self.words = words  # [value], or a name
        self.picture = picture  # of 24 pixels at most: it stands in for the option's icon
        self.about = about  # [card]: it stands in for the option's sentence


class Option:
    """A row of the set-up. Its first choice is the one that the handheld prefers."""

    def __init__(
        self,
        name: str,
        icon: int,
        label: int,
        about: int,
        choices: "Sequence[Choice]",
        others: "Sequence[int]" = (),
    ) -> None:
        self.name = name
        self.icon = icon
        self.label = label  # [label]
        self.about = about  # [card]
        self.choices = choices
        self.others = others  # numbers that are not offered, but stay if the last set-up had one


class SubmenuRow:
    """A row of the set-up that opens a screen of the game's own, as `SCREEN(app, setup)`.

    That screen changes `setup.options`, a dictionary of numbers and strings that is remembered.
    """

    choices = ()

    def __init__(self, screen: str, icon: int, label: int, about: int) -> None:
        self.name = screen
        self.icon = icon
        self.label = label  # [row]
        self.about = about  # [card]


class Tutorial:
    """The fixed game that "Learn to play" starts: a person against the gentlest robot."""

    def __init__(self, seed: int, options: "Options") -> None:
        self.seed = seed
        self.options = options


class Entry:
    cover = 0  # the first of the strips of a 224×80 picture
    title = 0  # words for the cover, which the page reads aloud
    emblem = 0  # a sprite of about 22 pixels
    resume = 0  # [row]: the title's row that continues this game

    rows: "Sequence[Option | SubmenuRow]" = ()  # the options of the set-up, before who starts
    tutorial = Tutorial(0, {})

    solo: "Options | None" = None  # the options of a game for one, whose rules have a `score`
    together_goal = 0  # the score with which a team wins
    solo_words = 0  # [row]
    solo_about = 0  # [card]: what the player is to do
    solo_unit = 0  # [long_hint]: what the score counts
    together: "Options | None" = None  # those of a game that all win or lose as one

    praise = 0  # [praise]: the winner's title
    fans: "Sequence[int]" = ()  # sprites of up to 48 pixels, which cheer beside the winner
    pages: tuple[str, ...] = ()  # the modules of the `Page`s that follow the ranking
    preload: tuple[str, ...] = ()  # modules that those import: loaded one by one, to spare a wait
    # A module with `note(tally, game, events)`, which is called after each move with 32 bytes that
    # are saved with the game, `done_by(game, tally, seat)` and `highlights(game, tally)`.
    achievements = ""

    def draw_option(self, name: str, value: "Any", right: int, y: int, colour: int) -> bool:
        """Draw a value as a picture in its row and return True, or leave it to the menu."""
        return False

    def prepare_preview(self, options: "Options") -> None:
        """Work out what `draw_preview` needs. Called at each change, with the heap open."""

    def draw_preview(self, name: str, value: "Any", x: int, y: int) -> bool:
        """Draw a choice in a square of PREVIEW_SIZE and return True, or leave it to the menu."""
        return False

    def options_for(self, options: "Options") -> "Options":
        """The rules' options for those that the set-up holds. BY_LOT may stay."""
        return options

    def scores(self, game: "Any") -> "Any":
        """Each seat's points, or None."""
        return None

    def standings(self, game: "Any") -> "Sequence[int]":
        """A number for each seat of a finished game: the higher, the better its rank."""
        return self.scores(game) or [0] * game.players

    def ending(self, game: "Any") -> int:
        """[praise]: words for a solo game that was played to its very last goal. Otherwise 0."""
        return 0

    def memory(self, game: "Any", seat: int) -> "int | None":
        """How well a seat remembered, from 0 to 100, if the game can tell."""
        return None


def entry_of(game_id: str) -> Entry:
    return loader.load(game_id + ".entry").ENTRY
