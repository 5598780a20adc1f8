"""The frames of the common sheets, by name."""

from firmware.names import sprite

PLAY = sprite("common.icon")
NEW = PLAY + 1
LEARN = PLAY + 2
SOLO = PLAY + 3
SETTINGS = PLAY + 4
TROPHY = PLAY + 5
LANGUAGE = PLAY + 6
SOUND_ON = PLAY + 7
SOUND_OFF = PLAY + 8
BRIGHTNESS = PLAY + 9
SPEED = PLAY + 10
TEST = PLAY + 11
HOME = PLAY + 12
HELP = PLAY + 13
WARNING = PLAY + 14
AGAIN = PLAY + 15
EYE = PLAY + 16
MAP = PLAY + 17
FLAG = PLAY + 18
PLAYERS = PLAY + 19
BRAIN = PLAY + 20
DICE = PLAY + 21

POINT_UP = sprite("common.pointer")
POINT_RIGHT = POINT_UP + 1
POINT_DOWN = POINT_UP + 2
POINT_LEFT = POINT_UP + 3

# Add a seat to these.
FIGURE = sprite("common.figure")
SMALL_FIGURE = sprite("common.figure_small")
CHEERING_FIGURE = sprite("common.figure_cheer")

SITTER = sprite("common.seat")  # add PERSON or a computer's level; the last is an empty seat
