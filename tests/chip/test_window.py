import pygame
import pytest

from host_tools.simulator import saves
from shared_rules.game import PERSON
from shared_rules.match import Match
from tests.firmware import table
from tests.host_tools.simulator.desk import Desk

pytestmark = pytest.mark.chip


def test_the_window_plays_the_real_uf2_and_keeps_its_saves(tmp_path, capsys):
    from host_tools.simulator.emulated import Emulated  # which needs rp2040py

    match = Match("attic", [PERSON, PERSON], 1, {})
    desk = Desk(tmp_path, files=table.save_of(match), kind=Emulated)
    chip = desk.device.chip

    def wait(ms):
        end = chip.now_ms + ms
        while chip.now_ms < end and not desk.device.error:
            desk.wait(32)

    twin = table.continued(match)
    move = match.game.legal_moves()[0]
    wait(1500)
    for action in ("confirm", *table.presses_for(twin, move)):
        desk.post(pygame.MOUSEBUTTONDOWN, button=1, pos=desk.window.case.buttons[action].center)
        desk.post(pygame.MOUSEBUTTONUP, button=1, pos=(0, 0))
        wait(2000 if action == "confirm" else 200)
    match.play(move)
    assert (
        table.resumed(saves.Folder(tmp_path).files, "attic").match.game.pack() == match.game.pack()
    )
    assert desk.picture().reduce(2) == chip.panel.image()
    assert not desk.device.has_crashed and not capsys.readouterr().err
