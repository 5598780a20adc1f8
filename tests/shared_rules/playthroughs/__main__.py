"""`python -m tests.shared_rules.playthroughs GAME` stores that game's playthroughs anew."""

import sys

from tests.shared_rules.playthroughs import FOLDER, playthroughs

for game_id in sys.argv[1:]:
    (FOLDER / f"{game_id}.txt").write_text(playthroughs(game_id), encoding="utf-8", newline="\n")
