"""G30: a machine on which no stack can be finished any more is shaken, and so no game is endless.

Only what can be reached without a symbol under a gum counts, since gums run out.
"""

from shared_rules.gumgum import layout as at
from shared_rules.gumgum.board import Board, along


class Reach:
    """The slots and parts that turns can come to even when every store is empty."""

    def __init__(self, machine: bytes, board: Board) -> None:
        self.slots: list[int] = []
        self.parts: list[int] = []
        waiting = [self._follow(machine, pipe) for pipe in range(2 * at.SWITCHES)]
        while waiting:
            part = waiting.pop()
            if part in self.parts:
                continue
            self.parts.append(part)
            if at.GEAR <= part <= at.FLAME:
                waiting.append(self._follow(machine, at.PART_PIPES + part))
            elif part == at.CROSS_SWITCH:
                waiting.extend(machine[at.M_CROSS : at.M_STORE_OF])
            elif part in (at.GREEN_KETTLE, at.BLUE_KETTLE):
                start = at.QUARTERS * (part - at.GREEN_KETTLE)
                waiting.extend(board.kettles[start : start + at.QUARTERS])

    def _follow(self, machine: bytes, pipe: int) -> int:
        """Note a pipe's slots, and give the part at its end."""
        step = 0
        while (ahead := along(machine, pipe, step)) < at.END:
            if ahead not in self.slots:
                self.slots.append(ahead)
            step += 1
        return ahead - at.END

    def is_stuck(self, board: Board) -> bool:
        """Whether no lid is within reach, or no colour to put it on."""
        gums = [board.gums[slot] for slot in self.slots] + list(board.packed[at.STACKS : at.GUMS])
        in_bag = [gum for gum in range(at.RED, at.LID + 1) if board.bag[gum]]
        is_jammed = not in_bag or in_bag[0] == at.LID == board.gums[-1]  # G6
        if at.CONVEYOR in self.parts and not is_jammed:
            gums += in_bag + list(board.gums[at.SLOTS :])
        return at.LID not in gums or not any(at.EMPTY < gum < at.LID for gum in gums)


def reach_to_watch(machine: bytes, board: Board) -> "Reach | None":
    """None for a machine that cannot get stuck.

    That is one with no room to keep all lids out of reach, and with a conveyor for which a quality
    check can always find a gum.
    """
    reach = Reach(machine, board)
    has_room = at.SLOTS - len(reach.slots) >= at.GUMS_OF_A_KIND
    keeps_moving = at.CONVEYOR in reach.parts and max(reach.parts) >= at.CHECK
    return reach if has_room or not keeps_moving else None
