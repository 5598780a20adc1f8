"""The screens around a game. Each is loaded when it opens and dropped when it closes."""
