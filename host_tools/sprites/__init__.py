"""Turns the pictures in sprites/ into the handheld's 4-bit frames, palettes and font."""

from host_tools.sprites.art import Art, Sheet, load

__all__ = ["Art", "Sheet", "load"]
