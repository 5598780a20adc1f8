"""Picks the highlights of a finished game."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Measure = tuple[int, Sequence[int]]  # words with a blank for a number, and each seat's
    Highlight = tuple[int, int, int]  # those words, a seat, and its number

WORTH_TELLING = 2


def pick(measures: "Sequence[Measure]", comforted: int) -> "list[Highlight]":
    """The first, and one more: that seat's if it has none yet, and of another kind if it can be."""
    found = []
    for sentence, numbers in measures:
        seats = sorted(range(len(numbers)), key=lambda seat: (-numbers[seat], seat))
        found += [
            (sentence, seat, numbers[seat]) for seat in seats if numbers[seat] >= WORTH_TELLING
        ]

    def merit(one: "Highlight") -> tuple[bool, bool, bool]:
        (sentence, seat, _), (first_sentence, first_seat, _) = one, found[0]
        return seat == comforted != first_seat, seat != first_seat, sentence != first_sentence

    return found if len(found) < 2 else [found[0], max(found[1:], key=merit)]
