"""`replay --gif`: the film of a record, and the file that holds it."""

import io
import itertools
import random
import weakref

import pytest
from PIL import Image, ImageSequence

from host_tools import records, selfplay
from host_tools.simulator import film, gif
from shared_rules import registry
from shared_rules.game import EXPERT
from shared_rules.match import Match


def shown(file):
    """Each frame of a GIF, with its time."""
    with Image.open(file) as movie:
        assert movie.info["loop"] == 0
        frames = ImageSequence.Iterator(movie)
        return [(frame.convert("RGB").tobytes(), frame.info["duration"]) for frame in frames]


def scribbles(count):
    """Pictures that each differ from the one before in one patch, of one of 16 close colours."""
    chooser = random.Random(count)
    picture = Image.new("RGB", (24, 16))
    for number in range(count):
        picture = picture.copy()
        x, y = chooser.randrange(20), chooser.randrange(12)
        picture.paste((8 + number % 16 * 8, 4, number % 2 * 8), (x, y, x + 4, y + 4))
        yield picture


def test_a_gif_holds_every_pixel_and_merges_equal_frames():
    pictures = list(scribbles(40))
    file = io.BytesIO()
    frames = [picture for n, picture in enumerate(pictures) for _ in range(1 + n % 3)]
    gif.write(file, frames, 80, 2500)
    times = [80 * (1 + n % 3) for n in range(39)] + [2500]
    assert shown(file) == [(p.tobytes(), ms) for p, ms in zip(pictures, times, strict=True)]


def test_writing_a_gif_holds_only_a_few_frames_at_a_time():
    given, alive = [], []

    def watched():
        for picture in scribbles(100):
            given.append(weakref.ref(picture))
            alive.append(sum(reference() is not None for reference in given))
            yield picture

    gif.write(io.BytesIO(), watched(), 80, 80)
    assert len(alive) == 100
    assert max(alive) <= 5


@pytest.mark.parametrize("game_id", registry.GAMES)
def test_the_film_of_a_games_last_moves_reaches_its_end(game_id, tmp_path, monkeypatch):
    record = selfplay.play_out(Match(game_id, [EXPERT] * 2, 1, {})).record()
    match = records.begin(record)
    for move in record["moves"][:-2]:
        match.play(move)
    match.hand_over_moves()
    match.moves_handed_over = 0
    monkeypatch.setattr(records, "begin", lambda record: match)

    film.write_gif({**record, "moves": record["moves"][-2:]}, tmp_path / "game.gif")
    frames = shown(tmp_path / "game.gif")
    assert match.game.winners()
    assert len(frames) > 10
    assert all(one[0] != other[0] for one, other in itertools.pairwise(frames))


def test_a_film_that_is_broken_off_leaves_the_older_file(tmp_path, monkeypatch):
    def broken_off(record):
        yield from scribbles(5)
        raise KeyboardInterrupt

    monkeypatch.setattr(film, "frames", broken_off)
    path = tmp_path / "game.gif"
    path.write_bytes(b"older")
    with pytest.raises(KeyboardInterrupt):
        film.write_gif({}, path)
    assert path.read_bytes() == b"older"
