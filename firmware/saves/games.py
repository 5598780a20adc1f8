"""Each game's one save: the lessons that the guide still owes (4 bytes), then the match."""

from firmware.saves import storage
from shared_rules.match import Match, unpack

LESSONS_SIZE = 4
LESSONS_TOP = 0x3F  # the last byte of a small integer


def save(match: Match, untaught: int) -> bool:
    content = untaught.to_bytes(LESSONS_SIZE, "little") + match.pack()
    return storage.store(match.game_id + ".sav", content)


def load(game_id: str) -> "tuple[Match, int] | None":
    def parse(content: bytes) -> tuple[Match, int]:
        match = unpack(content[LESSONS_SIZE:])
        if match.game_id != game_id or content[LESSONS_SIZE - 1] > LESSONS_TOP:
            raise ValueError("not this game")
        return match, int.from_bytes(content[:LESSONS_SIZE], "little")

    return storage.load(game_id + ".sav", parse)
