"""Seeded random numbers that are the same on every Python and allocate nothing.

The state is a counter, and each number is that counter scrambled. The RP2040's small integers
end just under 2**30, so the scrambler works on two 15-bit halves, whose product still fits.
"""

HALF_BITS = 15
HALF = 0x7FFF
LARGEST = 0x3FFFFFFF
STRIDE = 0x278DDE6D  # 2**30 over the golden ratio; odd, so the counter visits every state
PACKED_SIZE = 4


def _scramble(value: int) -> int:
    """Permute the 30-bit numbers: a Feistel network whose round folds a product onto itself."""
    high = value >> HALF_BITS
    low = value & HALF
    for key in (0x2B59, 0x6A09, 0x3C6F, 0x510E, 0x1F83):
        product = (low ^ key) * 0x5BD3
        high, low = low, (high ^ product ^ (product >> HALF_BITS)) & HALF
    return high << HALF_BITS | low


class Generator:
    """`state`, an integer from 0 to LARGEST, is all that it remembers."""

    def __init__(self, seed: int) -> None:
        if seed < 0:
            raise ValueError("negative seed")
        self.state = 0
        while True:
            # Going through text makes a piece of a long seed a small integer. MicroPython would
            # keep it long, and every later sum would allocate.
            self.state = _scramble(self.state ^ int(str(seed & LARGEST)))
            seed >>= 2 * HALF_BITS
            if not seed:
                break

    def below(self, limit: int) -> int:
        """One of 0 to `limit` - 1, each as likely. `limit` is from 1 to LARGEST."""
        while True:
            self.state = (self.state - STRIDE) & LARGEST  # adding would overflow a small integer
            value = _scramble(self.state)
            result = value % limit
            if value - result <= LARGEST - (limit - 1):  # the last, incomplete run is unfair
                return result

    def shuffle(self, items: bytearray) -> None:
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]

    def pack(self) -> bytes:
        return self.state.to_bytes(PACKED_SIZE, "little")

    def unpack(self, data: bytes) -> None:
        """Take back what `pack` gave. Raises ValueError for anything else."""
        if len(data) != PACKED_SIZE or data[-1] > LARGEST >> 24:
            raise ValueError("bad generator")
        self.state = int.from_bytes(data, "little")
