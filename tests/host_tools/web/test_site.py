"""The page on a web host: installing, updates, and what a host or a browser may forbid."""

import json

import pytest

from host_tools import boards, cli
from host_tools.paths import SOURCE
from host_tools.web import site
from tests.firmware import table

pytestmark = pytest.mark.browser

LOCKS = """window.locks = 0;
navigator.wakeLock.request = async () => (locks++, { release: () => locks-- });
navigator.storage.persist = async () => (window.isPersisted = true);
navigator.storage.persisted = async () => window.isPersisted;"""
INSTALLED = """async () => {
  const { active } = await navigator.serviceWorker.ready;
  while (active.state !== "activated") await new Promise((done) => setTimeout(done, 10));
}"""
UPDATED = """async () => {
  const registration = await (await navigator.serviceWorker.ready).update();
  const worker = registration.installing ?? registration.waiting ?? registration.active;
  while (!["activated", "redundant"].includes(worker.state))
    await new Promise((done) => setTimeout(done, 10));
  return worker.state;
}"""


def test_it_installs_starts_with_no_network_and_takes_an_update_with_its_saves(open_tab, host):
    tab = open_tab(at=host.address, script=LOCKS)
    tab.page.evaluate(INSTALLED)
    manifest = tab.devtools.send("Page.getAppManifest")
    assert manifest["errors"] == [] and manifest["manifest"]["startUrl"] == host.address
    assert {icon["src"] for icon in json.loads(manifest["data"])["icons"]} <= host.files.keys()
    tab.choose("Saved games")
    tab.page.get_by_text("may clear them").wait_for()
    tab.choose("Back to the game")
    tab.tap("confirm")  # English, which is saved
    tab.choose("Saved games")
    tab.page.get_by_text("until you clear").wait_for()
    saves = tab.stored()

    old, new = host.files, site.make(boards.load("picoboy_color"))
    host.files = {}
    tab.reload()
    assert tab.page.evaluate("locks") == 1
    for late in ("index.html", site.SCRIPT):  # an upload that is not finished
        host.files = new | {late: old[late]}
        assert tab.page.evaluate(UPDATED) == "redundant"
    host.files = new
    assert tab.page.evaluate(UPDATED) == "activated"
    host.files = {}
    tab.reload()
    assert tab.page.locator("[data-action=next]").count() == 0  # the other board has none
    assert tab.stored() == saves and table.read_settings(saves)["language"] == "en"
    assert tab.page.evaluate("caches.keys().then((keys) => keys.length)") == 1
    tab.choose("Saved games")  # nobody plays, so the screen may go dark
    tab.wait(16)
    assert tab.page.evaluate("locks") == 0


def test_in_a_frame_a_click_gives_it_the_keys(browser, host):
    host.policy = "frame-ancestors *"
    host.files["outer.html"] = f'<iframe src="{host.address}" width=400 height=500>'.encode()
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(host.address.replace("127.0.0.1", "localhost") + "outer.html")
        frame = page.frame_locator("iframe")
        frame.locator("body.on #picture").click()
        page.keyboard.down("ArrowDown")
        frame.locator("[data-action=down].down").wait_for(state="attached", timeout=5000)


@pytest.mark.parametrize(
    ("policy", "script", "name", "cause"),
    [
        ("script-src 'self'", "", "", "'wasm-unsafe-eval'"),
        (site.POLICY, "delete globalThis.WebAssembly", "", "switched off"),
        (site.POLICY, "", "one.html", "forbids the page's script"),
    ],
)
def test_a_page_that_cannot_run_names_the_cause(
    browser, host, page_for, policy, script, name, cause
):
    host.policy, host.files["one.html"] = policy, page_for().read_bytes()
    with browser.new_context() as context:
        context.add_init_script(script)
        page = context.new_page()
        page.goto(host.address + name)
        page.get_by_text(cause).wait_for()


def test_the_manual_states_the_policy():
    assert site.POLICY in (SOURCE / "docs" / "web.md").read_text(encoding="utf-8")


def test_the_command_replaces_its_own_site_and_nobody_elses(
    site_files, tmp_path, monkeypatch, capsys
):
    monkeypatch.setattr(site, "make", lambda board, machine: site_files)
    folder = tmp_path / "www" / "games"
    for _ in range(2):
        assert cli.main(["web", "--site", str(folder)]) == 0
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == site_files
    (folder / "index.html").write_text("My home page")
    for target in (folder, folder / "index.html"):
        assert cli.main(["web", "--site", str(target)]) == 2
        assert "would replace" in capsys.readouterr().err
    assert (folder / "index.html").read_text() == "My home page"
