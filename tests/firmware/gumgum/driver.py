"""Plays GumGum's moves with buttons."""

from itertools import pairwise


def presses_for(screen, move, four_buttons):
    """The buttons that choose the first spot whose moves begin with `move`.

    On a pipe, SKIP therefore rolls on to the next gum and takes it.
    """
    return presses_to(
        screen, [spot.moves[0] for spot in screen.choices.spots].index(move), four_buttons
    )


def presses_to(screen, spot, four_buttons=False):
    """The buttons that take the cursor to a spot and confirm it."""
    from_here = screen.choices.chosen
    count = len(screen.choices.spots)
    xs = [one.point[0] for one in screen.choices.spots]
    is_leftward = sum((b < a) - (b > a) for a, b in pairwise(xs)) > 0
    onward, back = ("left", "right") if is_leftward else ("right", "left")
    if four_buttons:
        onward, back = "next", "previous"
    ahead = (spot - from_here) % count
    return [*([onward] * ahead if 2 * ahead <= count else [back] * (count - ahead)), "confirm"]
