"""The tips that a guide still owes, as one number: a bit for each lesson. Saves hold it too."""

GUIDE_ON = 1 << 29  # no lesson's bit: it stays set until the guide is skipped
ALL_LESSONS = GUIDE_ON | GUIDE_ON - 1
