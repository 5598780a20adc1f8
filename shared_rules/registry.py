"""The list of games. Each is a folder here, and a module of it is loaded only when asked for.

options.py   optional: OPTIONS, STORED_IF_SET and largest_head_start, known without the rules
rules.py     GAME, a subclass of Game
players.py   PLAYER, a subclass of Player for easy, normal and expert, or the ladder too
notation.py  position, set_position, describe and check, which only the host needs
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from shared_rules.game import Game, Options, Player

GAMES = ("attic", "gumgum")


def offer(game_id: str) -> "Any":
    """What has the game's OPTIONS and STORED_IF_SET: its options.py, or else its GAME."""
    try:
        return _load(game_id, "options")
    except ImportError:
        return game_class(game_id)


def options(game_id: str) -> "tuple[tuple[str, Any, Any], ...]":
    return offer(game_id).OPTIONS


def largest_head_start(game_id: str, options: "Options") -> int:
    """With these options, which may leave any out. 0 for a game that offers none."""
    largest = getattr(offer(game_id), "largest_head_start", None)
    return largest(options) if largest else 0


def game_class(game_id: str) -> "type[Game]":
    return _load(game_id, "rules").GAME


def player_class(game_id: str) -> "type[Player]":
    return _load(game_id, "players").PLAYER


def notation(game_id: str) -> "Any":
    return _load(game_id, "notation")


def _load(game_id: str, module: str) -> "Any":
    if game_id not in GAMES:
        raise ValueError("unknown game")
    # With a list of names, __import__ returns the module itself and not its top package.
    return __import__("shared_rules." + game_id + "." + module, None, None, ("__name__",))
