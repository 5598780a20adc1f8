"""The shipped machines. Each is a module of its own, so that a game loads only the one in play."""

NAMES = ("starter", "express", "carousel", "classic")  # in the order that the handheld offers


def load(name: str) -> bytes:
    """The compiled tables of a shipped machine."""
    if name not in NAMES:
        raise ValueError("unknown machine")
    # With a list of names, __import__ returns the module itself and not its top package.
    return __import__("shared_rules.gumgum.machines." + name, None, None, ("TABLES",)).TABLES
