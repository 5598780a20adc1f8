"""The chip while nobody plays: asleep with the screen, or waiting after a crash."""

import pytest

from host_tools import boards, uf2
from host_tools.build import build

emulator = pytest.importorskip("host_tools.emulator", reason="TIER 3 SKIPPED: needs rp2040py")
pytestmark = pytest.mark.chip

WATCHDOG = b"import machine\nmachine.WDT(timeout=1000)"  # another project's
HASTEN = """
from firmware.drivers.power import Power
rest = Power.rest
Power.rest = lambda power, is_idle, ms: rest(power, is_idle, 200 * ms)
"""
SPOIL = """
import machine
from firmware.drivers.power import Power
if machine.reset_cause() == machine.PWRON_RESET:
    Power.rest = None
"""


def chip_with(name, meddling, **options):
    """The real main.py, with that code run just before the game."""
    board = boards.load(name)
    files = build(board) | {"boot.py": WATCHDOG}
    main = files["main.py"].replace(
        b"start.run()", f"exec({meddling!r}, {{}}); start.run()".encode()
    )
    assert main != files["main.py"]
    return emulator.Chip(board, uf2.make(files | {"main.py": main}), **options)


def asleep(name, **options):
    chip = chip_with(name, HASTEN, **options)
    chip.run_until(lambda: chip.panel.awake, step_ms=20)
    chip.run_until(lambda: not chip.panel.awake, step_ms=20)
    chip.run(100)
    return chip


def test_the_chip_sleeps_with_the_screen_and_any_button_wakes_it_at_full_speed():
    chip = asleep("picosystem")
    dozed = chip.dozing_ms
    chip.run(3000)
    assert chip.dozing_ms - dozed > 0.98 * 3000
    for action in ("confirm", "back", "next", "left"):
        chip.run(170)
        chip.hold(action)
        chip.run(20)
        assert chip.panel.awake and chip.backlight
        assert chip.spi_hz == 62.5e6
        chip.release(action)
        chip.run_until(lambda: not chip.panel.awake, step_ms=20)
    assert (chip.resets, chip.faults) == (0, [])


def test_with_a_computer_attached_it_stays_within_reach():
    chip = asleep("waveshare_13", usb=True)
    chip.run(1500)
    assert (chip.dozing_ms, chip.resets) == (0, 0)
    assert chip.execute("print(6 * 7)") == "42\n"


def test_the_battery_is_measured_on_its_pin():
    board = boards.load("picosystem")
    corners = []
    for volts in (4.1, 3.4):
        chip = emulator.Chip(board, uf2.make(build(board)))
        chip.battery_volts = volts
        chip.run_until(lambda: chip.backlight, step_ms=20)  # noqa: B023
        corners.append(chip.panel.image().getpixel((230, 7)))
    assert corners == [(0x44, 0xBB, 0x77), (0x11, 0x11, 0x22)]  # the third bar, and none


def test_after_a_crash_a_press_starts_the_handheld_again():
    chip = chip_with(boards.DEFAULT, SPOIL, usb=True)
    chip.run_until(lambda: b"TypeError" in chip.output, step_ms=20)
    chip.settle()
    chip.hold("confirm")
    chip.run(1500)
    assert not chip.resets  # or the test screen would open
    chip.output.clear()
    chip.release("confirm")
    chip.run_until(lambda: b"shows firmware.menus.title" in chip.output, step_ms=20)
    assert (chip.resets, chip.faults) == (1, [])
