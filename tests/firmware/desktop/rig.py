"""Runs on MicroPython for the desktop: the firmware on stand-ins, with real littlefs as flash.

The scripts beside this one take the folder that `install` fills as their first argument.
"""

import gc
import json
import sys

import vfs

FOLDER = sys.argv[1]
BLOCK = 4096
BLOCKS = 64


class PowerCut(BaseException):
    pass


class Flash:
    """Kept in a file, so that it takes nothing of the heap under test."""

    def __init__(self):
        self.file = open(FOLDER + "/flash.bin", "w+b")  # noqa: SIM115
        self.blank = b"\xff" * 256
        self.writes_left = -1  # the power is cut in the write that takes this to 0
        self.torn = 0  # how many bytes of that write arrive
        self.erases = 0
        self.on_write = None
        for block in range(BLOCKS):
            self.ioctl(6, block)

    def image(self):
        self.file.seek(0)
        return self.file.read(BLOCK * BLOCKS)

    def restore(self, image):
        """Switch on again after this: littlefs remembers what it saw."""
        self.file.seek(0)
        self.file.write(image)

    def readblocks(self, block, buffer, offset=0):
        self.file.seek(block * BLOCK + offset)
        self.file.readinto(buffer)

    def writeblocks(self, block, data, offset=0):
        self._write(block * BLOCK + offset, data, 1)

    def ioctl(self, operation, block):
        if operation == 6:
            self.erases += 1
            self._write(block * BLOCK, self.blank, BLOCK // len(self.blank))
        return {4: BLOCKS, 5: BLOCK}.get(operation, 0)

    def _write(self, address, data, times):
        if self.writes_left == 0:
            raise PowerCut  # and it stays off, whatever tidying up the firmware tries
        self.writes_left -= 1
        if self.on_write:
            self.on_write()
        self.file.seek(address)
        if self.writes_left == 0:
            self.file.write((bytes(data) * times)[: len(data) * times * self.torn // 4])
            raise PowerCut
        for _ in range(times):
            self.file.write(data)


sys.path.insert(0, FOLDER + "/standins")
for name in ("machine", "rp2", "time"):
    sys.modules[name] = __import__("standin_" + name)
__import__("standin_main")
machine, clock = sys.modules["machine"], sys.modules["time"]
flash = Flash()
program = vfs.VfsPosix(FOLDER + "/pocketgames")
computer = vfs.VfsPosix(FOLDER)
scripts = vfs.VfsPosix(__import__("os").getcwd())
vfs.VfsLfs2.mkfs(flash, progsize=256)
vfs.umount("/")
vfs.mount(program, "/pocketgames")
vfs.mount(scripts, "/scripts")
vfs.mount(vfs.VfsLfs2(flash, progsize=256), "/")
sys.path[:] = ["/pocketgames", "/scripts"]


def load(name):
    """Use the module at once: it is emptied when the present screen closes."""
    return __import__("firmware." + name, None, None, ("__name__",))


def store_given_saves(*names):
    """Copy those files of FOLDER/saves to the flash, or all of them."""
    for name in names or json.load(computer.open("/saves.json", "r")):
        with computer.open("/saves/" + name, "rb") as file:
            assert load("saves.storage").replace(name, (file.read(),))


def plan():
    with computer.open("/plan.json", "r") as file:
        return json.load(file)


class Power:
    """The flash as one run sees it. Files that an earlier run left open can write nothing."""

    on = None

    def readblocks(self, block, buffer, offset=0):
        flash.readblocks(block, buffer, offset)

    def writeblocks(self, block, data, offset=0):
        return flash.writeblocks(block, data, offset) if self is Power.on else -5

    def ioctl(self, operation, block):
        return flash.ioctl(operation, block) if self is Power.on else -5


class Dice:
    def __init__(self, seed):
        self.state = seed

    def below(self, limit):
        self.state = (self.state * 1103515245 + 12345) & 0x7FFFFFFF
        return (self.state >> 8) % limit

    def choice(self, items):
        return items[self.below(len(items))]


class Os:
    """`os`, with seeded randomness."""

    def __init__(self):
        self.real = __import__("os")
        self.dice = Dice(1)

    def urandom(self, count):
        return bytes(self.dice.below(256) for _ in range(count))

    def __getattr__(self, name):
        return getattr(self.real, name)


sys.modules["os"] = Os()


class Mapped:
    """In place of firmware/drivers/flash.py. Each file is read once, for every start."""

    def __init__(self):
        self.memory, self.places = bytearray(), {}

    def runs(self, path):
        if path not in self.places:
            start = len(self.memory)
            with open(path, "rb") as file:
                self.memory.extend(file.read())
            self.places[path] = [(start, len(self.memory))]
        return self.places[path]


mapped = sys.modules["firmware.drivers.flash"] = Mapped()


class Handheld:
    def __init__(self):
        """Power on, with nothing left of an earlier run but the flash."""
        for name in list(sys.modules):
            if name.startswith("firmware") or name.startswith("shared_rules"):
                del sys.modules[name]
        sys.modules["rp2"] = sys.modules["standin_rp2"]  # the last start has dropped it
        sys.modules["firmware.drivers.flash"] = mapped
        flash.writes_left = -1
        vfs.umount("/")
        Power.on = Power()
        vfs.mount(vfs.VfsLfs2(Power.on, progsize=256), "/")
        machine.handlers.clear()
        machine.levels[:] = b"\x01" * len(machine.levels)
        gc.collect()
        __import__("standin_main").finish_deploy()
        from firmware.boot import start

        with open("/pocketgames/board.json") as file:
            self.pins = {action: pin for pin, action, _ in json.load(file)["buttons"]}
        self.app = start.boot(*start.drivers())

    @property
    def name(self):
        return type(self.app.screen).__module__[len("firmware.") :]

    def tap(self, action):
        for level in (0, 1):
            clock.sleep_ms(30)
            machine.drive(self.pins[action], level)
        self.app.step()

    def press(self, *actions):
        for action in actions:
            self.tap(action)
            self.settle()

    def settle(self):
        for _ in range(500_000):
            self.app.step()
            if not self.app.activity:
                return
        raise AssertionError(self.name + " never comes to rest")

    def run(self, ms):
        for _ in range(ms // 16):
            self.app.step()

    def start(self, name, *arguments):
        """Open a screen in place of all the others."""
        self.app.start_over(name, *arguments)
        self.app.change_screen()

    def launch(self, slot, *new_game):
        """As far as the first frame of the game."""
        self.start("setup.launch", slot, *new_game)
        while self.name == "setup.launch":
            self.app.step()

    def is_playing(self):
        return hasattr(self.app.screen, "timeline")

    def offered(self):
        return [spot.key for spot in self.app.screen.spots]

    def pick(self, key):
        self.app.screen.aim(self.offered().index(key))
        self.tap("confirm")

    def follow(self, way):
        """From the title, by a way of the plan. It ends early where a spot is missing."""
        self.start(self.app.home)
        for step in way:
            keys = self.offered()
            key = keys[step] if isinstance(step, int) and step < len(keys) else step
            if key not in keys:
                return
            self.pick(key)
