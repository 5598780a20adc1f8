"""Ways through the handheld by its buttons, as a family would take them."""

import random
from typing import NamedTuple

from host_tools.bench.session import IDLE, LOADING_SCREEN, THINKING, Session
from host_tools.boards import DIRECTIONS
from host_tools.emulator import ChipError

_FIRST_PAGE, _LAST_PAGE = "Title", "Again"
_CHOOSING = 0
HURRIED, SKIPPING = 4, 16  # a play screen's haste after one press, and after two


class Way(NamedTuple):
    """From a menu's row to a screen, and on from there."""

    row: int
    screen: str
    onward: "tuple[Way, ...]" = ()


def _game_menus(cover: int, *doors: Way) -> Way:
    table = Way(0, "menus.seat"), Way(4, "menus.help"), Way(5, "menus.options", doors)
    rows = (
        Way(1, "menus.setup", table),
        Way(2, "menus.climbers", (Way(0, "menus.ladder"),)),
        Way(3, "menus.solo"),
        Way(4, "menus.wins"),
    )
    return Way(cover, "menus.game", rows)


# From the title of a new handheld.
MENUS = (
    Way(0, "menus.shelf", (_game_menus(0), _game_menus(1, Way(6, "gumgum.workshop")))),
    Way(1, "album.owners", (Way(0, "album.sheet", (Way(0, "album.closer"),)),)),
    Way(
        2,
        "menus.people",
        (
            Way(0, "menus.person", (Way(0, "menus.keyboard"), Way(2, "menus.question"))),
            Way(4, "menus.figure"),
        ),
    ),
    Way(3, "menus.settings", (Way(3, "menus.selftest"),)),
)


def resume(session: Session, row: int = 0) -> None:
    """From the title into a saved game."""
    session.settle()
    session.choose_row(row)
    while session.next_frame().screen == LOADING_SCREEN:
        pass


def leave(session: Session) -> None:
    """From a game to the title."""
    _pause(session)
    session.choose_row(-1)


def moves_made(session: Session) -> int:
    inspector = session.inspector
    return inspector.length(inspector.members(session.screen()["match"])["moves"])


def visit(session: Session, ways: tuple[Way, ...] = MENUS) -> None:
    """Open each screen, move its cursor every way, and come back."""
    for row, screen, onward in ways:
        here = session.turns[-1].screen
        session.choose_row(row)
        session.settle()
        if session.module() != screen:
            raise ChipError(f"row {row} of {here} leads to {session.module()}, not to {screen}")
        for action in ("next", "previous", *_directions(session)):
            session.press(action)
            session.settle()
        visit(session, onward)
        while session.turns[-1].screen not in (here, _FIRST_PAGE):
            session.press("back")
            session.settle()
        if session.turns[-1].screen != here:  # the test of the wiring leads home
            return


def wander_through_menus(session: Session, presses: int) -> None:
    dice = random.Random(1)
    actions = ["confirm"] * 4 + ["next"] * 4 + ["back", "back", "previous", *_directions(session)]
    session.settle()
    for _ in range(presses):
        session.press(dice.choice(actions))
        while session.next_frame().activity != IDLE and not session.is_playing:
            pass
        if session.is_playing:
            leave(session)


def play_as_person(session: Session, moves: int) -> None:
    """Choose at random, and let every animation run at its own speed."""
    dice = random.Random(1)
    actions = ["confirm"] * 3 + ["next", "next", "previous", *_directions(session)[::2]]
    session.settle()
    moves += moves_made(session)
    while session.is_playing and moves_made(session) < moves:
        session.press(dice.choice(actions))
        session.settle()
        if not session.is_playing:  # it has opened a view of the game's own
            _look_round(session)


def watch_one_move(session: Session) -> None:
    """Of a computer, until the next begins to think or the game is over."""
    played = moves_made(session)
    while session.is_playing:
        if session.next_frame().doing == THINKING and moves_made(session) > played:
            return


def hurry(session: Session, moves: int | None = None, haste: int = SKIPPING) -> None:
    """Hurry through a game between computers. Their thinking is never disturbed."""
    while session.is_playing and (moves is None or moves_made(session) < moves):
        is_animating = session.next_frame().doing not in ("", THINKING)
        if is_animating and session.is_playing and session.part("timeline", "haste") < haste:
            session.press("confirm")


def open_everything_in_pause(session: Session) -> None:
    """Each row but the last, which leaves."""
    row = 0
    while True:
        _pause(session)
        if row >= len(session.inspector.items(session.screen()["rows"])) - 1:
            break
        pause = session.turns[-1].screen
        session.choose_row(row)
        if row == 0 and session.is_playing and session.number("phase") == _CHOOSING:
            session.settle()  # through the recap, if that was on offer
        if session.turns[-1].screen != pause and not session.is_playing:
            _look_round(session)
        row += 1
    session.press("back")


def leaf_through_the_end(session: Session) -> None:
    session.settle()
    while session.turns[-1].screen != _LAST_PAGE:
        session.press("confirm")
        session.settle()


def go_home_by_the_menus(session: Session) -> None:
    """From the last page to the title, by way of the set-up, the game's menu and its tally."""
    session.choose_row(1)
    session.press("back")
    session.choose_row(-1)
    while session.next_frame().screen != _FIRST_PAGE:
        session.press("back")


def _pause(session: Session) -> None:
    while session.is_playing:
        session.press("back")
    session.settle()


def _look_round(session: Session) -> None:
    for action in ("next", "next", "previous", "back"):
        if not session.is_playing:
            session.press(action)
            session.settle()


def _directions(session: Session) -> list[str]:
    actions = {button.action for button in session.chip.board.buttons}
    return [direction for direction in DIRECTIONS if direction in actions]
