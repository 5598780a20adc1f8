"""Plays GumGum's moves with buttons."""

MOVE = 2  # of a choice


def presses_for(screen, move, four_buttons):
    """The buttons that play `move` from wherever the cursor is."""
    moves = [choice[MOVE] for choice in screen.choices]
    ahead = (moves.index(move) - screen.chosen) % len(moves)
    onward, back = ("next", "previous") if four_buttons else ("right", "left")
    steps = [onward] * ahead if 2 * ahead <= len(moves) else [back] * (len(moves) - ahead)
    return [*steps, "confirm"]
