"""Cuts the power in each flash write of one change, for the scripts beside this one."""

from rig import Handheld, PowerCut, flash, load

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
    uncut = flash.image()
    new = read(Handheld())
    assert writes, "nothing was written"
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
        torn = flash.image()
        found = read(Handheld())
        for part in new:
            assert found[part] in (old[part], new[part]), (cut, part, old[part], found[part])
        kept_old += found == old
        if found != new:
            flash.restore(torn)
            prepare(Handheld())()
            found = read(Handheld())
            otherwise = {part: (found[part], new[part]) for part in new if found[part] != new[part]}
            assert not otherwise, (cut, "the second try ends otherwise", otherwise)
    flash.restore(uncut)
    return {"cuts": tears * writes, "kept_old": kept_old, "erases": erases}


def continued(slot, warn):
    """The saved game, with the move that it would show again already made."""
    session = load("saves.resuming").resume(slot, warn)
    if session:
        session.note_achievements = load(slot.split("-")[0] + ".achievements").note
        if session.last_move >= 0:
            session.play(session.last_move)
    return session


def whole(session):
    """All that a save holds."""
    return session and (
        session.match.pack(),
        bytes(session.moves()),
        bytes(session.tally),
        session.missed.pack(),
        [seat.__dict__ for seat in session.seats],
        session.untaught,
        session.mode,
    )
