"""Runs on the board, in RAM, for the length of one connection. The host never imports it.

mpremote's own file commands send Python literals that the board must compile, 256 bytes at a
time. These take base64 from standard input instead. Base64 holds no Ctrl-C, so interrupts stay
on, and a board whose host has vanished in mid-file can still be reached.

Paths are bytes, since another project's names need not be UTF-8. Nothing here calls `print`,
which is silenced.
"""

import binascii
import hashlib
import os
import sys

buffer = memoryview(bytearray(4096))


def answer(value: object) -> None:
    sys.stdout.write(repr(value) + "\n")


def listing(folders: list[bytes]) -> None:
    """The root, and all below these folders. An entry at a time, so that any number fit."""
    waiting = [b""]
    while waiting:
        folder = waiting.pop()
        # With the dot, since MicroPython decodes the names of "/" itself even for bytes.
        try:
            for entry in os.ilistdir(folder + b"/."):  # type: ignore[attr-defined]
                path, is_folder = folder + b"/" + entry[0], entry[1] == 0x4000
                answer((path, None if is_folder else entry[3]))
                if is_folder and (folder or path in folders or b"/" in folders):
                    waiting.append(path)
        except OSError:
            pass  # a damaged folder must not keep the others from being rescued


def short(sha: "hashlib._Hash") -> str:
    return binascii.hexlify(sha.digest()[:8]).decode()


def blocks(path: bytes, size: int):  # type: ignore[no-untyped-def]  # noqa: ANN201
    with open(path, "rb") as file:
        while count := file.readinto(buffer[:size]):
            yield buffer[:count]


def digest(path: bytes) -> str:
    sha = hashlib.sha256()
    for block in blocks(path, len(buffer)):
        sha.update(block)
    return short(sha)


def outline(path: bytes, size: int, head: int) -> None:
    for block in blocks(path, size):
        answer((bytes(block[:head]), len(block), short(hashlib.sha256(block))))


def receive(path: bytes, pieces: list, old: bytes) -> str:
    """A piece is the length of some base64 to ask for, or a start and a length in `old`."""
    with open(path, "wb") as file:
        for piece in pieces:
            if isinstance(piece, int):
                sys.stdout.write("\x06")
                sys.stdin.buffer.readinto(buffer[:piece])  # type: ignore[union-attr]
                file.write(binascii.a2b_base64(buffer[:piece]))
            else:
                with open(old, "rb") as source:
                    source.seek(piece[0])
                    file.write(buffer[: source.readinto(buffer[: piece[1]])])
    return digest(path)


def send(path: bytes) -> None:
    for block in blocks(path, len(buffer)):
        answer(binascii.b2a_base64(block))
    answer(digest(path))
