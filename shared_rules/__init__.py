"""The games, their computer players and the generator. No I/O, no clock, no drawing."""
