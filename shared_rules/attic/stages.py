"""The game in stages: a few hungry monsters show themselves, and are then found from memory.

The places are drawn anew for each stage, so no pattern of slides can stand in for remembering.
"""

from shared_rules.generator import Generator

LAST_STAGE = 20
LAST_STAGE_TOGETHER = 6
MOST_HUNGRY = 12  # beyond half of the floor, it would be easier to remember the full ones

# The packed state, which follows the game's.
AT_NUMBER = 0
AT_FOUND = 1
AT_PEEKING = 2
AT_GENERATOR = 3


def hungry_in(stage: int) -> int:
    """How many monsters are hungry when a stage begins. Stages count from 1."""
    return min(stage + 1, MOST_HUNGRY)


def snacks_in(stage: int) -> int:
    """The snacks in each other mouth. They grow faster once the hungry monsters no longer do."""
    return max(1 + stage // 3, stage - 7)


def found_before(stage: int) -> int:
    return sum(hungry_in(earlier) for earlier in range(1, stage))


class Stages:
    def __init__(self, seed: int, last: int) -> None:
        self.last = last  # the stage that wins the game when it is cleared
        self.generator = Generator(seed)
        self.number = 0
        self.found = 0  # hungry monsters fed, in all stages: the score
        self.peeking = False  # the hungry ones show until the stage's first slide

    def still_hungry(self) -> int:
        return found_before(self.number + 1) - self.found

    def is_won(self) -> bool:
        return self.number == self.last and not self.still_hungry()

    def agrees_with(self, empty_mouths: int) -> bool:
        """Whether a game can be at this stage and score with so many monsters still hungry."""
        if not 1 <= self.number <= self.last or empty_mouths != self.still_hungry():
            return False
        return 0 < empty_mouths <= hungry_in(self.number) or self.is_won()

    def pack(self) -> bytes:
        return bytes((self.number, self.found, self.peeking)) + self.generator.pack()

    def unpack(self, data: bytes) -> None:
        self.generator.unpack(data[AT_GENERATOR:])  # which also refuses a wrong length
        self.number = data[AT_NUMBER]
        self.found = data[AT_FOUND]
        self.peeking = bool(data[AT_PEEKING])
