"""The figures that people choose from, and the faces of the ladder's robots."""

from firmware.names import sprite, words
from shared_rules import game


class Look:
    def __init__(self, name: int, figure: int, small_figure: int, cheering_figure: int) -> None:
        self.name = name
        self.figure = figure
        self.small_figure = small_figure
        self.cheering_figure = cheering_figure


# By the name under which a person's choice is stored.
FIGURES = {
    "gnome": Look(
        words("menus.gnome"),
        sprite("common.figure.gnome"),
        sprite("common.figure_small.gnome"),
        sprite("common.figure_cheer.gnome"),
    ),
    "captain": Look(
        words("menus.captain"),
        sprite("common.figure.captain"),
        sprite("common.figure_small.captain"),
        sprite("common.figure_cheer.captain"),
    ),
    "sunny": Look(
        words("menus.sunny"),
        sprite("common.figure.sunny"),
        sprite("common.figure_small.sunny"),
        sprite("common.figure_cheer.sunny"),
    ),
    "frog": Look(
        words("menus.frog"),
        sprite("common.figure.frog"),
        sprite("common.figure_small.frog"),
        sprite("common.figure_cheer.frog"),
    ),
    "fox": Look(
        words("menus.fox"),
        sprite("common.figure.fox"),
        sprite("common.figure_small.fox"),
        sprite("common.figure_cheer.fox"),
    ),
    "witch": Look(
        words("menus.witch"),
        sprite("common.figure.witch"),
        sprite("common.figure_small.witch"),
        sprite("common.figure_cheer.witch"),
    ),
    "bunny": Look(
        words("menus.bunny"),
        sprite("common.figure.bunny"),
        sprite("common.figure_small.bunny"),
        sprite("common.figure_cheer.bunny"),
    ),
    "bear": Look(
        words("menus.bear"),
        sprite("common.figure.bear"),
        sprite("common.figure_small.bear"),
        sprite("common.figure_cheer.bear"),
    ),
    "piglet": Look(
        words("menus.piglet"),
        sprite("common.figure.piglet"),
        sprite("common.figure_small.piglet"),
        sprite("common.figure_cheer.piglet"),
    ),
    "dragon": Look(
        words("menus.dragon"),
        sprite("common.figure.dragon"),
        sprite("common.figure_small.dragon"),
        sprite("common.figure_cheer.dragon"),
    ),
    "penguin": Look(
        words("menus.penguin"),
        sprite("common.figure.penguin"),
        sprite("common.figure_small.penguin"),
        sprite("common.figure_cheer.penguin"),
    ),
    "mouse": Look(
        words("menus.mouse"),
        sprite("common.figure.mouse"),
        sprite("common.figure_small.mouse"),
        sprite("common.figure_cheer.mouse"),
    ),
}

ROBOTS = {
    game.ROBOT1: Look(
        words("menus.blip"),
        sprite("common.robot.blip"),
        sprite("common.robot_small.blip"),
        sprite("common.robot_cheer.blip"),
    ),
    game.ROBOT2: Look(
        words("menus.dizzy"),
        sprite("common.robot.dizzy"),
        sprite("common.robot_small.dizzy"),
        sprite("common.robot_cheer.dizzy"),
    ),
    game.ROBOT3: Look(
        words("menus.rusty"),
        sprite("common.robot.rusty"),
        sprite("common.robot_small.rusty"),
        sprite("common.robot_cheer.rusty"),
    ),
    game.ROBOT4: Look(
        words("menus.gizmo"),
        sprite("common.robot.gizmo"),
        sprite("common.robot_small.gizmo"),
        sprite("common.robot_cheer.gizmo"),
    ),
    game.ROBOT5: Look(
        words("menus.sparky"),
        sprite("common.robot.sparky"),
        sprite("common.robot_small.sparky"),
        sprite("common.robot_cheer.sparky"),
    ),
    game.ROBOT6: Look(
        words("menus.turbo"),
        sprite("common.robot.turbo"),
        sprite("common.robot_small.turbo"),
        sprite("common.robot_cheer.turbo"),
    ),
    game.ROBOT7: Look(
        words("menus.nova"),
        sprite("common.robot.nova"),
        sprite("common.robot_small.nova"),
        sprite("common.robot_cheer.nova"),
    ),
    game.ROBOT8: Look(
        words("menus.professor"),
        sprite("common.robot.professor"),
        sprite("common.robot_small.professor"),
        sprite("common.robot_cheer.professor"),
    ),
}


def figure_names() -> list[str]:
    """In the order of their sheet: a dictionary has none on the chip."""
    return sorted(FIGURES, key=lambda name: FIGURES[name].figure)
