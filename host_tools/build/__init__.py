"""Turns the sources into the files that go on a board."""

from host_tools.build.files import build

__all__ = ["build"]
