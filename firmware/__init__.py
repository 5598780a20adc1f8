"""The handheld: drivers, canvas, main loop, saves and screens."""
