"""The attic's tips. Each is a strip of pictures for the child, over words for whoever can read."""

from firmware.names import sprite, words
from firmware.ui import icons
from firmware.ui.cast import CHEER, GASP
from firmware.ui.tutor import THEN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.ui.cast import Character
    from firmware.ui.tutor import Pictures

GOAL = 0
SEARCHING = 1
HUNGRY = 2
FEEDING = 3
BURPING = 4
BONE = 5
MARKS = 6
LASTING = 7
PEEKING = 8
GIFTS = 9
TOGETHER = 10

BEFORE_THE_FIRST_MOVE = (LASTING, TOGETHER, PEEKING, GOAL)
# What sets a game apart is said even to those who can play.
ALWAYS_TAUGHT = (MARKS, GIFTS, LASTING, TOGETHER, PEEKING)

LESSONS = {
    SEARCHING: words("attic.searching"),
    HUNGRY: words("attic.hungry"),
    FEEDING: words("attic.feeding"),
    BURPING: words("attic.burping"),
    BONE: words("attic.bone"),
    GOAL: words("attic.goal"),
    MARKS: words("attic.marks"),
    LASTING: words("attic.lasting"),
    PEEKING: words("attic.peeking"),
    GIFTS: words("attic.gifts"),
    TOGETHER: words("attic.together"),
}


def pictures(lesson: int, cast: "list[Character]", seat: int, monster: int) -> "Pictures":
    """A tip's picture sentence, with that player and that monster."""
    junk, snack = sprite("attic.junk"), sprite("attic.snack") + seat
    figure, glad = cast[seat].figure, cast[seat].figure + CHEER
    heart, fed, window = sprite("attic.heart.full"), (monster, snack), sprite("attic.window.lit")
    barking, burp = sprite("attic.pit.barking"), sprite("attic.burp.cloud")
    sentences: dict[int, Pictures] = {
        SEARCHING: (sprite("attic.sliding"), THEN, monster, heart),
        HUNGRY: (monster, heart, THEN, glad, icons.TICK),
        FEEDING: (figure, snack, THEN, fed, icons.BRAIN),
        BURPING: (fed, burp, THEN, figure + GASP, window, barking),
        BONE: (barking, sprite("attic.bone"), THEN, sprite("attic.pit.chewing")),
        GOAL: (figure + GASP, window, barking, THEN, sprite("attic.cross")),
        MARKS: ((junk, sprite("attic.mark")), THEN, fed, burp),
        LASTING: (monster, heart, THEN, icons.TROPHY),
        PEEKING: (icons.EYE, monster, THEN, junk, icons.BRAIN),
        GIFTS: (burp, sprite("attic.gift_small"), THEN, glad, icons.TICK),
        TOGETHER: tuple(one.figure + CHEER for one in cast) + (THEN, icons.TROPHY),
    }
    return sentences[lesson]
