"""The sounds that all screens share."""

from firmware.names import tune

MOVE = tune("A5 20")
CONFIRM = tune("E5 30 A5 40")
BACK = tune("A5 30 E5 40")
REFUSE = tune("D4 60 - 20 D4 60")
LESSON = tune("G5 50 C6 90")
FANFARE = tune("C5 110 E5 110 G5 110 C6 220 - 40 G5 110 C6 400")
