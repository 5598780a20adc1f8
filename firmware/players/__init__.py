"""The family: each person's name and figure."""
