"""Drives the computer's own Chromium with Playwright, for the benchmark and the tests."""

import importlib.util
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from host_tools.errors import UserError

NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
# The options of a browser context that is a middling phone, held upright.
PHONE: dict[str, Any] = {
    "viewport": {"width": 390, "height": 664},
    "device_scale_factor": 3,
    "is_mobile": True,
    "has_touch": True,
}
_SWITCHED_OFF = (
    # Chromium draws its own toolbar as web pages, which costs a second for each tab.
    *("InitialWebUI", "PreloadTopChromeWebUI", "SpareRendererForSitePerProcess"),
    *("WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "WebUIOmniboxPopup", "WebUIReloadButton"),
    # This list replaces Playwright's own, so it repeats what keeps the browser off the network.
    *("AimEnabled", "HttpsUpgrades", "LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying"),
    *("OptimizationHints", "PreconnectToSearch"),
)


def find() -> str:
    """The path of the one that CHROMIUM names, or of one on the PATH."""
    if not importlib.util.find_spec("playwright"):
        raise UserError("This needs Playwright: pip install playwright")
    for name in (os.environ.get("CHROMIUM", ""), *NAMES):
        if path := shutil.which(name):
            return path
    raise UserError("This needs Chromium: apt install chromium, or name Chrome's path in CHROMIUM.")


def store(page: Any, items: dict[str, str]) -> None:
    """Fill the storage that all files share, from a file that has finished loading.

    A script that runs while one still opens is now and then given an empty storage of its own.
    """
    page.goto(Path(__file__).with_name("page").joinpath("icon.png").as_uri())
    page.evaluate("(items) => { Object.assign(localStorage, items); }", items)


@contextmanager
def launched(*more: str) -> Iterator[Any]:
    path = find()
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        options = ["--disable-gpu", f"--disable-features={','.join(_SWITCHED_OFF)}"]
        browser = playwright.chromium.launch(executable_path=path, args=[*options, *more])
        yield browser
        browser.close()
