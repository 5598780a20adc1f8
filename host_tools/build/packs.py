"""Gathers compiled modules into the packs that firmware/boot/packs.py reads."""

from pathlib import PurePosixPath

from host_tools.paths import DEVICE_PROGRAM

LOADER = "firmware/boot/packs.mpy"
LOADER_ON_BOARD = f"{DEVICE_PROGRAM}/firmware/__init__.mpy"


def path_of(package: str) -> str:
    return f"{DEVICE_PROGRAM}/{package}.pack"


def pack_modules(modules: dict[str, bytes], empty: bytes) -> dict[str, bytes]:
    """From .mpy files by their path in the sources, to files by their path on the board.

    `empty` is the module for a package that has no code of its own.
    """
    folders: dict[PurePosixPath, dict[str, bytes]] = {}
    for name, code in modules.items():
        path = PurePosixPath(name)
        for folder in path.parents[:-1]:
            folders.setdefault(folder, {"__init__.mpy": empty})
        if name != LOADER:
            folders[path.parent][path.name] = code
    packs = {path_of(".".join(folder.parts)): _pack(its) for folder, its in folders.items()}
    return {LOADER_ON_BOARD: modules[LOADER], **packs}


def _pack(modules: dict[str, bytes]) -> bytes:
    index = body = b""
    for name, code in modules.items():
        index += f"/{name}={len(body):06}".encode()
        body += code
    return len(index).to_bytes(2, "little") + index + body
