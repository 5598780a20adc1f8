"""What each seat feeds: a person's own drawing, or else the shape that goes with their colour."""

from firmware.graphics import canvas
from firmware.graphics.canvas import OWN_SIZE
from firmware.graphics.colours import BACKDROP, PINK, PURPLE, SEAT_COLOURS, WHITE, YELLOW
from firmware.names import sprite
from firmware.saves.seats import SNACK_SIZE
from shared_rules.game import MAX_PLAYERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.saves.seats import Seat
    from shared_rules.attic.rules import Attic

# The sizes in which a snack is drawn.
LARGE = 14
SMALL = 8
CRUMB = 4

FEWEST_PIXELS = 12  # of a drawing that can be seen by itself


def snacks_in(game: "Attic", cell: int, last_seat: int = MAX_PLAYERS - 1) -> bytes:
    """Whose each snack in a mouth is, with those of `last_seat` at the end."""
    owners = b""
    for turn in range(MAX_PLAYERS):
        seat = (last_seat + 1 + turn) % MAX_PLAYERS
        owners += bytes([seat]) * game.snacks[cell * MAX_PLAYERS + seat]
    return owners


def _is_one_lump(rows: bytes) -> bool:
    left = [(x, y) for y in range(SNACK_SIZE) for x in range(SNACK_SIZE) if rows[y] >> x & 1]
    lump, left = left[:1], left[1:]
    for x, y in lump:
        lump += [pixel for pixel in left if abs(pixel[0] - x) < 2 and abs(pixel[1] - y) < 2]
        left = [pixel for pixel in left if pixel not in lump]
    return not left and len(lump) >= FEWEST_PIXELS


def _sprites_of(rows: bytes, colour: int) -> dict[int, bytes]:
    """By size. Loose dots get a wrapper, or one snack would be counted as several."""
    ground = BACKDROP if _is_one_lump(rows) else PURPLE if colour == YELLOW else WHITE
    large, small = bytearray((LARGE // 2, LARGE)), bytearray((SMALL // 2, SNACK_SIZE))
    for row in rows:
        pixels = [colour if row >> x & 1 else ground for x in range(SNACK_SIZE)] + [BACKDROP]
        large += bytes(0x11 * pixel for pixel in pixels[:-1]) * 2
        small += bytes(pixels[x] << 4 | pixels[x + 1] for x in range(0, SMALL, 2))
    return {LARGE: bytes(large), SMALL: bytes(small)}


class Snacks:
    def __init__(self, seats: "list[Seat]") -> None:
        self._drawings = {
            number: _sprites_of(bytes.fromhex(seat.snack), SEAT_COLOURS[number])
            for number, seat in enumerate(seats)
            if seat.snack.strip("0")
        }

    def draw(self, seat: int, size: int, x: int, y: int) -> None:
        """By its centre."""
        x, y = x - size // 2 + 1, y - size // 2  # an odd x is rounded down
        if size == CRUMB:
            canvas.draw(sprite("attic.crumb") + seat, x, y)
        elif seat in self._drawings:
            canvas.repeat(self._drawings[seat][size], 0, x, y, OWN_SIZE, OWN_SIZE, PINK)
        else:
            sheet = sprite("attic.snack") if size == LARGE else sprite("attic.morsel")
            canvas.draw(sheet + seat, x, y)
