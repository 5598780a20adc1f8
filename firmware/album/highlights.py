"""Picks the highlights of a finished game."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Highlight = tuple[int, int, int]  # words, a seat, and the number for their blank


def best_of(sentence: int, values: "Sequence[int]", least: int) -> "list[Highlight]":
    """One for each seat whose value is worth it, the greatest first."""
    seats = sorted(range(len(values)), key=lambda seat: (-values[seat], seat))
    return [(sentence, seat, values[seat]) for seat in seats if values[seat] >= least]


def shared_out(highlights: "list[Highlight]", comforted: int) -> "list[Highlight]":
    """The first, and one more: that seat's if it has none yet, and of another kind if it can be."""
    if len(highlights) < 2:
        return highlights
    first = highlights[0]

    def merit(one: "Highlight") -> tuple[bool, bool, bool]:
        return one[1] == comforted != first[1], one[1] != first[1], one[0] != first[0]

    return [first, max(highlights[1:], key=merit)]
