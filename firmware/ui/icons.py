"""The frames of the common sheets, by name."""

from firmware.names import sprite

PLAY = sprite("common.icon.play")
NEW = sprite("common.icon.new")
LEARN = sprite("common.icon.learn")
SOLO = sprite("common.icon.solo")
SETTINGS = sprite("common.icon.settings")
TROPHY = sprite("common.icon.trophy")
LANGUAGE = sprite("common.icon.language")
SOUND_ON = sprite("common.icon.sound_on")
SOUND_OFF = sprite("common.icon.sound_off")
BRIGHTNESS = sprite("common.icon.brightness")
SPEED = sprite("common.icon.speed")
TEST = sprite("common.icon.test")
HOME = sprite("common.icon.home")
HELP = sprite("common.icon.help")
WARNING = sprite("common.icon.warning")
AGAIN = sprite("common.icon.again")
EYE = sprite("common.icon.eye")
MAP = sprite("common.icon.map")
FLAG = sprite("common.icon.flag")
PLAYERS = sprite("common.icon.players")
BRAIN = sprite("common.icon.brain")
DICE = sprite("common.icon.dice")
ALBUM = sprite("common.icon.album")
PLUS = sprite("common.icon.plus")
PENCIL = sprite("common.icon.pencil")
BIN = sprite("common.icon.bin")
HEART = sprite("common.icon.heart")
LADDER = sprite("common.icon.ladder")
TICK = sprite("common.icon.tick")
RUB_OUT = sprite("common.icon.rub_out")
CROSS = sprite("common.icon.cross")
OPTIONS = sprite("common.icon.options")
EMPTY_CHAIR = sprite("common.seat.empty")

POINT_UP = sprite("common.pointer.up")
POINT_RIGHT = sprite("common.pointer.right")
POINT_DOWN = sprite("common.pointer.down")
POINT_LEFT = sprite("common.pointer.left")

# Add a seat to these, for a figure in that seat's colour. A game's cast has the players' own.
FIGURE = sprite("common.figure")
SMALL_FIGURE = sprite("common.figure_small")
CHEERING_FIGURE = sprite("common.figure_cheer")

SITTER = sprite("common.seat")  # add PERSON or a computer's level
