"""`pocketgames doctor`: what a bug report needs about the computer and the board."""

import argparse
import platform
from importlib import metadata

from host_tools import boards, desktop_micropython, paths
from host_tools.build.packs import LOADER_ON_BOARD
from host_tools.deploy import connect, discovery, inventory, saves, startup, transaction
from host_tools.deploy.connection import Connection, Listing
from host_tools.deploy.console import shown
from host_tools.errors import UserError
from host_tools.uf2.blocks import SECTOR

PACKAGES = {  # and what to say if one is missing
    **dict.fromkeys(("pocketgames", "mpremote", "pygame-ce", "pillow"), "install it again"),
    "mpy-cross": "`deploy` and `uf2` need it",
    "littlefs-python": "`uf2` and a board in BOOTSEL mode need it",
    "psutil": "a BOOTSEL drive must be named with --port",
    "rp2040py": "only tests, `bench` and `play --chip` need it",
}

add_arguments = discovery.add_argument


def run(args: argparse.Namespace) -> None:
    """Writes nothing. Having no board is a finding; a --port that does not work is a mistake."""
    _report_computer()
    print("\nBoard")
    try:
        _say("found", target := discovery.find(args.port))
        if isinstance(target, discovery.Drive):
            _say("next", "`pocketgames deploy` installs MicroPython and the games")
            return
        with connect(args.port) as connection:
            _report_board(connection)
    except UserError as error:
        if args.port:
            raise
        _say("problem", error)


def _say(label: str, value: object) -> None:
    print(f"  {label:<17}" + str(value).replace("\n", "\n" + " " * 19))


def _report_computer() -> None:
    print("Computer")
    _say("system", platform.platform())
    _say("Python", platform.python_version())
    for package, use in PACKAGES.items():
        try:
            _say(package, metadata.version(package))
        except metadata.PackageNotFoundError:
            _say(package, f"not installed; {use}")
    _say("MicroPython", desktop_micropython.find() or "not installed; only tests need it")
    _say("cache", paths.cache_dir())
    _say("board files", f"{', '.join(boards.names())}\nin {paths.BOARDS}")


def _report_board(connection: Connection) -> None:
    _say("firmware", connection.identity)
    try:
        connection.identity.check()
    except UserError as error:
        _say("problem", error)
        return
    _say("heap", connection.identity.heap_warning() or f"{connection.identity.heap:,} bytes")
    _say("free flash", f"{connection.free_sectors() * SECTOR // 1024} KB")
    present = connection.listing(paths.DEVICE_PROGRAM, paths.DEVICE_SAVES)
    listed = inventory.parse(connection.read(inventory.PATH))
    _say("games", _state_of_games(listed, connection.digests(listed, present), present))
    if config := inventory.board_config(connection.read(inventory.BOARD)):
        _say("set up as", config["name"])
    if transaction.STAGING in present:
        _say("problem", "A deploy was cut off, or a restore. Run that command again.")
    files = (
        p for p in present if p.startswith(f"{paths.DEVICE_SAVES}/") and present[p] is not None
    )
    _say("saves", "\n".join(f"{shown(path)} ({present[path]} B)" for path in files) or "none")
    if saves.CAUTIOUS in present:
        _say("display", "keeps the cautious settings, as chosen on the test screen")
    _say(
        "crash log", (connection.read(paths.CRASH_LOG) or b"none").decode(errors="replace").strip()
    )
    fault = connection.boot_fault
    if not fault and LOADER_ON_BOARD in listed:  # release 1.0 does not say when its title is up
        start = connection.restart(startup.WATCH_SECONDS)
        fault = startup.boot_fault(start)
        _say("start", startup.why_no_title(start) or f"the game shows {start.screen}")
    if fault:
        _say("problem", f"/{startup.BOOT} {fault}. `pocketgames deploy` sets it aside.")
    elif startup.BOOT in present:
        _say(startup.BOOT, "not ours; it runs before the game")


def _state_of_games(listed: dict[str, str], found: dict[str, str], present: Listing) -> str:
    if not listed:
        return "not installed; run `pocketgames deploy`"
    faults = [f"/{path} is missing" for path in listed if path not in found]
    faults += [f"/{path} is changed" for path in found if found[path] != listed[path]]
    faults += [f"/{p} hides our .mpy file" for p in inventory.hiding(listed) if p in present]
    if faults:
        return "\n".join([*faults, "Run `pocketgames deploy` to repair this."])
    return f"installed; all {len(listed) + 1} files match their hashes"  # and the list itself
