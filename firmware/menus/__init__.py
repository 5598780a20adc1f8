"""The way to a game and out of it: the title, the shelf, the pause menu and the settings."""
