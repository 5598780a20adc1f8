"""The one part of MicroPython's framebuf that the canvas uses."""

GS4_HMSB = 2


class FrameBuffer:
    def __init__(self, buffer: bytearray, width: int, height: int, format: int) -> None:
        if format != GS4_HMSB:
            raise ValueError("invalid format")
        self._buffer = buffer
        self._width = width
        self._height = height

    def fill_rect(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        left, right = max(x, 0), min(x + width, self._width)
        if left >= right:
            return
        buffer, stride = self._buffer, self._width // 2
        colour &= 0x0F
        first, last = (left + 1) // 2, right // 2
        pairs = bytes([colour * 0x11]) * (last - first)
        for row in range(max(y, 0) * stride, min(y + height, self._height) * stride, stride):
            buffer[row + first : row + last] = pairs
            if left & 1:
                buffer[row + first - 1] = buffer[row + first - 1] & 0xF0 | colour
            if right & 1:
                buffer[row + last] = buffer[row + last] & 0x0F | colour << 4
