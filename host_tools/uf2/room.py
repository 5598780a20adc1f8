"""How much of the flash littlefs takes for a file or a folder."""

from host_tools.uf2.blocks import SECTOR

PAIR = 2  # the sectors that hold a folder's entries
_LINK_SIZE = 4


def room_in(sector: int) -> int:
    """The bytes of a file that its nth sector holds, after its links to earlier ones."""
    return SECTOR - _LINK_SIZE * (sector & -sector).bit_length()


def sectors_for(size: int) -> int:
    sectors = 0
    while size > 0:
        size -= room_in(sectors)
        sectors += 1
    return sectors
