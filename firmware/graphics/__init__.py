"""The frame buffer, and the pictures and words that are drawn into it."""
