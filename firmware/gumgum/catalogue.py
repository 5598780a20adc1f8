"""The machines that a game can be set up on: a maker's own, if one was deployed, and ours."""

OWN = "own"
OWN_PATH = "/pocketgames/machine.bin"


def own() -> "bytes | None":
    """The maker's machine. One that is damaged counts as none."""
    try:
        with open(OWN_PATH, "rb") as file:
            machine = file.read()
    except OSError:
        return None
    from shared_rules.gumgum.soundness import is_machine  # only the set-up needs it

    return machine if is_machine(machine) else None


def load(name: str) -> bytes:
    from shared_rules.gumgum import machines  # only the set-up needs them

    return (own() or machines.load("classic")) if name == OWN else machines.load(name)
