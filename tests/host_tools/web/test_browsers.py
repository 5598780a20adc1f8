"""Firefox and WebKit replay what the simulator did, and send back their pictures and layouts."""

import base64
import contextlib
import io
import json
import os
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from PIL import Image

from host_tools.web.bench import item_for
from shared_rules.game import EXPERT, PERSON
from shared_rules.match import Match
from shared_rules.registry import GAMES
from tests.firmware import table
from tests.host_tools.web import layouts
from tests.host_tools.web.phone import FRAMES_ON_REQUEST, Twins

pytestmark = pytest.mark.browser

MINI_BROWSER = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), "MiniBrowser")
BROWSERS = {
    "firefox-esr": ["firefox-esr", "--headless", "--no-remote", "--profile", "."],
    "webkit2gtk-driver xvfb": ["xvfb-run", "--auto-servernum", str(MINI_BROWSER)],
}
# So Firefox can talk to the test's own host alone.
FIREFOX_OFFLINE = {"network.dns.disabled": True, "network.proxy.type": 0}
# Its welcome pages and its spare processes would cost more than the test.
FIREFOX_BARE = {
    "browser.aboutwelcome.enabled": False,
    "browser.newtab.preload": False,
    "browser.newtabpage.enabled": False,
    "browser.startup.homepage_override.mstone": "ignore",
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "termsofuse.bypassNotification": True,
}
PROBE = """
const [found, frame] = [{ pictures: [], layouts: [] }, document.querySelector("iframe")];
const nap = () => new Promise((done) => setTimeout(done, 20));
try {
  for (const { items, steps } of GAMES) {
    Object.assign(localStorage, items);
    await new Promise((done) => { frame.onload = done; frame.src = `./?${Math.random()}`; });
    const [page, find] = [frame.contentWindow, (css) => frame.contentDocument.querySelector(css)];
    while (!find(".on, dialog[open]")) await nap();
    page.pass(0);
    for (const [kind, what, more] of steps) {
      if (kind === "wait") page.pass(what);
      else if (kind === "look") found.pictures.push(find("#picture").toDataURL());
      else {
        const { x, y, width } = find("#picture").getBoundingClientRect();
        const at = (edge, pixel) => edge + ((pixel + 0.5) * width) / 240;
        const [clientX, clientY] = [at(x, what), at(y, more)];
        const event = new page.PointerEvent(kind, { bubbles: true, clientX, clientY });
        find("#picture").dispatchEvent(event);
      }
    }
  }
  for (const [width, height] of SIZES) {
    Object.assign(frame, { width, height });
    while (frame.contentWindow.innerWidth !== width) await nap();
    for (const isCased of [true, false]) found.layouts.push(frame.contentWindow.measure(isCased));
  }
} catch (error) {
  found.error = `${error}: ${frame.contentDocument.body.innerText}`;
}
await fetch("found", { method: "POST", body: JSON.stringify(found) });
"""


class Script:
    """Stands in for a tab, and notes what is done to it."""

    def __init__(self):
        self.steps = []

    def wait(self, ms):
        self.steps.append(("wait", ms))

    def finger(self, what, x, y):
        self.steps.append((f"pointer{what}", x, y))


@pytest.fixture(scope="module")
def played():
    """The first moves of each game: the steps, and the simulator's pictures."""
    games, pictures = [], []
    for game_id in GAMES:
        match = Match(game_id, [PERSON, EXPERT], 1, {})
        saves = table.save_of(match) | table.settings_of(pace=2)
        twins = Twins(script := Script(), saves=saves)
        twins.pick(game_id)
        for _ in range(2):
            twins.wait_for_a_choice()
            twins.pick(twins.screen.spots[0].key)
            twins.wait_for_a_choice()
            twins.catch_up()
            script.steps.append(("look",))
            pictures.append(twins.image())
        games.append({"items": item_for(saves), "steps": script.steps})
    return games, pictures


@contextlib.contextmanager
def running(command, home):
    settings = (json.dumps(pair)[1:-1] for pair in (FIREFOX_OFFLINE | FIREFOX_BARE).items())
    (home / "user.js").write_text("".join(f"user_pref({setting});" for setting in settings))
    environment = os.environ | {"HOME": str(home)}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=home, env=environment, process_group=0, **quiet) as browser:
        try:
            yield
        finally:
            os.killpg(browser.pid, signal.SIGTERM)


@pytest.mark.parametrize("packages", BROWSERS, ids=("firefox", "webkit"))
def test_it_gives_the_simulators_pictures_and_fills_the_screen(host, played, tmp_path, packages):
    command = BROWSERS[packages]
    if not all(shutil.which(word) for word in command if word[0] not in "-."):
        pytest.skip(f"ONE BROWSER'S TEST IS SKIPPED. It needs: apt install {packages}")
    games, pictures = played
    data = f"const GAMES = {json.dumps(games)}, SIZES = {json.dumps(layouts.SIZES)};"
    ours = b'<script src="frames.js"></script></head>'
    host.files |= {
        "index.html": host.files["index.html"].replace(b"</head>", ours),
        "frames.js": f"{{{FRAMES_ON_REQUEST}}} window.measure = {layouts.MEASURE};".encode(),
        "probe.html": b"<iframe width=390 height=664></iframe>"
        b'<script type="module" src="probe.js"></script>',
        "probe.js": (data + PROBE).encode(),
    }
    with running([*command, host.address + "probe.html"], tmp_path):
        found = json.loads(host.posted.get(timeout=120))
    assert "error" not in found, found["error"]
    for address, picture in zip(found["pictures"], pictures, strict=True):
        shown = Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2])))
        assert shown.convert("RGB").tobytes() == picture.tobytes()
    assert [tuple(layout["size"]) for layout in found["layouts"][::2]] == layouts.SIZES
    for layout in found["layouts"]:
        layouts.check(layout)
