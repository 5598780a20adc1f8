"""The page in a browser whose frames come only when a test asks, and the simulator beside it."""

import base64
import io
import json

from PIL import Image

from host_tools import boards
from host_tools.simulator import controls
from host_tools.web import chromium
from tests.firmware.finger import Touched

TOUCH_MS = 32
FRAMES_ON_REQUEST = """
let waiting = [], now = 0;
window.requestAnimationFrame = (callback) => waiting.push(callback);
window.pass = (ms) => {
  do {
    const step = Math.min(ms, 16);
    now += step;
    ms -= step;
    for (const callback of waiting.splice(0)) callback(now);
  } while (ms > 0);
};
performance.now = () => now;  // so no frame is late, however busy the computer
crypto.getRandomValues = (bytes) => bytes;  // the simulator's seed, 0
"""
ALWAYS_LATE = "let clock = 0; performance.now = () => (clock += 50);"
STARTED = """async () => {
  while (!document.querySelector(".on, dialog[open]"))
    await new Promise((done) => setTimeout(done, 10));
  pass(0);
  return document.body.matches(".on");
}"""


class Tab:
    def __init__(self, page, address, items, script):
        """`page` is new, or was given back by another tab."""
        self.page, self._address = page, address
        self.complaints = []
        page.set_default_timeout(60_000)
        if items and page.url == "about:blank":
            chromium.store(page, items)
        elif items:
            page.evaluate("(items) => { Object.assign(localStorage, items); }", items)
        self._listeners = {
            "console": lambda message: self.complaints.append(message.text),
            "pageerror": lambda error: self.complaints.append(str(error)),
            "request": self._note_request,
            "dialog": lambda dialog: dialog.accept(),
        }
        for event, listener in self._listeners.items():
            page.on(event, listener)
        self.devtools = page.context.new_cdp_session(page)
        self.devtools.send("Page.enable")
        source = f"{{{FRAMES_ON_REQUEST}}}{script}"
        self.devtools.send("Page.addScriptToEvaluateOnNewDocument", {"source": source})
        self.reload()

    def give_back(self):
        """The page, with nothing stored and nothing of ours on it."""
        self.page.evaluate("localStorage.clear()")
        for event, listener in self._listeners.items():
            self.page.remove_listener(event, listener)
        self.devtools.detach()  # and the script goes with it
        return self.page

    def close(self):
        context = self.page.context
        self.page.close()
        if not context.pages:
            context.close()

    def _note_request(self, request):
        if not request.url.startswith((self._address, "data:", "blob:")):
            self.complaints.append(f"it asked for {request.url}")

    def reload(self):
        self.page.goto(self._address)
        assert self.page.evaluate(STARTED), self.message()
        self._centres, self._box = {}, None

    def wait(self, ms):
        self.page.evaluate(f"pass({ms})")

    def centre(self, action):
        if action not in self._centres:
            self.page.evaluate("document.querySelector('#case[aria-pressed=false]')?.click()")
            self._box = None
            box = self.page.locator(f"[data-action={action}]").bounding_box()
            x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
            self._centres[action] = {"x": x, "y": y}
        return self._centres[action]

    def touch(self, kind, *points):
        self.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def button(self, action, is_down):
        self.touch(*(("touchStart", self.centre(action)) if is_down else ("touchEnd",)))

    def finger(self, what, x, y):
        """At a point of the games' picture."""
        if not self._box:
            self._box = self.page.evaluate("picture.getBoundingClientRect().toJSON()")
            self._scale = self._box["width"] / self.page.evaluate("picture.width")
        point = {
            "x": self._box["x"] + self._box["width"] / 2 + (x - 119.5) * self._scale,
            "y": self._box["y"] + self._box["height"] / 2 + (y - 119.5) * self._scale,
        }
        kinds = {"down": ("touchStart", point), "move": ("touchMove", point), "up": ("touchEnd",)}
        self.touch(*kinds[what])

    def tap(self, *actions):
        for action in actions:
            self.button(action, True)
            self.button(action, False)
            self.wait(800)

    def choose(self, name):
        """Press one of the page's own buttons."""
        self.page.get_by_role("button", name=name, exact=True).tap()

    def message(self):
        return self.page.evaluate("document.querySelector('dialog[open] #message')?.innerText")

    def image(self):
        address = self.page.evaluate("picture.toDataURL()")
        return Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2]))).convert("RGB")

    def stored(self):
        item = json.loads(self.page.evaluate("localStorage['pocketgames.saves'] ?? '{}'"))
        return {name: base64.b64decode(text) for name, text in item.get("files", {}).items()}


class Twins(Touched):
    """A simulated handheld whose every input also goes to the page, at the same moment."""

    def __init__(self, tab, board=boards.DEFAULT, saves=None):
        super().__init__(controls.with_speaker(boards.load(board)), saves)
        self.tab = tab
        self.power_on()

    def power_on(self):
        super().power_on()
        self._shared_ms = self.clock.now
        return self

    def restart(self):
        self.catch_up()
        self.tab.reload()
        super().restart()

    def catch_up(self):
        self.run(1)  # to the end of a frame, where the page stops too
        self.tab.wait(self.clock.now - self._shared_ms)
        self._shared_ms = self.clock.now

    def tap(self, action):
        action = controls.nearest(self.board)[action]
        self.catch_up()
        self.tab.button(action, True)
        self.hold(action)
        self.run(TOUCH_MS)
        self.catch_up()
        self.tab.button(action, False)
        self.release(action)
        self.run(TOUCH_MS)

    def finger(self, what, x, y):
        self.catch_up()
        self.tab.finger(what, x, y)
        super().finger(what, x, y)

    def saves(self):
        return {name: data for name, data in self.flash.files.items() if name.startswith("saves/")}

    def assert_alike(self):
        self.catch_up()
        assert self.tab.image() == self.image(), self.screen_name
