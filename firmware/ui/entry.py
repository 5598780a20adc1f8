"""How a game presents itself to the menus. Each game's folder has an entry.py with an ENTRY."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from shared_rules.game import Options

BY_LOT = -1  # a choice in the set-up that is drawn at random when the game starts
AS_NUMBER = 0
COVER_STRIPS = 5


class Entry:
    cover = 0  # the first of the strips of a 224×80 picture
    emblem = 0  # a sprite of about 22 pixels
    resume = 0  # words for the title's row that continues this game

    # The set-up's rows after the players: icon, words, the option's name, and AS_NUMBER or the
    # words of its first choice. The choices themselves come from the rules.
    options: tuple[tuple[int, int, str, int], ...] = ()
    about_options = 0  # the words that explain the first of those rows; the others' follow
    by_lot: tuple[str, ...] = ()  # options that offer BY_LOT, and start at it
    advice: "Options | None" = None  # the book's options for a first game
    solo: "Options | None" = None  # the options of a challenge for one, scored by its turns
    solo_words = 0
    praise = 0  # words for the winner of a game that has no scores
    pages: tuple[str, ...] = ()  # the modules of the `Page`s that follow the winner's

    def draw_option(self, name: str, value: "Any", right: int, y: int, colour: int) -> bool:
        """Draw a value as a picture and return True, or leave it to the menu."""
        return False

    def scores(self, game: "Any") -> "Any":
        """Each seat's points for the winner's screen, or None."""
        return None
