"""Measures the shipped build on the emulated chip, from outside. `parts.Bench` is the way in."""
