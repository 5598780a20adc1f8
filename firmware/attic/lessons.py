"""The attic's tips. Each is a strip of pictures for the child, over words for whoever can read."""

from firmware.names import sprite, words
from firmware.ui import icons
from firmware.ui.cast import CHEER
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

LESSONS = {
    SEARCHING: (words("attic.searching"), sprite("attic.junk")),
    HUNGRY: (words("attic.hungry"), sprite("attic.heart.full")),
    FEEDING: (words("attic.feeding"), sprite("attic.snack")),
    BURPING: (words("attic.burping"), sprite("attic.burp.cloud")),
    BONE: (words("attic.bone"), sprite("attic.pit.chewing")),
    GOAL: (words("attic.goal"), sprite("attic.pit.barking")),
    MARKS: (words("attic.marks"), sprite("attic.mark")),
    LASTING: (words("attic.lasting"), icons.SOLO),
    PEEKING: (words("attic.peeking"), icons.EYE),
}


def strips(character: "Character", seat: int, cell: int) -> "dict[int, Pictures]":
    """Each tip's pictures by its words, with that player and the monster of that cell."""
    monster, junk = sprite("attic.monster") + cell, sprite("attic.junk")
    snack, heart = sprite("attic.snack") + seat, sprite("attic.heart.full")
    figure, glad = character.figure, character.figure + CHEER
    fed, window = (monster, snack), sprite("attic.window.lit")
    bone, cross = sprite("attic.bone"), sprite("attic.cross")
    barking, burp = sprite("attic.pit.barking"), sprite("attic.burp.cloud")
    return {
        words("attic.searching"): ((junk, sprite("common.hand")), THEN, monster, heart),
        words("attic.hungry"): (monster, heart, THEN, glad, sprite("common.icon.tick")),
        words("attic.feeding"): (figure, snack, THEN, fed, icons.BRAIN),
        words("attic.burping"): (fed, burp, THEN, figure, window, barking),
        words("attic.bone"): (barking, bone, THEN, sprite("attic.pit.chewing")),
        words("attic.goal"): (figure, window, barking, THEN, cross),
        words("attic.marks"): ((junk, sprite("attic.mark")), THEN, fed, burp),
        words("attic.lasting"): (monster, heart, THEN, icons.TROPHY),
        words("attic.peeking"): (icons.EYE, monster, THEN, junk, icons.BRAIN),
    }
