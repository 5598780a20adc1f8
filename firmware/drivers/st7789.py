"""The display's former name."""

from firmware.drivers.display import Display  # noqa: F401
