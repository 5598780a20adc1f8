"""The monster that each robot gives to whoever beats it."""

from firmware.album import deeds
from shared_rules import game

PRIZES = {
    game.ROBOT1: deeds.BLIP_BEATEN,
    game.ROBOT2: deeds.DIZZY_BEATEN,
    game.ROBOT3: deeds.RUSTY_BEATEN,
    game.ROBOT4: deeds.GIZMO_BEATEN,
    game.ROBOT5: deeds.SPARKY_BEATEN,
    game.ROBOT6: deeds.TURBO_BEATEN,
    game.ROBOT7: deeds.NOVA_BEATEN,
    game.ROBOT8: deeds.PROFESSOR_BEATEN,
}
