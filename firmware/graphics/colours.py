"""The palette's places, as sprites/manifest.toml orders them."""

BACKDROP = 0  # clear, in a sprite
INK = 1
WHITE = 2
SILVER = 3
SLATE = 4
RED = 5
ORANGE = 6
YELLOW = 7
GREEN = 8
BLUE = 9
PURPLE = 10
PINK = 11  # in a sprite, the colour that a tint replaces
BROWN = 12
TAN = 13
TEAL = 14
SKY = 15

SEAT_COLOURS = bytes((RED, BLUE, YELLOW, GREEN))
