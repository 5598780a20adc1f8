"""Setting a game up: who plays, with which options and help, and loading it."""
