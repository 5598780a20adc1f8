"""What a game adds to the album."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from shared_rules.game import Event


def note(tally: bytearray, game: "Any", events: "list[Event]") -> None:
    """Keep from a move what the final position will not tell."""
