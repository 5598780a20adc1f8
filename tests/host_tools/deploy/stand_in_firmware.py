"""Run by desktop MicroPython: a Pico's littlefs, start-up and REPL, on standard input and output.

Every flash operation goes to a log, from which the host can rebuild the flash at any instant.
"""

import builtins
import gc
import json
import os
import struct
import sys

import vfs

SECTOR = 4096
PRINT = print
BANNER = "raw REPL; CTRL-B to exit\r\n"
image_path, log_path, settings = sys.argv[1], sys.argv[2], json.loads(sys.argv[3])


class Flash:
    def __init__(self):
        with open(image_path, "rb") as file:
            self.data = bytearray(file.read())
        self.log = open(log_path, "wb")  # noqa: SIM115
        self.writes_left = settings.get("cut_after")

    def readblocks(self, block, buffer, offset=0):
        at = block * SECTOR + offset
        buffer[:] = memoryview(self.data)[at : at + len(buffer)]

    def writeblocks(self, block, buffer, offset=0):
        if self.writes_left is not None:
            self.writes_left -= 1
            if self.writes_left < 0:
                sys.exit()
        at = block * SECTOR + offset
        self.data[at : at + len(buffer)] = buffer
        self.log.write(struct.pack("<II", at, len(buffer)) + buffer)

    def ioctl(self, operation, block):
        if operation == 6:
            self.writeblocks(block, b"\xff" * SECTOR)
        return {4: len(self.data) // SECTOR, 5: SECTOR}.get(operation, 0)


class Bag:
    def __init__(self, **values):
        for name, value in values.items():
            setattr(self, name, value)


def say(text):
    sys.stdout.write(text)


def key():
    return sys.stdin.buffer.read(1) or sys.exit()


def fresh_start():
    sys.modules.clear()
    sys.path[:] = [""]
    identity = Bag(
        name=settings.get("name", "micropython"),
        version=tuple(settings.get("version", (1, 25, 0))),
        _machine=settings.get("machine", "Raspberry Pi Pico with RP2040"),
        _mpy=settings.get("mpy", 4870),
    )
    sys.modules["machine"] = Bag(mem32={}, Timer=Bag, disable_irq=int, enable_irq=int)
    if "heap" in settings:
        sys.modules["gc"] = Bag(**gc.__dict__)
        sys.modules["gc"].mem_alloc = lambda: 4096
        sys.modules["gc"].mem_free = lambda: settings["heap"] - 4096
    if settings.get("radio"):
        sys.modules["network"] = Bag(WLAN=Bag)
    sys.modules["sys"] = Bag(
        implementation=identity, stdin=sys.stdin, stdout=sys.stdout, path=sys.path, modules={}
    )
    builtins.print = PRINT
    os.chdir("/")
    return {"__name__": "__main__"}


def run(source, name, scope, before_traceback=""):
    try:
        exec(compile(source, name, "exec"), scope)
    except Exception as error:
        say(before_traceback)
        sys.print_exception(error)
        return False
    say(before_traceback)
    return True


def run_file(name, scope):
    if (name.encode(), 0x8000) not in [entry[:2] for entry in os.ilistdir(b".")]:
        return True
    with open(name) as file:
        return run(file.read(), name, scope)


def raw_repl(scope):
    """True for a soft reset, False to leave for the ordinary REPL."""
    say(BANNER + ">")
    line = b""
    while True:
        pressed = key()
        if pressed == b"\x01" and line == b"\x05A":
            sys.stdout.buffer.write(b"R\x01\xff\x7f")  # raw paste, with one large window
            line = b""
            while (pressed := key()) != b"\x04":
                line += pressed
            say("\x04")
        elif pressed == b"\x04":
            say("OK")
            if not line:
                return True
        elif pressed == b"\x02":
            return False
        else:
            line = b"" if pressed in b"\x01\x03" else line + pressed
            say(BANNER + ">" if pressed == b"\x01" else "")
            continue
        run(line.decode(), "<stdin>", scope, "\x04")
        say("\x04>")
        line = b""


def main():
    flash = Flash()
    vfs.umount("/")
    vfs.mount(vfs.VfsLfs2(flash, progsize=256), "/")
    raw = settings.get("at_repl", False)
    while True:
        scope = fresh_start()
        if run_file("boot.py", scope) and not raw:
            run_file("main.py", scope)
        while not (raw and raw_repl(scope)):
            say(">>> ")
            while (pressed := key()) not in b"\x01\x04":
                pass
            raw = pressed == b"\x01"
            if not raw:
                break
        say("MPY: soft reboot\r\n")


main()
