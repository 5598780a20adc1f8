"""`pocketgames doctor`: what a bug report needs about the computer and the board."""

import argparse
import platform
from importlib import metadata

from host_tools import boards, desktop_micropython, paths
from host_tools.build.packs import LOADER_ON_BOARD
from host_tools.deploy import connect, discovery, inventory, startup, transaction
from host_tools.deploy.connection import Connection, Listing
from host_tools.deploy.startup import BOOT
from host_tools.deploy.transaction import shown
from host_tools.errors import UserError

TOOLS = ("pocketgames", "mpremote", "pygame-ce", "pillow")
OPTIONAL_TOOLS = {
    "mpy-cross": "`deploy` and `uf2` need it",
    "littlefs-python": "`uf2` and a board in BOOTSEL mode need it",
    "psutil": "a BOOTSEL drive must be named with --port",
    "rp2040py": "only tests, `bench` and `play --chip` need it",
}
CAUTIOUS = f"{paths.DEVICE_SAVES}/cautious.sav"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    discovery.add_argument(parser)


def run(args: argparse.Namespace) -> None:
    """Writes nothing. Having no board is a finding; a --port that does not work is a mistake."""
    _report_computer()
    print("\nBoard")
    try:
        target = discovery.find(args.port)
        _say("found", target)
        if isinstance(target, discovery.Port):
            with connect(args.port) as connection:
                _report_board(connection)
        else:
            _say("next", "`pocketgames deploy` installs MicroPython and the games")
    except UserError as error:
        if args.port:
            raise
        _say("problem", error)


def _say(label: str, value: object) -> None:
    print(f"  {label:<17}" + str(value).replace("\n", "\n" + " " * 19))


def _version(package: str, cure: str) -> str:
    try:
        return metadata.version(package)
    except metadata.PackageNotFoundError:
        return f"not installed; {cure}"


def _report_computer() -> None:
    print("Computer")
    _say("system", platform.platform())
    _say("Python", platform.python_version())
    for tool in TOOLS:
        _say(tool, _version(tool, "install pocketgames again"))
    for tool, use in OPTIONAL_TOOLS.items():
        _say(tool, _version(tool, use))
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
    block_size, free = connection.space()
    _say("free flash", f"{block_size * free // 1024} KB")
    root = connection.listing("", deep=False)
    _say("games", _state_of_games(connection, root))
    if config := inventory.board_config(connection.read(inventory.BOARD)):
        _say("set up as", config["name"])
    if connection.listing(transaction.STAGING):
        _say("problem", "A deploy was cut off. Run `pocketgames deploy` again.")
    saves = connection.listing(paths.DEVICE_SAVES)
    sizes = [f"/{shown(path)} ({size} B)" for path, size in saves.items() if size is not None]
    _say("saves", "\n".join(sizes) or "none")
    if CAUTIOUS in saves:
        _say("display", "keeps the cautious settings, as chosen on the test screen")
    log = connection.read(paths.CRASH_LOG) or b"none"
    _say("crash log", log.decode(errors="replace").strip())
    _report_start(connection, root)


def _report_start(connection: Connection, root: Listing) -> None:
    """The board is restarted in any case, so see what comes of it."""
    fault = connection.boot_fault
    # The first release, which has no packs, does not say when its title is up.
    if not fault and LOADER_ON_BOARD in inventory.parse(connection.read(inventory.PATH)):
        start = connection.restart(startup.WATCH_SECONDS)
        fault = startup.boot_fault(start)
        _say("start", startup.why_no_title(start) or f"the game shows {start.screen}")
    if fault:
        _say("problem", f"/{BOOT} {fault}. `pocketgames deploy` sets it aside.")
    elif BOOT in root:
        _say(BOOT, "not ours; it runs before the game")


def _state_of_games(connection: Connection, root: Listing) -> str:
    listed = inventory.parse(connection.read(inventory.PATH))
    if not listed:
        return "not installed; run `pocketgames deploy`"
    present = root | connection.listing(paths.DEVICE_PROGRAM)
    found = connection.digests([path for path in listed if present.get(path) is not None])
    faults = [
        f"/{path} is {'changed' if path in found else 'missing'}"
        for path in listed
        if found.get(path) != listed[path]
    ]
    hiding = (path.removesuffix(".mpy") + ".py" for path in listed if path.endswith(".mpy"))
    faults += [f"/{path} hides our .mpy file" for path in hiding if path in present]
    if faults:
        return "\n".join([*faults, "Run `pocketgames deploy` to repair this."])
    return f"installed; all {len(listed) + 1} files match their hashes"  # and the list itself
