"""From power-on to the main loop, and the screen after a crash."""
