"""Everything round the picture: layout, keys, gamepad, sound, language and pausing."""

import io

import pytest
from PIL import Image

from host_tools import boards, web
from host_tools.simulator import controls
from shared_rules.game import EXPERT, PERSON
from shared_rules.match import Match
from tests.firmware import table
from tests.host_tools.web import layouts
from tests.host_tools.web.phone import ALWAYS_LATE

pytestmark = pytest.mark.browser

SETTLED = table.settings_of()
HIDING = """window.hide = (hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
};"""
LISTENING = """window.loudness = [];
const fade = AudioParam.prototype.setTargetAtTime;
AudioParam.prototype.setTargetAtTime = function (level, ...times) {
  loudness.push(level);
  return fade.call(this, level, ...times);
};"""
VOICES = """window.heard = [];
window.voices = [
  { name: "server", lang: "de-DE", localService: false, default: true },
  { name: "english", lang: "en-GB", localService: true, default: true },
  { name: "own", lang: "de_DE", localService: true, default: false },
];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => voices;
speechSynthesis.speak = ({ voice, text }) => heard.push(`${voice.name}: ${text}`);"""
LOSING_A_MODULE = """const memory = new TextDecoder("latin1").decode(Module.HEAPU8);
Module.HEAPU8[memory.indexOf("shelf.mpy")] = 0;"""


def simulated(*actions):
    handheld = table.switched_on(files=SETTLED)
    handheld.press(*actions)
    return handheld.image()


@pytest.mark.parametrize("density", [pytest.param(2, marks=pytest.mark.soak), 2.625])
def test_the_picture_fills_the_screen_either_way_up_and_is_sharp(open_tab, density):
    tab = open_tab(saves=SETTLED, device_scale_factor=density)
    for width, height in layouts.SIZES:
        tab.page.set_viewport_size({"width": width, "height": height})
        for is_cased in (True, False):
            layouts.check(layout := tab.page.evaluate(layouts.MEASURE, is_cased))
        if height in (454, 280):
            shot = Image.open(io.BytesIO(tab.page.screenshot(clip=layout["picture"])))
            inside = shot.convert("RGB").crop((2, 2, shot.width - 2, shot.height - 2))
            colours = [{rgb for _, rgb in one.getcolors(1 << 16)} for one in (inside, tab.image())]
            assert colours[0] == colours[1]  # nothing is blended


def test_buttons_lie_at_the_corners_that_the_pictures_margins_point_to(open_tab):
    tab = open_tab("pico_display_2")
    a, b, x, y = (tab.centre(action) for action in ("confirm", "back", "previous", "next"))
    assert a["x"] == b["x"] < x["x"] == y["x"] and a["y"] == x["y"] < b["y"] == y["y"]


def test_no_gesture_scrolls_or_zooms_the_page(open_tab):
    tab = open_tab(saves=SETTLED)
    view = "[scrollX, scrollY, visualViewport.scale, visualViewport.pageTop]"
    for point in (tab.centre("up"), {"x": 195, "y": 200}):
        for step in range(6):  # two fingers that spread
            fingers = [
                {"x": point["x"], "y": point["y"] + way * (5 + 20 * step)} for way in (-1, 1)
            ]
            tab.touch("touchMove" if step else "touchStart", *fingers)
        tab.touch("touchEnd")
        for step in range(6):  # one that swipes
            tab.touch("touchMove" if step else "touchStart", point | {"y": point["y"] - 30 * step})
        tab.touch("touchEnd")
    assert tab.page.evaluate(view) == [0, 0, 1, 0]
    assert tab.page.locator(".down").count() == 0


def test_buttons_have_names_and_a_screen_reader_can_press_them(open_tab):
    tab = open_tab(saves=SETTLED, items={"pocketgames.case": "true"})
    names = ["Up", "Down", "Left", "Right", "A: Confirm", "B: Back", "X: Previous", "Y: Next"]
    names += ["Mute", "Read aloud", "Cross and buttons", "Saved games", "Full screen"]
    assert tab.page.get_by_role("button").count() == len(names)
    for name in names:
        assert tab.page.get_by_role("button", name=name, exact=True).count() == 1
    tab.page.get_by_role("button", name="A: Confirm").evaluate("(button) => button.click()")
    tab.wait(800)
    assert tab.image() == simulated("confirm")


def test_keys_within_one_frame_all_count_even_after_a_click_on_mute(open_tab):
    tab = open_tab(saves=SETTLED, is_mobile=False, has_touch=False)
    tab.page.get_by_role("button", name="Mute").click()
    for key in ("NumpadEnter", "Escape", "a", "ArrowDown", "PageDown", "PageUp", "Enter"):
        tab.page.keyboard.press(key)
    tab.wait(1000)
    assert tab.image() == simulated("confirm", "down", "confirm")


def test_a_slow_phone_loses_no_press(open_tab):
    tab = open_tab(saves=SETTLED, script=ALWAYS_LATE)
    for key in ("Enter", "Escape", "Enter", "ArrowDown", "Enter"):
        tab.page.keyboard.press(key)
    tab.wait(1000)
    assert tab.image() == simulated("confirm", "down", "confirm")


def test_a_gamepad_presses_once_for_each_push_of_a_shaking_stick(open_tab):
    pad = "window.pad = { index: 0, buttons: [], axes: [-1, 0] };"  # one rests at its end
    pad += "navigator.getGamepads = () => [null, pad]; window.AudioContext = null;"
    tab = open_tab(saves=SETTLED, script=pad)
    tab.page.evaluate("dispatchEvent(new Event('gamepadconnected'))")
    push = ["pad.buttons[0] = { pressed: true }", "pad.buttons = []"]
    shake = [f"pad.axes = {axes}" for axes in ([-1, 0.3], [-1, 0.7], [0.2, 0.5], [0, 0.7], [0, 0])]
    for change in (*push, *shake, *push):
        tab.page.evaluate(f"{change}; pass(64)")
    tab.wait(800)
    assert tab.image() == simulated("confirm", "down", "confirm")


def test_it_sounds_until_it_is_muted_and_remembers_that(open_tab):
    tab = open_tab(saves=SETTLED, script=LISTENING)
    tab.tap("down", "down")
    loudness = tab.page.evaluate("loudness")
    assert max(loudness) > 0 == loudness[-1]
    tab.choose("Mute")
    tab.wait(100)
    assert table.read_settings(tab.stored())["muted"] == 1  # the games' own switch
    tab.reload()
    tab.tap("down", "down")
    assert tab.page.evaluate("loudness") == []
    assert tab.page.get_by_role("button", name="Mute", pressed=True).count() == 1


def test_the_speaker_is_found_before_the_first_touch_and_not_in_it(open_tab):
    counting = """window.made = 0;
    window.AudioContext = class extends AudioContext { constructor() { super(); made++; } };"""
    tab = open_tab(saves=SETTLED, script=counting)
    tab.page.wait_for_function("made", polling=20)
    tab.tap("down")
    assert tab.page.evaluate("made") == 1


def test_the_mute_of_an_earlier_page_becomes_the_games_own(open_tab):
    tab = open_tab(saves=SETTLED, items={"pocketgames.muted": "true"})
    tab.wait(100)
    assert table.read_settings(tab.stored())["muted"] == 1
    tab.choose("Mute")
    tab.wait(100)
    tab.reload()
    assert tab.page.get_by_role("button", name="Mute", pressed=False).count() == 1


def test_it_begins_in_the_browsers_language_until_one_is_chosen(open_tab):
    match = table.save_of(Match("attic", [PERSON, PERSON], 1, {}))  # so that none is asked for
    french = table.settings_of(language="fr")
    for chosen, shown, button in (({}, "de", "Vollbild"), (french, "fr", "Plein écran")):
        wishes = "Object.defineProperty(navigator, 'languages', { value: ['tlh', 'DE-AT', 'en'] });"
        tab = open_tab(saves=match | chosen, script=wishes)
        twin = table.switched_on(files=match | table.settings_of(language=shown))
        tab.wait(500)  # the title shows whose game is saved once it is at rest
        twin.run(500)
        rows = (0, 108, 240, 224)
        assert tab.image().crop(rows) == twin.image().crop(rows)
        assert tab.page.get_by_role("button", name=button).count() == 1


def test_no_key_stays_held_after_command_and_enter_is_the_games_after_a_dialog(open_tab):
    tab = open_tab(saves=SETTLED, is_mobile=False, has_touch=False)
    keys = tab.page.keyboard
    keys.down("ArrowDown")
    keys.press("Meta")  # after which macOS never tells that the arrow was let go
    assert tab.page.locator(".down").count() == 0
    keys.press("ArrowUp")
    tab.page.get_by_role("button", name="Saved games").focus()
    keys.press("Enter")
    assert "moved or renamed" in tab.message()
    keys.press("Escape")
    tab.page.wait_for_function("document.activeElement === document.body", polling=20)
    keys.press("Enter")
    tab.wait(800)
    assert tab.message() is None and tab.image() != simulated()


def test_it_plays_in_an_android_apps_own_browser(open_tab):
    agent = "Mozilla/5.0 (Linux; Android 13; wv) Version/4.0 Chrome/120.0.0.0 Mobile Safari/537.36"
    tab = open_tab(saves=SETTLED, user_agent=agent)
    tab.tap("confirm")
    assert tab.image() == simulated("confirm")


def test_a_hidden_tab_stands_still_and_is_silent(open_tab):
    robots = table.save_of(Match("attic", [EXPERT, EXPERT], 1, {}))
    tab = open_tab(saves=robots | SETTLED, script=HIDING + LISTENING)
    tab.tap("confirm")
    tab.page.evaluate("for (let n = 0; n < 900 && !loudness.at(-1); n++) pass(16);")
    assert tab.page.evaluate("loudness.at(-1)") > 0
    assert tab.page.evaluate("hide(true); loudness.at(-1)") == 0
    before = tab.image(), tab.stored()
    tab.wait(8000)
    assert (tab.image(), tab.stored()) == before
    tab.page.evaluate("hide(false)")
    tab.wait(8000)
    assert tab.stored() != before[1]


def test_a_boards_name_is_only_ever_text(open_tab, tmp_path):
    name = "</script><img src=x><!-- /* insert files */"
    board = boards.locate(boards.DEFAULT).read_text(encoding="utf-8")
    (tmp_path / "b.toml").write_text(board.replace(boards.load().name, name), encoding="utf-8")
    mine = controls.with_speaker(boards.load(tmp_path / "b.toml"))
    assert mine.name == name
    (tmp_path / "b.html").write_bytes(web.make(mine))
    tab = open_tab(saves=SETTLED, at=(tmp_path / "b.html").as_uri())
    tab.tap("confirm")
    assert tab.page.locator("img").count() == 0
    assert tab.image() == simulated("confirm")


def test_after_a_crash_a_press_starts_it_again(open_tab):
    tab = open_tab(saves=SETTLED)
    tab.page.evaluate(LOSING_A_MODULE)
    title = tab.image()
    tab.tap("confirm")
    assert b"ImportError" in tab.stored()["saves/crash.log"] and tab.image() != title
    assert any("ImportError" in line for line in tab.complaints)
    tab.complaints.clear()
    tab.tap("confirm")
    rows = (0, 108, 240, 224)
    assert tab.image().crop(rows) == title.crop(rows)


def test_the_large_buttons_are_those_that_the_bar_offers(open_tab):
    robots = table.save_of(Match("attic", [EXPERT, EXPERT], 1, {}))
    tab = open_tab(saves=robots | SETTLED)
    offered = tab.page.locator(".offer:enabled")
    assert offered.count() == 3  # OK, and the two that scroll
    for name, following in (("OK", ["Pause", "Faster"]), ("Pause", ["Back", "OK"])):
        tab.choose(name)
        tab.wait(800)
        assert offered.all_text_contents() == following


def test_it_reads_aloud_only_when_asked_and_only_with_the_devices_own_voice(open_tab):
    tab = open_tab(saves=table.settings_of(language="de"), script=VOICES)
    tab.wait(100)
    assert tab.page.inner_text("[aria-live]") == "Spielen." and tab.page.evaluate("heard") == []
    tab.choose("Vorlesen")
    tab.finger("down", 120, 150)
    tab.wait(100)
    assert tab.page.evaluate("heard") == ["own: Spielen.", "own: Monster-Album."]
    tab.page.evaluate("voices.pop(); heard.length = 0")
    tab.finger("move", 120, 120)
    tab.wait(100)
    tab.finger("up", 120, 120)
    tab.choose("Vorlesen")
    tab.choose("Vorlesen")
    tab.page.wait_for_selector("dialog[open]")  # neither tap is lost to the flick before them
    assert tab.page.evaluate("heard") == [] and "keine eigene Stimme" in tab.message()


def test_a_name_is_typed_and_reduced_motion_is_honoured(open_tab):
    tab = open_tab(saves=SETTLED, reduced_motion="reduce")
    tab.wait(2000)
    still = tab.image()
    for _ in range(4):
        tab.wait(400)
        assert tab.image() == still
    for key in ("ArrowDown", "ArrowDown", "Enter", "Enter", "Enter"):
        tab.page.keyboard.press(key)
        tab.wait(100)
    for key in ("M", "a", "b", "Backspace", "x", "Enter"):  # within one frame
        tab.page.keyboard.press(key)
    tab.wait(400)
    assert b'"Max"' in tab.stored()["saves/people.sav"]
