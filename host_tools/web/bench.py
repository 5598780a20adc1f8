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
STARTS = 5
SEATS = [PERSON, ROBOT8, ROBOT8, ROBOT8]  # the robots that think longest
TAP_EVERY_MS = 700
_ITEM = "localStorage['pocketgames.saves']"
# Each time runs until the next picture has been painted.
_STOPWATCH = """
const painted = (since, times) => setTimeout(() => times.push(performance.now() - since));
Object.assign(window, { titles: [], touches: [] });
new PerformanceObserver(() => requestAnimationFrame(() => painted(0, titles)))
  .observe({ type: "mark" });
let touched = null;
addEventListener("pointerdown", (event) => (touched = event.timeStamp));
const put = CanvasRenderingContext2D.prototype.putImageData;
CanvasRenderingContext2D.prototype.putImageData = function (...values) {
  if (touched) painted(touched, touches);
  touched = null;
  put.apply(this, values);
};"""


def report(page_file: Path, board: Board, seconds: int) -> None:
    if seconds < 3:
        raise UserError("--bench needs 3 seconds or more.")
    address = page_file.resolve().as_uri()
    with chromium.launched() as browser:
        print(f"\nChromium {browser.version}, with the processor slowed {SLOWDOWN} times.")
        print(f"{'ms':34}{'budget':>8}{'count':>8}{'median':>8}{'90%':>8}{'99%':>8}{'worst':>8}")
        titles = []
        for _ in range(STARTS):
            with _opened(browser, address, {}) as page:
                titles += page.evaluate("titles")
        _row("title, from a cold start", 1000, titles)
        for game_id in GAMES:
            with _opened(browser, address, _saved_game(board, game_id)) as page:
                frames = _play(browser, page, seconds)
                _row(f"{game_id}: touch to picture", 50, page.evaluate("touches"))
            for name, field in (("frame", "dur"), ("frame, processor's time", "tdur")):
                _row(f"{game_id}: {name}", 16.7, [task.get(field, 0) / 1000 for task in frames])
    print("Where a frame takes far more than the processor's time, the computer had other work.")


def item_for(saves: dict[str, bytes]) -> dict[str, str]:
    """These saves as the page keeps them in the browser's storage."""
    files = {name: base64.b64encode(data).decode() for name, data in saves.items()}
    return {"pocketgames.saves": json.dumps({"format": 1, "files": files})}


def _row(name: str, budget: float, times: list[float]) -> None:
    figures = "".join(f"{ms:8.1f}" for ms in np.percentile(times, (50, 90, 99, 100)))
    print(f"{name:34}{budget:8}{len(times):8}{figures}")


def _opened(browser: Any, address: str, saves: dict[str, bytes]) -> Any:
    page = browser.new_page(**chromium.PHONE)
    if saves:
        chromium.store(page, item_for(saves))
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    page.add_init_script(f"{{{_STOPWATCH}}}")
    page.goto(address)
    while not page.evaluate("titles.length"):
        page.wait_for_timeout(500)
    return page


def _saved_game(board: Board, game_id: str) -> dict[str, bytes]:
    handheld = Handheld(board).power_on()
    handheld.store(handheld.runtime.load("shared_rules.match").Match(game_id, SEATS, 1, {}))
    files = handheld.flash.files
    return {name: files[name] for name in files if name.startswith(f"{DEVICE_SAVES}/")}


def _play(browser: Any, page: Any, seconds: int) -> list[Any]:
    """From the title into the saved game, by tapping its middle and the hints' bar in turn."""
    stored, box = page.evaluate(_ITEM), page.locator("#picture").bounding_box()
    categories = ["devtools.timeline", "disabled-by-default-devtools.timeline"]
    browser.start_tracing(page=page, categories=categories)
    for tap in range(seconds * 1000 // TAP_EVERY_MS):
        down = (0.51, 0.97)[tap % 2]
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] * down)
        page.wait_for_timeout(TAP_EVERY_MS)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    played = page.evaluate(_ITEM)
    if "crash.log" in played:
        raise UserError("The game crashed in the browser. Open the page, and read its console.")
    if played == stored:
        raise UserError("No move was played, so the figures would mean nothing. Allow longer.")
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
