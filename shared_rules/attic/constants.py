"""What the menus need to know of the attic, without loading its rules."""

SIDE = 5
CELLS = SIDE * SIDE

# The choices of the option "solo".
TOGETHER = 0
LASTING = 1  # one player lasts as many turns as they can
IN_STAGES = 2  # one player finds as many hungry monsters as they can
