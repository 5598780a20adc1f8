"""The chip's side of the display, the buttons and the speaker. They know nothing of games."""
