"""What nobody at GumGum's table can see."""

from shared_rules.generator import LARGEST
from shared_rules.gumgum import layout as at


def change_hidden(game, random):
    """Change every covered symbol, number and gum, and with them the bag and the generator."""
    state, view = game.state, game.view()

    def covered(start, end):
        return [i for i in range(start, end) if view[i] == at.UNSEEN]

    for i in covered(at.SYMBOLS, at.NUMBERS):
        state[i] = random.randrange(at.SPINNER + 1)
    for places in (covered(at.NUMBERS, at.KETTLES), covered(at.KETTLES, at.VIEW_SIZE)):
        for i, value in zip(
            places, random.sample([state[i] for i in places], len(places)), strict=True
        ):
            state[i] = value
    for i in covered(at.GUMS, at.SYMBOLS):
        in_bag = [gum for gum in range(at.RED, at.LID + 1) if state[at.BAG + gum]]
        if state[i] and in_bag:
            state[at.BAG + state[i]] += 1
            state[i] = random.choice(in_bag)
            state[at.BAG + state[i]] -= 1
    game.generator.state = random.randrange(LARGEST)
