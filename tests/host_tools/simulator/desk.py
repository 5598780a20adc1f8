"""The window with no screen and no waiting: tests post SDL's events, and say when time passes."""

import pygame
from PIL import Image

from host_tools import boards
from host_tools.simulator import saves, watcher
from host_tools.simulator.simulated import Simulated
from host_tools.simulator.window import Window
from tests.firmware import table


class Desk:
    def __init__(self, folder, board=boards.DEFAULT, machine=None, files=None, kind=Simulated):
        saves.Folder(folder).update(table.settings_of() | (files or {}))
        pygame.quit()  # with the events and the window of the test before
        board = boards.load(board)
        self.device = kind(board, folder, machine)
        self.window = Window(board, self.device, watcher.Sources(machine), 2)
        self.wait(320)

    @property
    def handheld(self):
        return self.device.handheld

    def wait(self, ms):
        for _ in range(ms // 32):
            self.window.advance(32)

    def post(self, kind, **details):
        pygame.event.post(pygame.event.Event(kind, **details))

    def keys(self, *keys):
        for key in keys:
            self.post(pygame.KEYDOWN, key=key)
            self.post(pygame.KEYUP, key=key)
            self.wait(320)

    def screenshot(self):
        surface = self.window.frame.get_surface()
        return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))

    def picture(self):
        place = self.window.case.picture
        return self.screenshot().crop((*place.topleft, *place.bottomright))
