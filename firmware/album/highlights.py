"""Picks the highlights of a finished game."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Highlight = tuple[int, int, int]  # words, a seat, and the number for their blank


def best_of(sentence: int, values: "Sequence[int]", least: int) -> "list[Highlight]":
    """A highlight for the seat with the greatest value, if that is worth one."""
    best = max(values)
    return [(sentence, list(values).index(best), best)] if best >= least else []


def shared_out(highlights: "list[Highlight]") -> "list[Highlight]":
    """The first, and then those of other seats before any more of the same."""
    rest = highlights[1:]
    others = [one for one in rest if one[1] != highlights[0][1]]
    return highlights[:1] + others + [one for one in rest if one not in others]
