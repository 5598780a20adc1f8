"""How a game presents itself to the menus. Each game's folder has an entry.py with an ENTRY.

The comments name the place in a words.toml that each text must have.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from shared_rules.game import Options
    from shared_rules.match import Match

BY_LOT = -1  # a choice in the set-up that is drawn at random when the game starts
AS_NUMBER = 0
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
        self, name: str, icon: int, label: int, about: int, choices: "Sequence[Choice]"
    ) -> None:
        self.name = name
        self.icon = icon
        self.label = label  # [label]
        self.about = about  # [card]
        self.choices = choices


class Door:
    """A row of the set-up that opens a screen of the game's own, as `SCREEN(app, draft)`.

    That screen changes `draft.wishes`, a dictionary of numbers and strings that the handheld
    remembers, and leaves with `draft.reopen(app)`.
    """

    def __init__(self, screen: str, icon: int, label: int, about: int) -> None:
        self.screen = screen
        self.icon = icon
        self.label = label  # [row]
        self.about = about  # [card]


class Tutorial:
    """The fixed game that "Learn to play" starts. Its `moves` are made before anything shows."""

    def __init__(
        self, seats: list[int], seed: int, options: "Options", moves: "Sequence[int]" = ()
    ) -> None:
        self.seats = seats
        self.seed = seed
        self.options = options
        self.moves = moves


class Entry:
    cover = 0  # the first of the strips of a 224×80 picture
    emblem = 0  # a sprite of about 22 pixels
    resume = 0  # [row]: the title's row that continues this game

    rows: "Sequence[Option | Door]" = ()  # the options of the set-up, before who starts
    has_help = False  # whether its rules have HELP_OPTIONS
    preferred: "Options | None" = None  # the handheld's values, where no first choice gives them
    tutorial: "Tutorial | None" = None  # without one, a learner meets the gentlest robot
    advice: "Options | None" = None  # and plays with these options

    solo: "Options | None" = None  # the options of a game for one; see `solo_score`
    solo_words = 0  # [row]
    solo_about = 0  # [card]: what the player is to do
    solo_unit = 0  # [long_hint]: what the score counts, if not turns

    praise = 0  # words for the winner of a game that has no scores
    pages: tuple[str, ...] = ()  # the modules of the `Page`s that follow the ranking
    # A module with `note(tally, game, events)`, which is called after each move with 32 bytes that
    # are saved with the game, `done_by(game, tally, seat)` and `highlights(game, tally)`.
    deeds = ""

    # A shorter way to give rows: icon, words, the option's name, and AS_NUMBER or the words of
    # its first choice, with the others' following. The choices themselves come from the rules.
    options: tuple[tuple[int, int, str, int], ...] = ()
    about_options = 0  # [title]: explains the first of those rows; the others' follow
    by_lot: tuple[str, ...] = ()  # those of them that offer BY_LOT, and start at it

    def draw_option(self, name: str, value: "Any", right: int, y: int, colour: int) -> bool:
        """Draw a value as a picture in its row and return True, or leave it to the menu."""
        return False

    def prepare_preview(self, wishes: "Options") -> None:
        """Work out what `draw_preview` needs. Called at each change, with the heap open."""

    def draw_preview(self, name: str, value: "Any", x: int, y: int) -> bool:
        """Draw a choice in a square of PREVIEW_SIZE and return True, or leave it to the menu."""
        return False

    def options_for(self, wishes: "Options") -> "Options":
        """The rules' options for what the set-up holds. BY_LOT may stay."""
        return wishes

    def scores(self, game: "Any") -> "Any":
        """Each seat's points, or None."""
        return None

    def standings(self, game: "Any") -> "Sequence[int]":
        """A number for each seat of a finished game: the higher, the better its rank."""
        return self.scores(game) or [0] * game.players

    def memory(self, game: "Any", seat: int) -> "int | None":
        """How well a seat remembered, from 0 to 100, if the game can tell."""
        return None

    def solo_score(self, match: "Match") -> int:
        """More is better. Bests are kept apart for each value of the option "solo"."""
        return match.moves_played()
