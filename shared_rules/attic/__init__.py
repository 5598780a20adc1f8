"""Bitte nicht füttern!, the memory game in the attic."""
