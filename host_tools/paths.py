"""Where things lie: in a checkout or an installed wheel, on the computer and on the board."""

import os
from pathlib import Path

import platformdirs

SOURCE = Path(__file__).resolve().parent.parent
_PACKAGED = SOURCE / "host_tools" / "data"
_DATA = _PACKAGED if _PACKAGED.is_dir() else SOURCE

SPRITES = _DATA / "sprites"
BOARDS = _DATA / "boards"

# On the board. Everything under the first is ours to replace; the second is the family's.
DEVICE_PROGRAM = "pocketgames"
DEVICE_SAVES = "saves"
CRASH_LOG = f"{DEVICE_SAVES}/crash.log"


def cache_dir() -> Path:
    """Downloads and compiled files. POCKETGAMES_CACHE moves it."""
    return Path(os.environ.get("POCKETGAMES_CACHE") or platformdirs.user_cache_dir("pocketgames"))
