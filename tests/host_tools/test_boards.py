import codecs
import dataclasses
import json
import re

import pytest

from host_tools import boards, paths
from host_tools.errors import UserError

TEXT = (paths.BOARDS / "waveshare_13.toml").read_text()
BATTERY = "[battery]\npin = 26\ndivider = 3\nlow_volts = 3.5\nfull_volts = 4.1\n[display]"


def load_text(folder, text):
    path = folder / "mine.toml"
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return boards.load(str(path))


def load_edited(folder, old, new):
    assert old in TEXT
    return load_text(folder, TEXT.replace(old, new, 1))


@pytest.mark.parametrize(
    ("name", "display", "lettered", "stick", "speaker"),
    [
        (
            "waveshare_13",
            (1, 10, 11, 9, 8, 12, 13, 0x70),
            [15, 17, 19, 21],
            [2, 18, 16, 20, 3],
            None,
        ),
        ("picosystem", (0, 6, 7, 5, 9, 4, 12, 0x04), [18, 19, 17, 16], [23, 20, 22, 21], 11),
        ("pico_display_2", (0, 18, 19, 17, 16, None, 20, 0x70), [12, 13, 14, 15], [], None),
        ("pico_explorer", (0, 18, 19, 17, 16, None, None, 0x04), [12, 13, 14, 15], [], 0),
        ("pico_display_28", (0, 18, 19, 17, 16, None, 20, 0x70), [12, 13, 14, 15], [], None),
        ("waveshare_2", (1, 10, 11, 9, 8, 12, 13, 0x70), [15, 17, 3, 2], [], None),
        ("picoboy_color", (0, 18, 19, 10, 8, 9, 26, 0xC0), [27, 28], [4, 2, 3, 1, 0], 15),
        ("breadboard_ili9341", (0, 6, 7, 10, 8, 9, None, 0xE8), [18, 19, 20, 21], [], None),
        ("breadboard_st7789", (1, 10, 11, None, 13, 15, 14, 0x00), [18, 19, 20, 21], [], None),
    ],
)
def test_shipped_boards_have_their_makers_wiring(name, display, lettered, stick, speaker):
    config = json.loads(json.dumps(boards.load(name).device_config()))
    keys = ("spi", "sck", "mosi", "cs", "dc", "reset", "backlight", "madctl")
    assert tuple(config[key] for key in keys) == display
    assert [pin for pin, _, _ in config["buttons"]] == lettered + stick
    assert [pin for pin, _, label in config["buttons"] if label] == lettered
    assert (config["speaker"], config["x_offset"]) == (speaker, 0)
    assert config["y_offset"] == (20 if name == "picoboy_color" else 0)


def test_a_file_of_format_1_keeps_its_spi_mode_and_its_light(tmp_path):
    plain = re.sub(r"(spi_mode|backlight_hz|reset_wait_ms|colour_bits) = .*\n", "", TEXT)
    old, new = (load_text(tmp_path, plain.replace("format = 2", f"format = {n}")) for n in (1, 2))
    assert (old.spi_mode, old.backlight_hz, old.colour_bits) == (3, 20_000, 12)
    assert new == dataclasses.replace(old, spi_mode=0, backlight_hz=1000) == boards.load()
    assert old.device_config()["cautious"]["spi_mode"] == 0


def test_cautious_settings_keep_an_spi_mode_that_the_file_asks_for(tmp_path):
    cautious = load_edited(tmp_path, "spi_mode = 0", "spi_mode = 3").device_config()["cautious"]
    assert (cautious["spi_mode"], cautious["colour_bits"]) == (3, 16)


@pytest.mark.parametrize("pin", [23, 24, 25, 29])
@pytest.mark.parametrize("old", ["cs = 9", "pin = 17", "backlight = 13"])
def test_the_radios_pins_are_refused_only_for_a_w(tmp_path, old, pin):
    board = load_edited(tmp_path, old, f"{old.split()[0]} = {pin}")
    for pico in ("pico", "pico2"):
        boards.check_pico(board, pico)
        with pytest.raises(UserError, match=f"on pin {pin}, .* belong to the radio"):
            boards.check_pico(board, pico + "_w")


@pytest.mark.parametrize("name", boards.names())
def test_a_shipped_board_takes_every_pico_unless_its_chip_is_built_in(name):
    board = boards.load(name)
    if name in ("picosystem", "picoboy_color"):
        with pytest.raises(UserError, match=r"built in.* Use --pico pico"):
            boards.check_pico(board, "pico2")
    else:
        boards.check_pico(board, "pico2_w")


def test_a_buttons_corner_follows_the_turned_picture():
    board = boards.load("pico_display_2")
    assert board.device_config()["corners"]["top_left"] == 0
    assert dataclasses.replace(board, rotation=180).device_config()["corners"]["bottom_right"] == 0


@pytest.mark.parametrize(
    ("name", "gate", "common", "ram"),
    [
        ("waveshare_13", 0x35, 0x19, None),
        ("picosystem", 0x14, 0x25, None),
        ("pico_display_2", 0x35, 0x1F, [0x00, 0xC0]),
        ("pico_explorer", 0x14, 0x37, [0x00, 0xC0]),
    ],
)
def test_shipped_boards_have_their_makers_registers(name, gate, common, ram):
    registers = {command: values for command, *values in boards.load(name).registers}
    assert (registers[0xB7], registers[0xBB], registers.get(0xB0)) == ([gate], [common], ram)
    assert 0xD6 not in registers  # Pimoroni dropped it as a likely cause of a corrupt picture


@pytest.mark.parametrize(
    ("rotation", "madctl", "offsets"),
    [(0, 0x70, (0, 0)), (90, 0xD0, (0, 80)), (180, 0xB0, (80, 0)), (270, 0x10, (0, 0))],
)
def test_rotation_gives_the_offset(tmp_path, rotation, madctl, offsets):
    config = load_edited(tmp_path, "rotation = 0", f"rotation = {rotation}").device_config()
    assert (config["madctl"], (config["x_offset"], config["y_offset"])) == (madctl, offsets)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("cs = 9", "cs = 8", "pin 8 is used twice, by 'cs' and by 'dc'"),
        (
            "pin = 17",
            "pin = 13",
            r"pin 13 is used twice, by 'backlight' and by button 2 \('back'\)",
        ),
        ("sck = 10", "sck = 6", "SPI bus 1 cannot use pin 6 as 'sck'. Use one of 10, 14, 26"),
        ("mosi = 11", "mosi = 14", "cannot use pin 14 as 'mosi'. Use one of 11, 15, 27"),
        ("backlight =", "backlite =", "unknown key 'backlite'. Did you mean 'backlight'"),
        ("[display]", "[dispaly]", "unknown key 'dispaly'. Did you mean 'display'"),
        ("dc = 8\n", "", "'dc' is missing"),
        ("[display]", "[speaker]\npin = 28\n[display]", "'backlight' .* 'speaker' .* PWM slice 6"),
        ("cs = 9", 'cs = "9"', "'cs' is '9'. Make it a whole number from 0 to 29"),
        ("cs = 9", "cs = true", "'cs' is True"),
        ("cs = 9", "cs = 30", "'cs' is 30"),
        ("invert = true", "invert = 1", "'invert' is 1. Make it true or false"),
        ("rotation = 0", "rotation = 45", "'rotation' is 45. Make it 0 or 90 or 180 or 270"),
        ('"back"', '"next"', "no button has the action 'back'"),
        ('"left"', '"up"', "no button has the action 'left'. Give all four"),
        ('"back"', '"bak"', "button 2: unknown action 'bak'. Did you mean 'back'"),
        ('"A"', '"Start"', "button 1: 'label' is 'Start'"),
        ("height = 240", "height = 135", "240×135 is too small. The games need 240×240"),
        ("240\nheight = 240", "480\nheight = 320", "480×320 is more than the 240×320 pixels"),
        ("bgr = false", "x_offset = 81", "'x_offset' 81, .* ends outside .* 80 at most"),
        ("bgr = false", "y_offset = 1", "'y_offset' 1, .* 0 at most"),
        ("spi_mode = 0", "spi_mode = 1", "'spi_mode' is 1. Make it 0 or 3"),
        ("cs = 9\n", "", "no 'cs' stays black in SPI mode 0"),
        ("cs = 9\ndc = 8\nreset = 12", "dc = 8", "no 'cs' needs its 'reset' pin"),
        ("reset_wait_ms = 120", "reset_wait_ms = 5", "'reset_wait_ms' is 5. .* from 120"),
        ("bgr = false", 'controller = "st7735"', "unknown controller 'st7735'"),
        ("bgr = false", 'controller = "ILI9341"', "an ILI9341 has no 12-bit colour"),
        ("colour_bits = 12", 'controller = "ili9341"', "0xC2, which an ILI9341 does not have"),
        ("bgr = false", "vsync = 15", "pin 15 is used twice, by 'vsync'"),
        ('"A"', '"A", corner = "top"', "button 1: unknown corner 'top'"),
        ("[display]", 'leds = [{ pin = 9, lit_by = "low" }]\n[display]', "by 'cs' and by LED 1"),
        ("[display]", BATTERY.replace("26", "22"), "'pin' is 22. .* from 26 to 29"),
        ("[display]", BATTERY.replace("= 3\n", "= 1\n"), "more than 3.3 V on the pin"),
        ("[display]", BATTERY.replace("3.5", "nan"), "'low_volts' is nan"),
        ("[display]", BATTERY.replace("3.5", "4.1"), "'full_volts' must be well above"),
        ("height = 240", "height = 320", "'height' can only be 240"),
        ("madctl = 0x70", "madctl = 0x78", "BGR bit. Make it 0x70"),
        ("bgr = false", "swap_bytes = true", "'swap_bytes' needs 'colour_bits = 16'"),
        ("bgr = false", "baudrate = 100_000_000", "'baudrate' is 100000000"),
        ("[0xB7, 0x35]", "[0xB7, 0x135]", "entry 2 of 'registers'"),
        ("[0xB7, 0x35]", "[0x3A, 0x05]", "command 0x3A, which the driver sends itself"),
        ("format = 2", "format = 3", "format 3 is newer"),
        ("format = 2", "format = 2\n#" + "x" * 70_000, "larger than the limit of 64 KiB"),
    ],
    ids=lambda text: text[:20],
)
def test_a_mistake_is_refused_by_name(tmp_path, old, new, message):
    with pytest.raises(UserError, match=rf"mine\.toml: .*{message}"):
        load_edited(tmp_path, old, new)


def test_an_unknown_board_gets_a_suggestion():
    with pytest.raises(UserError, match="Did you mean 'picosystem'"):
        boards.load("picosytem")


def test_ones_own_file_is_suggested_when_its_extension_is_left_out(tmp_path, monkeypatch):
    load_text(tmp_path, TEXT)
    monkeypatch.chdir(tmp_path)
    with pytest.raises(UserError, match=r"Did you mean 'mine\.toml'"):
        boards.load("mine")


def test_a_boards_name_may_have_hyphens():
    assert boards.load("Pico-Display-2") == boards.load("pico_display_2")


@pytest.mark.parametrize(
    "text",
    [
        codecs.BOM_UTF8 + TEXT.encode(),
        TEXT.encode("utf-16"),
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("[display]", "[Display]").replace("sck", "SCK").replace("confirm", "Confirm"),
    ],
    ids=["mark", "utf-16", "windows", "case"],
)
def test_how_a_file_was_saved_makes_no_difference(tmp_path, text):
    assert load_text(tmp_path, text) == boards.load("WaveShare_13")


def test_the_manuals_example_loads(tmp_path):
    manual = (paths.SOURCE / "docs" / "boards.md").read_text(encoding="utf-8")
    board = load_text(tmp_path, manual.split("```toml")[1].split("```")[0])
    assert (board.name, board.reset, board.colour_bits) == ("My breadboard", None, 12)
