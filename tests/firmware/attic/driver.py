"""Plays the attic's moves with buttons."""

SIDE = 5


def presses_for(screen, move, four_buttons):
    """The buttons that play `move` from a fresh choice."""
    if four_buttons:
        place = screen.floor.choices.index(move)
        return (["next"] * (place + 1) if place < 4 else ["previous"] * (8 - place)) + ["confirm"]
    gap = screen.game.gap
    if move // SIDE == gap // SIDE:
        return ["right" if move > gap else "left"] * abs(move - gap) + ["confirm"]
    return ["down" if move > gap else "up"] * (abs(move - gap) // SIDE) + ["confirm"]
