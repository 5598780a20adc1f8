"""The screens of Sticks."""
