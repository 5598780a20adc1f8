"""Runs on the board, in RAM, for the length of one connection. The host never imports it.

mpremote's own file commands send Python literals that the board must compile, 256 bytes at a
time. These take base64 from standard input instead. Base64 holds no Ctrl-C, so interrupts stay
on, and a board whose host has vanished in mid-file can still be reached.
"""

import binascii
import hashlib
import os
import sys

buffer = memoryview(bytearray(4096))


def listing(folder: str, deep: bool) -> dict:
    found = {}
    try:
        entries = list(os.ilistdir("/" + folder))  # type: ignore[attr-defined]
    except OSError:
        return {}
    for entry in entries:
        path = folder + "/" + entry[0] if folder else entry[0]
        found[path] = None if entry[1] == 0x4000 else entry[3]
        if deep and found[path] is None:
            found.update(listing(path, deep))
    return found


def digest(path: str) -> str:
    sha = hashlib.sha256()
    with open(path, "rb") as file:
        while True:
            count = file.readinto(buffer)
            if not count:
                return binascii.hexlify(sha.digest()[:8]).decode()
            sha.update(buffer[:count])


def receive(path: str, lengths: list) -> str:
    with open(path, "wb") as file:
        for length in lengths:
            sys.stdout.write("\x06")
            sys.stdin.buffer.readinto(buffer[:length])  # type: ignore[union-attr]
            file.write(binascii.a2b_base64(buffer[:length]))
    return digest(path)


def send(path: str) -> str:
    with open(path, "rb") as file:
        while True:
            count = file.readinto(buffer)
            if not count:
                return digest(path)
            sys.stdout.write(binascii.b2a_base64(buffer[:count]))  # type: ignore[arg-type]
