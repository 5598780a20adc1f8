SEED = 424242
OPTIONS = {"machine": "starter", "target": 20, "conveyor": "open"}
PRELUDE = ()
MOVES = ()
LINES = {}
