"""Checks the options with which any game is set up."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shared_rules.game import Game, Options


def checked_options(game: "Game", given: "Options") -> "Options":
    """Every option of the game with its value. Raises ValueError for what it does not offer."""
    options: Options = {}
    for name, default, choices in game.OPTIONS:
        value = given.get(name, default)
        if default == ():
            fits = isinstance(value, (list, tuple)) and len(value) in (0, game.players)
            fits = fits and all(each in choices for each in value)
            value = [int(each) for each in value] if fits and any(value) else ()  # zeros are none
        else:
            fits = choices is None or value in choices
        if not fits:
            raise ValueError("bad value of " + name)
        options[name] = value
    for name in given:
        if name not in options:
            raise ValueError("unknown option " + name)
    for name in ("first", "helped"):
        if options.get(name, 0) >= game.players:
            raise ValueError(name + " is an empty seat")
    if options.get("help", "off") != "off" and (options["head_starts"] or options["marks"]):
        raise ValueError("help does not go with head_starts or marks")
    return options
