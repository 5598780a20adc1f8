"""The `pocketgames` command and everything else that runs on the computer."""
