"""The display runs on its cautious settings for as long as this file is there. It is empty."""

FILE = "cautious.sav"
