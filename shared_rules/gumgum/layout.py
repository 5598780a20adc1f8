"""The numbers of GumGum: gums, symbols, moves, events, and every offset in its two byte strings.

There is nothing but constants here, which the build writes into the code that uses them.
board.py gives the state's offsets the names that the rules are written in.
"""

# Gums.
EMPTY = 0
RED = 1
YELLOW = 2
GREEN = 3
BLUE = 4
PURPLE = 5
PINK = 6
LID = 7
COLOURS = 6
GUMS_OF_A_KIND = 6
LEAST_LIDS = 3

# Symbols. Each from GEAR to SPINNER names the part of the machine at which a turn goes on.
NOTHING = 0
GEAR = 1
PISTON = 2
FLAME = 3
GREEN_KETTLE = 4
BLUE_KETTLE = 5
CONVEYOR = 6
CROSS_SWITCH = 7
SPINNER = 8
CHECK = 64  # a quality check is CHECK + 8 * one colour + the other

UNSEEN = 9  # in a view: a gum, symbol or number that the players cannot see

SWITCHES = 5
STORES = 6
KETTLE_COUNT = 2
QUARTERS = 4  # of a kettle, each with a symbol
CORNERS = 4  # of the cross switch, each with a symbol
FACES = 3  # of a store or the slider: the printed one and two inlays
KETTLE_FACES = 2
SLOTS = 19
BELT = 4  # the gums in the conveyor
PLACES = SLOTS + BELT  # a place is a slot, or SLOTS + a place on the belt, from its exit
PIPES = 13  # 2 * site + side for the switches (side 0 is left), then gear, piston and flame
PART_PIPES = 2 * SWITCHES - GEAR  # plus GEAR, PISTON or FLAME: the pipe that it starts
LEFT = 0
RIGHT = 1
MOST_STATIONS = 64
SOLO_TURNS = 10

# Phases: what the seat to move decides, and so what a move means.
SLIDE = 0  # the slider's new position, 0 to 4
TAKE_OR_SKIP = 1  # SKIP or TAKE
CROSS = 2  # ACROSS or UP_DOWN: the piece to move
PICK_COLOUR = 3  # the colour that the seat at GIVER hands over
LIFT = 4  # the slot to look under
VENT = 5  # the place of a lid to remove
OVER = 6
SKIP = 0
TAKE = 1
ACROSS = 0
UP_DOWN = 1

# A game's state. First comes what everyone always sees.
PHASE = 0
SEAT = 1
CLOSER = 2  # 1 + the seat that reached the target first, or 0
SLIDER = 3
PIPE = 4  # the pipe that the turn follows
STEP = 5  # how many of its slots lie behind
WANTED = 6  # this byte and the next hold the question of the phase, by the five names below
OTHER = 7
QUALITY_CHECK = WANTED  # PICK_COLOUR: its symbol
GIVER = OTHER  # PICK_COLOUR: the seat that hands over
SOUGHT_PART = WANTED  # LIFT: the symbol to find
FIRST_TRY = OTHER  # LIFT: 1 + the slot already tried, or 0
LIDS_TO_LEAVE = WANTED  # VENT
STATIONS = 8  # how many this turn has visited
CORNER = 9  # where the cross switch's pieces meet: 1 if on the right, plus 2 if below
COVERS = 10  # for each kettle, the quarter that shows
SIDES = COVERS + 2  # for each site, the side on which its switch rests
SITES = SIDES + SWITCHES  # for each number from 1, the site of its switch
SCORES = SITES + SWITCHES
TURN = SCORES + 4  # turns finished: low byte, high byte
STACKS = TURN + 2  # for each seat, COLOURS bytes from the bottom up, padded with EMPTY
GUMS = STACKS + 4 * COLOURS  # for each place
# From the belt's gums on, `GumGum.view` hides whatever is covered.
SECRETS = GUMS + SLOTS
SYMBOLS = GUMS + PLACES  # for each slot
NUMBERS = SYMBOLS + SLOTS  # for each position of the slider
KETTLES = NUMBERS + SWITCHES  # for each kettle, its four symbols
BAG = KETTLES + 8 - RED  # plus a gum: how many the bag holds. A view ends before the bag.
VIEW_SIZE = BAG + RED
STATE_SIZE = BAG + LID + 1

# Events, each with the meaning of its three numbers.
SLID = 0  # position, the number under it, the position before
FLIPPED = 1  # number, site, the side that it now touches
ENTERED = 2  # pipe
PASSED = 3  # slot, gum, why (one of the four below)
TOOK = 4  # slot, gum, the symbol under it
LEFT_PIPE = 5  # pipe, the part at its end or NOTHING
ARRIVED = 6  # part
STIRRED = 7  # kettle (0 green, 1 blue), the quarter that now shows, its symbol
HANDED = 8  # the seat that gave, colour (EMPTY if it had neither), 1 if stacked or 0 if bagged
CONVEYED = 9  # the gum that went in, the gum that came out; both EMPTY if stuck
DELIVERED = 10  # a gum from the conveyor, 1 if stacked or 0 if bagged
CROSSED = 11  # the piece moved, the new corner, its symbol
INSPECTED = 12  # colour, colour, points
SOUGHT = 13  # the symbol to find, or NOTHING if the machine hides none
LIFTED = 14  # slot, the symbol under it, 1 if it is the one
GAUGED = 15  # visible lids, how many may stay after overpressure or else 0
VENTED = 16  # place, the symbol under it
SAMPLED = 17  # number
SCORED = 18  # seat, colours in the stack, points
FILLED = 19  # place, gum, 1 if it was swapped for the gum there
STALLED = 20
LAST_ROUND = 21  # the seat that reached the target
TURN_ENDED = 22  # seat, the next seat, 1 if the game is over instead
SHAKEN = 23  # every slot empties into the bag; FILLED events follow

# Why a slot was passed.
SKIPPED = 0
IS_EMPTY = 1
ALREADY_HELD = 2
NOTHING_TO_CLOSE = 3

# A compiled machine. First comes what is printed for all to see.
M_FORMAT = 0
M_PIPES = 1  # for each pipe, RUN bytes: its slots, then END + the part at its end, repeated
RUN = 8
END = 32
M_CROSS = M_PIPES + PIPES * RUN  # for each corner, its symbol
M_STORE_OF = M_CROSS + 4  # for each slot, its store; the slots of a store follow each other
# What lies hidden. Only the set-up reads it.
M_SYMBOLS = M_STORE_OF + SLOTS  # SYMBOLS for the printed face, then for each of 2 inlays
M_NUMBERS = M_SYMBOLS + 3 * SLOTS  # NUMBERS likewise
M_KETTLES = M_NUMBERS + 3 * SWITCHES  # KETTLES for the printed faces, then for the inlays
# How it is drawn. A point is two bytes, x and y: the centre of a thing, in pixels of the map.
M_STYLES = M_KETTLES + 2 * 8  # for each pipe, 16 * its pattern + its colour in the palette
M_SLOT_POINTS = M_STYLES + PIPES
M_SITE_POINTS = M_SLOT_POINTS + 2 * SLOTS
M_PART_POINTS = M_SITE_POINTS + 2 * SWITCHES - 2 * GEAR  # plus 2 * part
M_ROUTES = M_PART_POINTS + 2 * SPINNER + 2  # for each pipe, ROUTE points: its start, bends and end
ROUTE = 6  # a shorter route repeats its end
MACHINE_SIZE = M_ROUTES + PIPES * 2 * ROUTE
PATTERNS = 4
MAP_WIDTH = 240
MAP_HEIGHT = 202
