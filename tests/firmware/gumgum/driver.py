"""Plays GumGum's moves with buttons."""

from itertools import pairwise


def presses_for(screen, move, four_buttons):
    """The buttons that choose the first spot whose moves begin with `move`.

    On a pipe, SKIP therefore rolls on to the next gum and takes it.
    """
    return presses_to(
        screen, [spot.moves[:1] for spot in screen.choices.spots].index([move]), four_buttons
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
    ways = []
    for button, step in ((onward, 1), (back, -1)):
        passed = range(
            from_here + step, from_here + step * ((spot - from_here) * step % count + 1), step
        )
        ways.append([button for i in passed if screen.choices.spots[i % count].moves])
    return [*min(ways, key=len), "confirm"]
