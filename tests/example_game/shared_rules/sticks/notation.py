"""Sticks as JSON, for records. The handheld never loads this."""


def describe(event):
    _, seat, taken, left = event
    return {"event": "took", "seat": seat, "taken": taken, "left": left}


def position(game):
    return {
        "to_move": game.seat if game.left else None,
        "winners": game.winners(),
        "left": game.left,
    }


def set_position(game, start):
    game.unpack(bytes((start.get("to_move") or 0, start.get("left", game.left))))


def check(game):
    if not 0 <= game.left <= game.options["pile"]:
        raise ValueError("sticks have come from nowhere")
