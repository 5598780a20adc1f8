"""GumGum Machine. Read layout.py and board.py for the words, and then rules.py.

assembly.py and validation.py serve only to start a game or open a save. The methods that do so
import them, so that the handheld can drop both when it changes to the game's screen.
"""
