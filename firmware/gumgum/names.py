"""The pictures, places and lessons that GumGum's screens share. The build folds them all away."""

from firmware.names import sprite
from shared_rules.gumgum import layout as at

# Flags on a prop's picture.
ASSET = 0x0FFF
BIG = 0x1000  # twice the size
WORDS = 0x2000  # an entry of words.toml
NUMBER = 0x4000  # a number

# Add a gum to these.
GUM = sprite("gumgum.gum")
MAP_GUM = sprite("gumgum.gum_map") - 1
ROW_GUM = sprite("gumgum.gum_row") - 1
BAG = GUM + 8
# Add `chart.frame(symbol)` to these.
SYMBOL = sprite("gumgum.symbol")
MAP_SYMBOL = sprite("gumgum.symbol_map")
# Add a switch's number to this.
BADGE = sprite("gumgum.number") - 1

# From top to bottom: the strip, then the map with the slider's row, or else a caption, the scene,
# and the buttons or the active player's stack.
STRIP = 22
OWN_WIDTH = 124  # the active player's part of the strip
SLIDER_Y = STRIP + 12
SCENE_TOP = 60
BAND_TOP = 98  # what scrolls lies between here and the buttons; its pictures fit one band
STATION_Y = 116
BUTTONS_TOP = 172
BUTTONS_Y = 198

# The page of stacks.
ROW_X = 32  # plus ROW_PITCH for each colour
ROW_Y = 74
ROW_PITCH = 28

# What is behind the props.
MAP = 0
STACKS = 1
BARE = 2
# These have the active player's stack at the bottom.
PIPE = 3
BELT = 4
STATION = 5

NO_PIPE = -1
LOOK_MS = 1100  # long enough to learn a secret by heart

# Events of our own, for what may change only once an animation has run.
WALKED = at.TURN_ENDED + 1  # on to the pipe's next stop
LANDED = WALKED + 1  # gum: it has reached the active player's stack
AWARDED = LANDED + 1  # points, 1 if they finished the stack

# The lessons, in the order of `GumGumPlay.lessons`.
GOAL = 0
SLIDER = 1
SWITCH = 2
TAKING = 3
HIDDEN = 4
HELD = 5
LID = 6
LID_TOO_SOON = 7
EMPTY_SLOT = 8
DEAD_END = 9
METER = 10
REFILL = 11
PLANNING = 12
KETTLE = 13
CHECK = 14
CONVEYOR = 15
CROSS = 16
INSPECTION = 17
MAINTENANCE = 18
GAUGE = 19
SAMPLE = 20
OVERPRESSURE = 21
