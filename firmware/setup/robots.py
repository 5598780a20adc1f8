"""What the menus say and show of the ladder's robots."""

from firmware.graphics import canvas
from firmware.names import sprite, words
from shared_rules import game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.saves.people import Results

LINES = {
    game.ROBOT1: words("menus.about_blip"),
    game.ROBOT2: words("menus.about_dizzy"),
    game.ROBOT3: words("menus.about_rusty"),
    game.ROBOT4: words("menus.about_gizmo"),
    game.ROBOT5: words("menus.about_sparky"),
    game.ROBOT6: words("menus.about_turbo"),
    game.ROBOT7: words("menus.about_nova"),
    game.ROBOT8: words("menus.about_professor"),
}


def draw_badge(level: int, results: "Results", x: int, y: int) -> None:
    """A tick for a robot that has been beaten, and a star for the one to try next."""
    if level in results.beaten:
        canvas.draw(sprite("common.badge.tick"), x, y)
    elif level == results.next_robot():
        canvas.draw(sprite("common.badge.star"), x, y)
