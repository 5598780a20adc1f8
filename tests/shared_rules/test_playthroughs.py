import pytest

from shared_rules import registry
from tests.shared_rules.playthroughs import FOLDER, playthroughs


@pytest.mark.parametrize("game_id", registry.GAMES)
def test_games_still_go_as_stored(game_id):
    path = FOLDER / f"{game_id}.txt"
    command = f"python -m tests.shared_rules.playthroughs {game_id}"
    if not path.exists():
        pytest.skip(f"No playthroughs are stored. Store them with: {command}")
    stored = path.read_text(encoding="utf-8").splitlines()
    assert playthroughs(game_id).splitlines() == stored, f"If this is meant, run: {command}"
