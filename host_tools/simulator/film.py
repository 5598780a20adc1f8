"""Plays a record on the handheld's own screens, and films it."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from PIL import Image
from tqdm import tqdm

from host_tools import records
from host_tools.simulator import gif
from host_tools.simulator.handheld import Handheld

FRAME_MS = 80  # five of the handheld's frames, and a whole number of a GIF's hundredths
LAST_FRAME_MS = 2500
CURTAIN_STEPS = 8
ENDING_FRAMES = 100  # of the winner's screen, which may never stand still


def frames(record: dict[str, Any]) -> Iterator[Image.Image]:
    """A picture every FRAME_MS."""
    handheld = Handheld().power_on()
    app = handheld.app
    app.settings.pace = 2
    match = records.begin(record)
    app.session = handheld.store(match)
    app.open(f"{match.game_id}.play", match, 0)
    app.change_screen()
    play = app.screen
    app.session.untaught = 0  # nobody is there to put a tip away
    for _ in range(CURTAIN_STEPS):  # or the film would open on half of the title
        app.step()

    def next_frame() -> Image.Image:
        handheld.run(FRAME_MS)
        return handheld.image()

    def until_a_choice() -> Iterator[Image.Image]:
        yield next_frame()
        while app.screen is play and app.activity and not play.is_choosing():
            yield next_frame()

    yield from until_a_choice()
    moves = tqdm(record["moves"], unit="move", disable=None, delay=2, leave=False)
    for index, move in enumerate(moves):
        if index == match.moves_played():  # a screen may play a forced move by itself
            play.propose(move)
            yield from until_a_choice()
    for _ in range(ENDING_FRAMES):
        if not app.activity:
            break
        yield next_frame()


def write_gif(record: dict[str, Any], path: Path) -> None:
    """An older file of that name stays until the filming is over."""
    draft = io.BytesIO()
    gif.write(draft, frames(record), FRAME_MS, LAST_FRAME_MS)
    path.write_bytes(draft.getbuffer())
