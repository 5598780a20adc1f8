"""Plays a record on the handheld's own screens, and films it."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from PIL import Image
from tqdm import tqdm

from host_tools import records
from host_tools.simulator.handheld import Handheld

FRAME_MS = 80  # five of the handheld's frames, and a whole number of a GIF's hundredths
STEPS_A_FRAME = 5
LAST_FRAME_MS = 2500


def frames(record: dict[str, Any]) -> Iterator[Image.Image]:
    """A picture every FRAME_MS."""
    handheld = Handheld().power_on()
    app = handheld.app
    app.settings["pace"] = 2
    match = records.begin(record)
    screens = handheld.runtime.load(f"firmware.{match.game_id}.play")
    app.show(screens.SCREEN(app, match, 0))

    def until_still() -> Iterator[Image.Image]:
        while True:
            for _ in range(STEPS_A_FRAME):
                app.step()
            yield handheld.image()
            if not app.activity:
                return

    yield from until_still()
    for move in tqdm(record["moves"], unit="move", disable=None, delay=2, leave=False):
        handheld.screen.propose(move)
        yield from until_still()


def write_gif(record: dict[str, Any], path: Path) -> None:
    pictures: list[Image.Image] = []
    durations: list[int] = []
    before = b""
    for frame in frames(record):
        if frame.tobytes() == before:
            durations[-1] += FRAME_MS
        else:
            before = frame.tobytes()
            pictures.append(frame.quantize(32, dither=Image.Dither.NONE))  # it has only 16
            durations.append(FRAME_MS)
    durations[-1] = LAST_FRAME_MS
    first, *rest = pictures
    first.save(path, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
