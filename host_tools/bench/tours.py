"""Ways through the handheld by its buttons, as a family would take them."""

import itertools
import random

from host_tools.bench import scenarios
from host_tools.bench.session import CALM, CHOOSING, IDLE, SKIPPING, THINKING, Session
from host_tools.boards import DIRECTIONS
from host_tools.emulator import ChipError

_TITLE, _LAST_PAGE = "menus.title", "setup.again"


def resume(session: Session, slot: str | int = 0) -> None:
    """From the title into a saved game."""
    session.settle()
    session.choose(slot)
    while session.next_frame().screen == scenarios.LOADING_SCREEN:
        pass


def visit_every_menu(session: Session) -> None:
    """From the large family's title: open each menu, move its cursor every way, and come back."""
    session.settle()
    for way, screen in sorted(scenarios.ways().items(), key=lambda item: list(map(str, item[0]))):
        _back_to(session, max(len(way), 1))
        for step in way[-1:]:
            session.choose(step)
            session.settle()
        if session.turns[-1].screen != screen:
            raise ChipError(f"{way} leads to {session.turns[-1].screen}, not to {screen}")
        _steer(session)
    _back_to(session, 1)


def play(session: Session, moves: float = float("inf"), haste: int = CALM) -> None:
    """That many more moves, or to the end. People choose at random, and robots think in peace."""
    dice, steering = random.Random(1), ["next", "next", "previous", *_directions(session)[::2]]
    moves += session.turns[-1].moves
    depth = session.depth()
    while session.is_playing and (turn := session.next_frame()).moves < moves:
        if turn.activity == IDLE and session.is_playing:
            session.press(dice.choice(steering))
            session.press("confirm")
            _back_to(session, depth)  # from a view of the game's own
        elif turn.steps and session.is_playing and session.part("timeline", "haste") < haste:
            session.press("confirm")


def watch_one_move(session: Session) -> None:
    """Of a robot, until the next begins to think or the game is over."""
    played = session.turns[-1].moves
    while session.is_playing:
        turn = session.next_frame()
        if turn.doing == THINKING and turn.moves > played:
            return


def open_everything_in_pause(session: Session) -> None:
    """Each row but the last, which leaves. Twice, so that the tips end up as they were."""
    depth = session.depth()
    for visit in itertools.count():
        _pause(session)
        if visit // 2 >= len(session.keys()) - 1:
            break
        session.choose(visit // 2)
        if not session.is_playing:
            _steer(session)
        elif session.number("phase") == CHOOSING:
            session.settle()  # through the recap, if that was on offer
        _back_to(session, depth)
    session.press("back")


def leaf_through_the_end(session: Session) -> None:
    session.settle()
    while session.turns[-1].screen != _LAST_PAGE:
        session.press("confirm")
        session.settle()


def play_to_the_last_page(session: Session) -> None:
    open_everything_in_pause(session)
    play(session, haste=SKIPPING)
    leaf_through_the_end(session)


def go_home(session: Session) -> None:
    """From a game or its last page."""
    _pause(session)
    session.choose(-1)
    session.settle()
    if session.turns[-1].screen != _TITLE:
        raise ChipError(f"the last row leads to {session.turns[-1].screen}")


def _pause(session: Session) -> None:
    if session.is_playing:
        session.press("back")
    session.settle()


def _back_to(session: Session, depth: int) -> None:
    while session.depth() > depth:
        session.press("back")
        if not session.is_playing:
            session.settle()


def _steer(session: Session) -> None:
    """Each button and then its opposite, so that no value stays changed."""
    session.settle()
    for action in ("next", "previous", *_directions(session)):
        session.press(action)
        session.settle()


def _directions(session: Session) -> list[str]:
    actions = {button.action for button in session.chip.board.buttons}
    return [direction for direction in DIRECTIONS if direction in actions]
