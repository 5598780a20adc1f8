"""The twin of firmware/drivers/flash.py: here a file is simply read into the memory."""

memory = bytearray()


def runs(path: str) -> list[tuple[int, int]]:
    start = len(memory)
    with open(path, "rb") as file:
        memory.extend(file.read())
    return [(start, len(memory))]
