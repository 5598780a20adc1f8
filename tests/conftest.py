"""Seeds Hypothesis, and skips the tiers that this computer cannot run, saying how to get them."""

import functools
import gc
import importlib.util
import os

import pytest
from hypothesis import settings

from host_tools import desktop_micropython, npm
from host_tools.errors import UserError
from host_tools.web import chromium

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the workers have taken the cores
gc.set_threshold(50_000)  # as the command does

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")

# These start first, so that no core is left to finish one of them alone.
LONGEST = (
    "test_every_budget_holds",
    "test_100000_games",
    "test_fifty_games_in_a_row",
    "test_a_mangled_file_is_refused",
    "test_any_save_with_a_good_checksum",
    "test_a_badly_mangled_file",
    "test_each_game_is_played_through",
    "test_the_tutorial_the_solo_game",
    "test_micropython_plays_the_same_games",
    "test_a_frame_that_allocates",
)


def pytest_addoption(parser):
    parser.addoption("--soak", action="store_true", help="run only the long survival tests")
    parser.addoption("--update-pictures", action="store_true", help="redraw the references")


@pytest.hookimpl(optionalhook=True, wrapper=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since the tests of a deploy wait on the wall's clock."""
    return (yield) + 1


def pytest_collection_modifyitems(config, items):
    soak = config.getoption("--soak")
    items[:] = [item for item in items if bool(item.get_closest_marker("soak")) == soak]
    items.sort(key=lambda item: not item.name.startswith(LONGEST))
    for item in items if soak else ():
        item.add_marker(pytest.mark.timeout(0))


def pytest_collection_finish():
    gc.freeze()  # or every full collection would go through all the tests


@functools.cache
def why_no_micropython():
    if not desktop_micropython.find():
        return f"TIER 2 SKIPPED. {desktop_micropython.CURE}"


@functools.cache
def why_no_chip():
    if not importlib.util.find_spec("rp2040py"):
        return "TIER 3 SKIPPED. Enable it with: pip install -e '.[emulator]'"
    from host_tools.emulator import native
    from host_tools.uf2.official import official_image

    if native.load() is None:
        cure = "apt install gcc, or xcode-select --install"
        return f"TIER 3 SKIPPED. It takes hours without a C compiler: {cure}"
    try:
        official_image()
    except UserError as error:
        return f"TIER 3 SKIPPED. {error}"


@functools.cache
def why_no_browser():
    try:
        npm.node()
        chromium.find()
    except UserError as error:
        return f"THE BROWSER'S TESTS ARE SKIPPED. {error}"


def pytest_runtest_setup(item):
    """Skipped here, a tier's tests share one line of the summary."""
    tiers = {"micropython": why_no_micropython, "chip": why_no_chip, "browser": why_no_browser}
    for marker, why_not in tiers.items():
        if item.get_closest_marker(marker) and why_not():
            pytest.skip(why_not())


@pytest.fixture(scope="session")
def micropython():
    """The path of desktop MicroPython, for tests marked `micropython`."""
    return desktop_micropython.find()
