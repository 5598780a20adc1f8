# mypy: ignore-errors
"""`gc` in the browser, whose heap grows as needed."""

from gc import collect  # noqa: F401


def threshold(amount: int = -1) -> int:
    """Changes nothing: rig.py has set the one that suits a browser."""
    return -1
