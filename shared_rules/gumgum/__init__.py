"""GumGum Machine. Read layout.py and board.py for the words, and then rules.py."""
