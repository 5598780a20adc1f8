"""The sounds that all screens share."""

from firmware.names import tune

MOVE = tune("A5 20")
CONFIRM = tune("E5 30 A5 40")
BACK = tune("A5 30 E5 40")
REFUSE = tune("D4 60 - 20 D4 60")
LESSON = tune("G5 50 C6 90")
FANFARE = tune(
    "G4 100 C5 100 E5 100 G5 200 E5 100 G5 280 - 60 A4 100 D5 100 F5 100 A5 200 F5 100 A5 280 - 60 "
    "G5 100 A5 100 B5 100 C6 450"
)
WELL_TRIED = tune("E5 140 D5 140 C5 140 D5 140 - 40 G4 140 C5 360")  # when a robot has won

# The title's, and that of a new monster in the album.
WELCOME = tune(
    "G4 120 C5 120 E5 120 D5 60 - 60 E5 120 G5 180 - 60 E5 120 A5 180 G5 60 E5 120 D5 120 C5 240"
)
PRIZE = tune("E5 70 G#5 70 B5 70 E6 140 - 40 B5 70 E6 260")
