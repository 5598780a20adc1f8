"""What nobody at the attic's table can see."""

from shared_rules.attic.options import CELLS
from shared_rules.game import MAX_PLAYERS


def change_hidden(game, random):
    """Give every covered monster other snacks."""
    for cell in set(range(CELLS)) - {game.gap, *game.peeking()}:
        for seat in range(game.players):
            game.snacks[cell * MAX_PLAYERS + seat] = random.randrange(bool(game.peeking()), 3)
