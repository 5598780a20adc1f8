"""Cuts the power in each flash write of one change, for the scripts beside this one."""

from rig import Handheld, PowerCut, flash

TEARS = 5  # a write is torn after none, a quarter, a half, three quarters or all of its bytes
PLENTY = 10_000


def cut_everywhere(prepare, read, tears=TEARS):
    """Returns the counts, and leaves the change made.

    `prepare` takes a handheld that has just been switched on, and returns the function that makes
    the change. `read` gives all that the handheld knows, as a dict. After a cut each of its values
    must be the old or the new, and whoever then tries again must end with just the new ones.
    """
    image = flash.image()
    old = read(Handheld())
    flash.restore(image)  # even reading may migrate a file
    change = prepare(Handheld())
    flash.writes_left, erases = PLENTY, flash.erases
    change()
    writes, erases = PLENTY - flash.writes_left, flash.erases - erases
    new = read(Handheld())
    assert writes, "nothing was written"
    uncut = flash.image()
    kept_old = 0
    for cut in range(tears * writes):
        flash.restore(image)
        change = prepare(Handheld())
        flash.writes_left, flash.torn = cut // tears + 1, cut % TEARS
        try:
            change()
            raise AssertionError("the power was not cut")
        except PowerCut:
            pass
        handheld = Handheld()
        found = read(handheld)
        for part in new:
            assert found[part] in (old[part], new[part]), (cut, "neither old nor new", part, found)
        kept_old += found == old
        if found != new:
            prepare(handheld)()
            found = read(Handheld())
            assert found == new, (cut, "the second try ends otherwise", found, new)
    flash.restore(uncut)
    return {"cuts": tears * writes, "kept_old": kept_old, "erases": erases}


def whole(sitting):
    """All that a save holds."""
    return sitting and (
        sitting.match.pack(),
        bytes(sitting.moves()),
        bytes(sitting.tally),
        sitting.missed.pack(),
        bytes(sitting.who),
        sitting.untaught,
    )
