"""Writes a finished game's record, a piece at a time, since a game may be of any length."""

import json

from firmware.saves import storage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from firmware.saves.games import Sitting

MOVES_A_PIECE = 64


def store_record(sitting: "Sitting") -> bool:
    return storage.replace(sitting.match.game_id + ".json", _pieces(sitting))


def _pieces(sitting: "Sitting") -> "Iterator[bytes]":
    yield json.dumps(sitting.match.set_up())[:-1].encode() + b', "moves": ['
    piece = []
    for number, move in enumerate(sitting.moves()):
        piece.append(", %d" % move if number else str(move))
        if len(piece) == MOVES_A_PIECE:
            yield "".join(piece).encode()
            piece = []
    yield "".join(piece).encode() + b"]}"
