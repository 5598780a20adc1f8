"""The options that games share, and the check of those with which a game is set up."""

from shared_rules.game import MAX_PLAYERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from shared_rules.game import Options


def help_options(largest_head_start: int) -> "tuple[tuple[str, Any, Any], ...]":
    """What a game adds to its OPTIONS to offer help. Marks show a player what they have seen."""
    return (
        ("help", "off", ("off", "marks", "small", "medium", "large")),  # for the seat `helped`
        ("helped", 0, range(MAX_PLAYERS)),
        ("head_starts", (), range(largest_head_start + 1)),
        ("marks", (), (0, 1)),
    )


def checked_options(offer: "Any", players: int, given: "Options") -> "tuple[Options, list[str]]":
    """Every option on offer with its value, and the names of those that a save must hold."""
    options: Options = {}
    stored = []
    for name, default, choices in offer.OPTIONS:
        value = given.get(name, default)
        if default == ():
            if not isinstance(value, (list, tuple)) or len(value) not in (0, players):
                raise ValueError("'%s' needs %d numbers, one for each seat" % (name, players))
            fits = all(each in choices for each in value)
            value = [int(each) for each in value] if fits and any(value) else ()  # zeros are none
        else:
            fits = choices is None or value in choices
        if not fits:
            raise ValueError("bad value of " + name)
        options[name] = value
        if value is not None and (value != default or name not in offer.STORED_IF_SET):
            stored.append(name)
    for name in given:
        if name not in options:
            raise ValueError("unknown option " + name)
    for name in ("first", "helped"):
        if options.get(name, 0) >= players:
            raise ValueError("'%s' names an empty seat, not one of 0 to %d" % (name, players - 1))
    if options.get("help", "off") != "off" and (options["head_starts"] or options["marks"]):
        raise ValueError("help does not go with head_starts or marks")
    return options, stored
