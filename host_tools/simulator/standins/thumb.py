"""Plain Python twins of firmware/drivers/thumb.py. A test on the emulated chip holds them equal."""

import machine
import micropython

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array

scratch = bytearray(992)  # its LINES_SIZE; this module takes its place, so cannot import it
_wire_bytes: dict[bytes, list[bytes]] = {}


@micropython.viper
def blit(band: object, pixels: object, masks: object, job: object) -> None:
    to, of = ptr8(band), ptr8(pixels)
    mask_of, words = ptr16(masks), ptr32(job)
    target, source, flip = words[0], words[1], words[6]
    rows = words[3]
    while rows:
        byte = 0
        while byte < words[2]:
            pair = of[source + byte]
            mask = mask_of[pair]
            to[target + byte] = to[target + byte] & mask | pair ^ (mask >> 8 & flip)
            byte += 1
        rows -= 1
        target += words[5]
        source += words[4]


def pump(band: bytearray, table: "array[int]", lines: bytearray, job: "array[int]") -> None:
    if machine.on_spi:  # with no panel attached, this must not allocate
        machine.on_spi(_on_the_wire(band, table, job))


def _on_the_wire(band: bytearray, table: "array[int]", job: "array[int]") -> bytes:
    stride, count, rows, _, _, extra_bits, _ = job
    bits, size = 8 + extra_bits, 2 + extra_bits // 4  # of a pixel, and of a pair in bytes
    key = bytes(table) + bytes([bits])
    if key not in _wire_bytes:
        pairs = [table[2 * pair] << bits | table[2 * pair + 1] for pair in range(256)]
        sent = b"".join(pair.to_bytes(size, "big") for pair in pairs)
        _wire_bytes[key] = [sent[nth::size] for nth in range(size)]
    starts = range(0, rows * stride, stride)
    pixels = b"".join(band[start : start + count] for start in starts)
    wire = bytearray(size * len(pixels))
    for nth, of_each_pair in enumerate(_wire_bytes[key]):
        wire[nth::size] = pixels.translate(of_each_pair)
    return bytes(wire)
