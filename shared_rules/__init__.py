"""The games, their computer players and the generator. No I/O, no clock, no drawing.

Code that only starts a game or opens a save is imported inside the function that needs it. The
handheld forgets such a module once the match is made, and has the heap for the game's screen.
"""
