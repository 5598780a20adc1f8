import codecs
import json

import pytest

from host_tools import boards, paths
from host_tools.errors import UserError

TEXT = (paths.BOARDS / "waveshare_13.toml").read_text()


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
    ],
)
def test_shipped_boards_have_their_makers_wiring(name, display, lettered, stick, speaker):
    config = json.loads(json.dumps(boards.load(name).device_config()))
    keys = ("spi", "sck", "mosi", "cs", "dc", "reset", "backlight", "madctl")
    assert tuple(config[key] for key in keys) == display
    assert [pin for pin, _, _ in config["buttons"]] == lettered + stick
    assert [label for _, _, label in config["buttons"][:4]] == list("ABXY")
    assert (config["speaker"], config["x_offset"], config["y_offset"]) == (speaker, 0, 0)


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
        ("height = 240", "height = 320", "'height' can only be 240"),
        ("madctl = 0x70", "madctl = 0x78", "BGR bit. Make it 0x70"),
        ("bgr = false", "swap_bytes = true", "'swap_bytes' needs 'colour_bits = 16'"),
        ("bgr = false", "baudrate = 100_000_000", "'baudrate' is 100000000"),
        ("[0xB7, 0x35]", "[0xB7, 0x135]", "entry 2 of 'registers'"),
        ("[0xB7, 0x35]", "[0x3A, 0x05]", "command 0x3A, which the driver sends itself"),
        ("format = 1", "format = 2", "format 2 is newer"),
        ("format = 1", "format = 1\n#" + "x" * 70_000, "larger than the limit of 64 KiB"),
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
