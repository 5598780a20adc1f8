"""Turns a tune's notes into the bytes that firmware/drivers/speaker.py plays."""

import re
import struct

from host_tools.errors import UserError

_SEMITONES = {"C": -9, "D": -7, "E": -5, "F": -4, "G": -2, "A": 0, "B": 2}  # from A
_UNIT_MS = 10
_LONGEST_MS = 255 * _UNIT_MS  # a longer note is stored as several, which sound as one


def compile_tune(notes: str) -> bytes:
    if not re.fullmatch(r"(([A-G]#?[3-7]|-) \d{1,3}0( |$))+", notes):
        raise UserError(f"'{notes}' is no tune. Write notes and tens of ms: 'C5 80 - 40 F#5 120'.")
    parts = notes.split()
    return b"".join(
        struct.pack("<HB", _frequency(note), min(left, _LONGEST_MS) // _UNIT_MS)
        for note, ms in zip(parts[::2], parts[1::2], strict=True)
        for left in range(int(ms), 0, -_LONGEST_MS)
    )


def _frequency(note: str) -> int:
    if note == "-":
        return 0
    semitones = _SEMITONES[note[0]] + ("#" in note) + 12 * (int(note[-1]) - 4)
    return round(440 * 2 ** (semitones / 12))
