"""Sticks: take one or two in turn. Whoever takes the last one wins."""
