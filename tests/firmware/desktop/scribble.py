"""Seeded random drawing, wild coordinates included. Runs on CPython, MicroPython and the chip."""


def scribbles(seed, count, sprites, words):
    """Each: a rectangle to damage, a window to narrow to, and calls as (name, arguments)."""
    state = [seed]

    def below(limit):
        state[0] = (state[0] * 1103515245 + 12345) & 0x7FFFFFFF
        return (state[0] >> 8) % limit

    def spot():
        kind = below(12)
        return below(300) - 50 if kind > 1 else (1 - 2 * kind) * (1 << below(29))

    for _ in range(count):
        calls = []
        for _ in range(6):
            sprite = sprites[below(len(sprites))]
            calls.append(("fill", (spot(), spot(), spot(), spot(), below(16))))
            calls.append(("tinted", (sprite, spot(), spot(), below(16))))
            calls.append(("zoomed", (sprite, spot(), spot(), 1 + below(2))))
            calls.append(
                ("write", (words[below(len(words))], spot(), spot(), below(16), 0, below(2)))
            )
        window = (spot(), spot(), spot(), spot()) if below(2) else (0, 0, 240, 240)
        yield (spot(), spot(), spot(), spot()), window, calls


def bands(canvas, text, rectangle, window, calls):
    """Draws, and yields each band's place."""
    canvas.damage(*rectangle)
    while canvas.next_band():
        canvas.fill(0, 0, 240, 240, 0)
        if canvas.narrow(*window):
            for name, arguments in calls:
                getattr(text if name == "write" else canvas, name)(*arguments)
        yield tuple(canvas.place)[:5]


def checksums(canvas, text, crc32, *recipe):
    canvas.band[:] = bytes(len(canvas.band))
    return [
        crc32(canvas.band)
        for scribble in scribbles(*recipe)
        for _ in bands(canvas, text, *scribble)
    ]
