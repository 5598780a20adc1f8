"""The keys of the rows in a game's menu, for the screens that lead back to them."""

CONTINUE = 0
NEW = 1
LEARN = 2
SOLO = 3
WINS = 4
LADDER = 5
