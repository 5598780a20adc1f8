"""The harness itself, driven by small MicroPython scripts."""

import ctypes
import dataclasses
import random
import subprocess
import sys
import time

import pytest

from host_tools import boards, uf2
from tests.chip.serial_port import serve

emulator = pytest.importorskip("host_tools.emulator", reason="TIER 3 SKIPPED: needs rp2040py")
pytestmark = pytest.mark.chip

BOARD = boards.load("picosystem")

DRIVER = """
import machine, rp2, time
from machine import PWM, SPI, Pin, mem32
{clock}
spi = SPI(0, 62_500_000, polarity={mode}, phase={mode}, sck=Pin(6), mosi=Pin(7), miso=None)
cs, dc = Pin(5, Pin.OUT, value=0), Pin(9, Pin.OUT)
def command(code, data=b""):
    dc(0)
    spi.write(bytes([code]))
    dc(1)
    spi.write(data)
def start_dma(data, bits=16):
    command(0x2C)
    mem32[0x4003C000] += bits - 8
    dma.config(read=data, write=0x4003C008, count=len(data) // 2, trigger=True,
               ctrl=dma.pack_ctrl(size=1, inc_write=False, treq_sel=16))
def finish_dma():
    while dma.active() or mem32[0x4003C00C] & 16:
        pass
dma = rp2.DMA()
time.sleep_ms(120)
command(0x3A, b"\\5")
command(0x11)
time.sleep_ms(6)
command(0x29)
"""
ASLEEP = "command(0x10); time.sleep_ms(6); "
AWAKE_AND_RESET = "command 0x21 came less than 120 ms after a reset of a panel that was awake"


def chip_with(script, board=BOARD, **options):
    return emulator.Chip(board, uf2.make({"main.py": script.encode()}), **options)


def run_driver(script, clock="machine.freq(125_000_000, 125_000_000)", mode=1, **options):
    chip = chip_with(DRIVER.format(clock=clock, mode=mode) + script, **options)
    chip.settle()
    return chip


@pytest.mark.parametrize(
    ("setting", "ms"), [({}, 14.75), ({"mode": 0}, 17.51), ({"clock": ""}, 38.4)]
)
def test_a_frame_takes_the_time_of_the_wire(setting, ms):
    chip = run_driver("command(0x2C, bytes(115200))", **setting)
    (burst,) = chip.bursts
    assert burst.pixels == 240 * 240
    assert burst.last_ms - burst.first_ms == pytest.approx(ms, abs=0.01)
    assert not chip.faults


class WordSpi(emulator.spi.TimedSpi):
    """The reference: rp2040py's own queues and DMA, with one alarm for each word."""

    def __init__(self, mcu, board, wire, fault, processor):
        super().__init__(mcu, board, wire, fault)
        self._sent = self.clock.create_alarm(lambda: self.complete_transmit(0))
        self.on_transmit = self._transmit

    def _transmit(self, word):
        now, duration = self.clock.nanos, self.word_ns()
        self.wire.busy_until = now + duration
        self.deliver(word.to_bytes(2, "little"), now, now + duration)
        self._sent.schedule(duration)


@pytest.mark.parametrize("mode", [0, 1])
def test_bulk_transfers_match_the_word_by_word_model(mode, monkeypatch):
    script = """
data = bytes(range(251)) * 24
command(0x2C, data)
command(0x3C, data[:20])
command(0x3A, b"\\3")
start_dma(data, 12)
for _ in range(8):
    while dma.active():
        pass
    dma.config(read=data, count=300, trigger=True)
finish_dma()
"""
    bulk = run_driver(script, mode=mode)
    monkeypatch.setattr(emulator.chip, "BulkSpi", WordSpi)
    words = run_driver(script, mode=mode)
    assert bulk.panel.image() == words.panel.image()
    assert [burst.pixels for burst in bulk.bursts] == [3012, 10, 5412]
    for quick, slow in zip(bulk.bursts, words.bursts, strict=True):
        assert quick.last_ms - quick.first_ms == pytest.approx(slow.last_ms - slow.first_ms, 0.01)
        assert quick.last_ms == pytest.approx(slow.last_ms, abs=0.01)
    assert not bulk.faults + words.faults


def needs_compiler():
    from host_tools.emulator import native

    if not native.load():
        pytest.skip("the emulator's fast loop needs a C compiler: install one as `cc`")


def test_the_fast_loop_leaves_the_same_memory_at_the_same_time_as_rp2040py():
    needs_compiler()
    script = """
seen = []
Pin(18, Pin.IN, Pin.PULL_UP).irq(lambda pin: seen.append(time.ticks_us()))
machine.Timer(period=2, callback=lambda timer: seen.append(time.ticks_us()))
start_dma(bytes(range(256)) * 8)
finish_dma()
with open("result", "w") as file:
    file.write(repr((3**90 // 7**20, -77 // 5, 1.5 / 7, seen)))
"""
    clock = "machine.freq(125_000_000, 125_000_000)"
    results = []
    for native in (True, False):
        program = DRIVER.format(clock=clock, mode=1) + script
        chip = chip_with(program, native=native)
        chip.run(160)
        for _ in range(4):
            chip.press("confirm", 10)
        assert str(3**90 // 7**20).encode() in chip.files()["result"]
        memory = chip.read(0x20000000, 264 * 1024)
        results.append((memory, chip.now_ms, chip.asleep_ms, chip.bursts, chip.flash_writes))
    assert results[0] == results[1]


@pytest.mark.parametrize(("places", "misses"), [(2, 0), (3, 1)])
def test_three_places_that_share_a_set_of_the_flash_cache_miss_every_time(places, misses):
    script = f"""
import time
@micropython.viper
def read():
    flash = ptr8(0x10000000)
    for _ in range(1000):
        for place in range({places}):
            byte = flash[place * 8192]
start = time.ticks_us()
read()
print(time.ticks_us() - start)
"""
    plain, cached = (
        int(chip_with("", usb=True, flash_cache=modelled).execute(script))
        for modelled in (False, True)
    )
    assert cached - plain == pytest.approx(1000 * places * misses * 0.4, abs=150)  # in µs


def test_the_fast_loop_agrees_with_rp2040py_on_every_16_bit_instruction():
    needs_compiler()
    from rp2040py.rp2040 import RP2040

    from host_tools.emulator import native

    ours, theirs = RP2040(), RP2040()
    state, dice = native.bind(ours), random.Random(1)
    ours.sram[:4096] = theirs.sram[:4096] = dice.randbytes(4096)
    compared = 0
    for opcode in range(0xE800):
        edges = [0, 1, 4, 31, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF, dice.getrandbits(32)]
        values = dice.choices([*edges, *[0x20000400] * 6], k=13)
        values += [0x20000800, 0x20000101, 0x20002000]
        flags = dice.getrandbits(4) << 28
        for mcu in (ours, theirs):
            mcu.write_uint16(0x20002000, opcode)
            for register, value in enumerate(values):
                mcu.core.registers[register] = value
        state.status = theirs.core.apsr = flags
        cycles = native.load()(ctypes.addressof(state), 1)
        if state.status & native.HANDED_BACK or opcode == 0x47F0:  # rp2040py errs in `blx lr`
            continue
        assert cycles == theirs.core.execute_instruction(), hex(opcode)
        assert list(ours.core.registers) == list(theirs.core.registers), hex(opcode)
        # rp2040py departs from the architecture in some flags of these: we follow the latter.
        shifts_or_carries = 0x4080 <= opcode < 0x4200
        compares_pc = opcode >> 8 == 0x45 and 15 in (opcode >> 3 & 15, opcode >> 4 & 8 | opcode & 7)
        mask = 0 if compares_pc else 0xC0000000 if shifts_or_carries else 0xF0000000
        assert state.status & mask == theirs.core.apsr & mask, hex(opcode)
        compared += 1
    assert ours.sram == theirs.sram
    assert compared > 40_000


@pytest.mark.parametrize(
    ("script", "fault"),
    [
        ("start_dma(bytes(9000)); dc(0)", "DC moved while the SPI bus was busy"),
        ("start_dma(bytes(9000)); cs(1)", "CS moved while the SPI bus was busy"),
        ("start_dma(bytes(9000)); mem32[0x4003C000] -= 8", "the SPI format changed"),
        ("data = bytearray(9000); start_dma(data); data[-1] = 1", "a buffer changed while DMA"),
        ("start_dma(bytes(9000)); dma.count = 2", "a DMA channel was given new work"),
        ("command(0x01); time.sleep_ms(110); command(0x21)", AWAKE_AND_RESET),
        ("Pin(4, Pin.OUT, value=0)(1); time.sleep_ms(6); command(0x21)", AWAKE_AND_RESET),
        (ASLEEP + "command(0x01); command(0x21)", "command 0x21 came less than 5 ms after a reset"),
        (ASLEEP + "command(0x11)", "SLPOUT came less than 120 ms after SLPIN"),
        ("command(0x10); command(0x21)", "command 0x21 came less than 5 ms after SLPIN"),
        (ASLEEP + "command(0x01); time.sleep_ms(100); command(0x11)", "SLPOUT came less"),
        ("PWM(Pin(12), freq=1000, duty_u16=99)", "the panel was lit before"),
        ("Pin(12, Pin.OUT, value=1)", "the panel was lit before"),
        ("Pin(9, Pin.IN); spi.write(b'0')", "DC was not driven"),
    ],
)
def test_each_fault_is_noted(script, fault):
    (noted,) = run_driver(script).faults
    assert noted.startswith(fault)


@pytest.mark.parametrize(
    ("wiring", "mode", "script", "fault"),
    [
        ({"controller": "ili9341"}, 0, "command(0x3A, b'\\3')", "an ILI9341 has no colour mode"),
        ({"controller": "ili9341"}, 0, "command(0xC6, b'0')", "an ILI9341 has no command 0xC6"),
        ({"cs": None}, 0, "", "an ST7789 with no CS needs SPI mode 3"),
        ({"cs": None}, 1, "", "a panel with no CS was not reset after the clock"),
    ],
)
def test_other_panels_refuse_what_they_cannot_take(wiring, mode, script, fault):
    (noted,) = run_driver(script, mode=mode, board=dataclasses.replace(BOARD, **wiring)).faults
    assert noted.startswith(fault)


def test_a_panel_that_is_not_selected_hears_nothing():
    assert run_driver("cs(1); command(0x2C, bytes(100))").panel.pixels_written == 0


def test_light_sound_sleep_and_buttons():
    chip = run_driver("""
command(0x2C, bytes(115200))
PWM(Pin(12), freq=20000, duty_u16=16384)
speaker, button = PWM(Pin(11), freq=440, duty_u16=0), Pin(18, Pin.IN, Pin.PULL_UP)
button.irq(lambda pin: speaker.duty_u16(0 if pin() else 32768))
time.sleep(100)
""")
    start, slept = chip.now_ms, chip.asleep_ms
    chip.press("confirm", 50)
    assert [(round(ms - start), hertz) for ms, hertz in chip.tones] == [(0, 440), (50, 0)]
    assert chip.backlight == pytest.approx(0.25, abs=0.001)
    assert 98 < chip.asleep_ms - slept < 100


@pytest.mark.parametrize(("kind", "before", "after"), [("erase", 0, 255), ("program", 255, 0)])
def test_a_power_cut_leaves_a_flash_write_half_done(kind, before, after):
    chip = chip_with("import rp2\nwhile True: rp2.Flash().writeblocks(300, bytes(4096))")
    chip.run_until(lambda: len(chip.flash_writes) > 2)
    chip.on_flash_write = lambda write: write.kind == kind and chip.stop()
    chip.run(1000)
    write = chip.flash_writes[-1]
    chip.run((write.end_ms - write.start_ms) / 2)
    chip.power_cycle()
    sector = chip.read(0x10000000 + write.offset, 4096)
    assert (sector[:2000], sector[-2000:]) == (bytes([after]) * 2000, bytes([before]) * 2000)
    assert not any(chip.read(0x20000000, 264 * 1024))
    assert "main.py" in chip.files()


def test_the_millisecond_counter_can_be_made_to_wrap():
    chip = chip_with("", usb=True)
    chip.interrupt()
    chip.set_timer((2**30 - 500) * 1000)
    code = "import time; print(time.ticks_ms()); time.sleep(1); print(time.ticks_ms())"
    before, after = map(int, chip.execute(code).split())
    assert before > 2**30 - 500
    assert 500 < after < 1000


def test_the_raw_repl_interrupts_a_program_and_reports_errors():
    chip = chip_with("print('start')\nwhile True: pass", usb=True)
    chip.run(100)
    assert chip.execute("print(6 * 7)") == "42\n"
    with pytest.raises(emulator.ChipError, match="ZeroDivisionError"):
        chip.execute("1 // 0")
    chip.output.clear()
    chip.soft_reset()
    chip.run_until(lambda: b"start" in chip.output)
    with pytest.raises(emulator.ChipError, match="still waiting"):
        chip.settle(limit_ms=100)


def test_a_program_that_prints_before_usb_is_up_is_heard_and_can_be_stopped():
    chip = chip_with("while True: print('chatter')", usb=True)
    assert chip.execute("print(1)") == "1\n"
    assert b"chatter" in chip.output


@pytest.mark.parametrize("tcp", [True, False] if sys.platform != "win32" else [True])
def test_the_real_mpremote_works_across_a_reset(tcp):
    chip = chip_with("while True: pass", usb=True)
    with serve(chip, tcp=tcp) as port:

        def mpremote(*words):
            command = [sys.executable, "-m", "mpremote", "connect", port, *words]
            return subprocess.run(command, capture_output=True, check=True, timeout=60).stdout

        mpremote("exec", "f = open('note', 'w'); f.write('kept'); f.close()", "+", "reset")
        for _ in range(1000):
            if not chip.resets:
                time.sleep(0.05)
        assert mpremote("cat", "note") == b"kept"
    assert chip.resets == 1
