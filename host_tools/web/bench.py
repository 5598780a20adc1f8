"""Times the page in Chromium, at a phone's size, in real time and with the processor slowed."""

import base64
import json
from pathlib import Path
from typing import Any

import numpy as np

from host_tools.boards import Board
from host_tools.errors import UserError
from host_tools.paths import DEVICE_SAVES
from host_tools.simulator import Handheld
from host_tools.web import chromium
from shared_rules.game import PERSON, ROBOT8
from shared_rules.registry import GAMES

SLOWDOWN = 4
TITLE_BUDGET_MS = 1000
FRAME_BUDGET_MS = 16.7
STARTS = 5
SEATS = [PERSON, ROBOT8, ROBOT8, ROBOT8]  # the robots that think longest
KEYS = ("Enter", "PageDown")
KEY_EVERY_MS = 700
_ITEM = "localStorage['pocketgames.saves']"
# When the first picture that follows the page's own mark has been painted.
_TITLE_MS = """new Promise((resolve) => {
  const painted = () => requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
  new PerformanceObserver(painted).observe({ type: "mark", buffered: true });
})"""


def report(page_file: Path, board: Board, seconds: int) -> None:
    if seconds < 3:
        raise UserError("--bench needs 3 seconds or more.")
    address = page_file.resolve().as_uri()
    with chromium.launched() as browser:
        print(f"\nChromium {browser.version}, with the processor slowed {SLOWDOWN} times.")
        starts = sorted(_title_ms(browser, address) for _ in range(STARTS))
        print(
            f"Title: median {starts[STARTS // 2]:.0f} ms, worst {starts[-1]:.0f} ms of {STARTS} "
            f"cold starts (budget {TITLE_BUDGET_MS})"
        )
        print(f"\nFrames in ms (budget {FRAME_BUDGET_MS} at 99%)")
        print(f"{'game':10}{'time':10}{'frames':>8}{'median':>8}{'90%':>8}{'99%':>8}{'worst':>8}")
        for game_id in GAMES:
            tasks = _frames(browser, address, _saved_game(board, game_id), seconds)
            for name, field in (("clock", "dur"), ("processor", "tdur")):
                times = [task.get(field, 0) / 1000 for task in tasks]
                figures = "".join(f"{ms:8.1f}" for ms in np.percentile(times, (50, 90, 99, 100)))
                print(f"{game_id:10}{name:10}{len(times):8}{figures}")
    print("Where the clock is far above the processor's time, the computer had other work.")


def _slowed_page(browser: Any) -> Any:
    page = browser.new_context(**chromium.PHONE).new_page()
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    return page


def _title_ms(browser: Any, address: str) -> float:
    page = _slowed_page(browser)
    page.add_init_script(f"window.titleMs = {_TITLE_MS}")
    page.goto(address)
    page.wait_for_selector("body.on", state="attached")
    ms = float(page.evaluate("titleMs"))
    page.context.close()
    return ms


def _saved_game(board: Board, game_id: str) -> dict[str, bytes]:
    handheld = Handheld(board).power_on()
    match = handheld.runtime.load("shared_rules.match").Match(game_id, SEATS, 1, {})
    handheld.store(match)
    return {name: data for name, data in handheld.flash.files.items() if _is_save(name)}


def _is_save(name: str) -> bool:
    return name.startswith(f"{DEVICE_SAVES}/")


def item_for(saves: dict[str, bytes]) -> dict[str, str]:
    """These saves as the page keeps them in the browser's storage."""
    files = {name: base64.b64encode(data).decode() for name, data in saves.items()}
    return {"pocketgames.saves": json.dumps({"format": 1, "files": files})}


def _frames(browser: Any, address: str, saves: dict[str, bytes], seconds: int) -> list[Any]:
    """From the title into the saved game, and on by choosing and confirming in turn."""
    page = _slowed_page(browser)
    chromium.store(page, item_for(saves))
    page.goto(address)
    page.wait_for_selector("body.on", state="attached")
    stored = page.evaluate(_ITEM)
    categories = ["devtools.timeline", "disabled-by-default-devtools.timeline"]
    browser.start_tracing(page=page, categories=categories)
    for press in range(seconds * 1000 // KEY_EVERY_MS):
        page.keyboard.press(KEYS[press % len(KEYS)])
        page.wait_for_timeout(KEY_EVERY_MS)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    played = page.evaluate(_ITEM)
    if "crash.log" in played:
        raise UserError("The game crashed in the browser. Open the page, and read its console.")
    if played == stored:
        raise UserError("No move was played, so the figures would mean nothing. Allow longer.")
    page.context.close()
    return _frame_tasks(events)


def _frame_tasks(events: list[Any]) -> list[Any]:
    """The main thread's tasks that hold a frame: our script, then style, layout and painting."""
    frames, latest = [], {}
    for event in sorted(events, key=lambda event: (event["ts"], -event.get("dur", 0))):
        thread = event["pid"], event["tid"]
        if event["name"] == "RunTask":
            latest[thread] = event
        elif event["name"] == "FireAnimationFrame" and thread in latest:
            frames.append(latest.pop(thread))
    return frames
