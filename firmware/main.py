# pocketgames: starts the games. Compiled at every power-on, so it stays small.


def start_afresh(forget_all: bool) -> None:
    """Undo what another project's boot.py has done.

    Deploy forgets only the names that hide built-in ones: a thread that misses one dies aloud.
    """
    import builtins
    import gc
    import sys

    names = builtins.globals()
    leftovers = builtins.list(names.values())
    for name in builtins.list(names):
        if name != "__name__" and (forget_all or builtins.hasattr(builtins, name)):
            del names[name]
    sys.path[:] = [".frozen"]  # a file such as /lib/time.py would hide a built-in module
    for name in list(sys.modules):
        if name != "rp2":  # MicroPython loaded that before it could see any file
            leftovers.extend(getattr(sys.modules.pop(name), "__dict__", {}).values())
    import os

    import machine
    import micropython

    # The watchdog outlives a soft reset. These addresses clear bits of its CTRL; 30 is ENABLE.
    for chip, clear in (("RP2040", 0x4005B000), ("RP2350", 0x400DB000)):
        if chip in sys.implementation._machine:
            machine.mem32[clear] = 1 << 30
    for thing in leftovers:
        if isinstance(thing, machine.Timer):
            thing.deinit()
    leftovers.clear()
    # Any other timer stops when it is collected, once the queue of callbacks has forgotten it.
    state = machine.disable_irq()
    try:
        for _ in range(8):
            micropython.schedule(id, None)  # type: ignore[arg-type]
        gc.collect()
    finally:
        machine.enable_irq(state)
    gc.enable()
    os.chdir("/")


start_afresh(True)


def finish_deploy(journal: str = "/.pocketgames-deploy/journal-1") -> list[str]:
    """Carry out a deploy's last steps, and return those that failed. None may stop the game."""
    import os

    failed = []
    try:
        with open(journal) as file:
            for step in file.read().split("\n"):
                words = step.split("\t")
                try:
                    getattr(os, words[0])(*words[1:])
                except Exception as error:
                    if getattr(error, "errno", 0) not in (2, 17, 39):  # gone, there, refilled: done
                        failed.append(step)
    except Exception:
        pass  # there is none, or it cannot be read
    # This runs even if there is no journal. Like any write, it has littlefs finish a rename that a
    # power cut interrupted. Until then, MicroPython 1.27 hides the other folders beside that file.
    try:
        os.remove(journal)
    except OSError:
        pass
    return failed


import sys  # noqa: E402

try:
    finish_deploy()
    del finish_deploy
    sys.path.insert(0, "/pocketgames")
    from firmware.boot import start

    start.run()
finally:
    sys.path[:] = ["", ".frozen", "/lib"]  # as MicroPython has it, for whoever uses the prompt
