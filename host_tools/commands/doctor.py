"""`pocketgames doctor`: what a bug report needs about the computer and the board."""

import argparse
import platform
from importlib import metadata

from host_tools import boards, desktop_micropython, paths
from host_tools.deploy import connect, discovery, inventory, transaction
from host_tools.deploy.connection import Connection
from host_tools.deploy.install import BOOT
from host_tools.errors import UserError

TOOLS = ("pocketgames", "mpremote", "mpy-cross", "littlefs-python", "pygame-ce", "pillow")
CRASH_LOG = f"{paths.DEVICE_SAVES}/crash.log"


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
            target.check()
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
    _say("rp2040py", _version("rp2040py", "only tests and `bench` need it"))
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
    if connection.boot_fault:
        _say("problem", f"/{BOOT} {connection.boot_fault}. `pocketgames deploy` sets it aside.")
    elif BOOT in root:
        _say(BOOT, "not ours; it runs before the game")
    saves = connection.listing(paths.DEVICE_SAVES)
    _say("saves", "\n".join(f"/{p} ({n} B)" for p, n in saves.items() if n is not None) or "none")
    log = connection.read(CRASH_LOG) or b"none"
    _say("crash log", log.decode(errors="replace").strip())


def _state_of_games(connection: Connection, root: dict[str, int | None]) -> str:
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
