import pytest
from hypothesis import given
from hypothesis import strategies as st

from host_tools.simulator import Handheld

CONFIRM, BACK, NEXT = 1, 2, 4


class Bench:
    def __init__(self, now=0):
        self.handheld = Handheld()
        self.clock = self.handheld.clock
        self.clock.now = now
        wiring = self.handheld.board.device_config()["buttons"]
        self.buttons = self.handheld.runtime.load("firmware.drivers.buttons").Buttons(wiring)

    def push(self, action, ms, bounces_in=(), bounces_out=()):
        for first, second, gaps, rest in (
            (self.handheld.hold, self.handheld.release, bounces_in, ms),
            (self.handheld.release, self.handheld.hold, bounces_out, 15),
        ):
            for gap in gaps:
                first(action)
                self.clock.sleep_ms(gap)
                second(action)
            first(action)
            self.clock.sleep_ms(rest)

    def taken(self):
        return list(iter(self.buttons.take, 0))


bounces = st.lists(st.integers(0, 3), max_size=4)


@given(
    st.lists(
        st.tuples(st.sampled_from(["confirm", "back"]), st.integers(0, 300), bounces, bounces),
        max_size=15,
    ),
    st.sampled_from([0, 2**30 - 40]),
)
def test_every_press_counts_once_however_short_or_bouncy_and_however_busy_the_loop(pushes, now):
    bench = Bench(now)
    for push in pushes:
        bench.push(*push)
    assert bench.taken() == [CONFIRM if push[0] == "confirm" else BACK for push in pushes]


def test_a_press_that_is_over_before_its_interrupt_runs_counts():
    bench = Bench()
    handler, pin = bench.handheld.machine.handlers[bench.handheld.board.pin_of("confirm")]
    handler(pin)  # as after a flash write, during which interrupts wait
    assert bench.taken() == [CONFIRM]


def test_a_button_left_alone_for_a_week_still_works():
    bench = Bench()
    bench.clock.sleep_ms(7 * 24 * 3600 * 1000)
    bench.push("confirm", 50)
    assert bench.taken() == [CONFIRM]


@pytest.mark.parametrize(("action", "expected"), [("next", [NEXT] * 6), ("confirm", [CONFIRM])])
def test_only_directions_repeat_while_held(action, expected):
    bench = Bench(2**30 - 500)
    bench.handheld.hold(action)
    taken = []
    for _ in range(100):
        taken += bench.taken()
        bench.clock.sleep_ms(10)
    bench.handheld.release(action)
    bench.clock.sleep_ms(1000)
    assert taken + bench.taken() == expected


def after_an_erase(bench, level, ms):
    """The contact went on bouncing, and settled at `level`, while interrupts were off."""
    machine, pin = bench.handheld.machine, bench.handheld.board.pin_of("confirm")
    bench.clock.sleep_ms(ms)
    machine.levels[pin] = level
    handler, source = machine.handlers[pin]
    handler(source)


@pytest.mark.parametrize("erase_ms", [25, 45, 400])
@pytest.mark.parametrize("bouncing", ["release", "press"])
def test_a_bounce_that_an_erase_holds_back_is_no_second_press(bouncing, erase_ms):
    bench = Bench()
    bench.clock.sleep_ms(1000)
    bench.handheld.hold("confirm")
    bench.clock.sleep_ms(80 if bouncing == "release" else 1)
    bench.handheld.release("confirm")
    assert bench.taken() == [CONFIRM]
    after_an_erase(bench, bouncing == "release", erase_ms)
    assert bench.taken() == []
    bench.handheld.release("confirm")
    bench.clock.sleep_ms(15)
    bench.push("confirm", 50)
    assert bench.taken() == [CONFIRM]


def test_a_whole_press_within_an_erase_counts_soon_after_another():
    bench = Bench()
    bench.push("confirm", 50)
    assert bench.taken() == [CONFIRM]
    after_an_erase(bench, 1, 45)
    assert bench.taken() == [CONFIRM]


def test_a_stuck_direction_falls_silent_and_leaves_the_others_working():
    bench = Bench()
    bench.handheld.hold("next")
    seconds = []
    for tick in range(2000):
        seconds += [tick // 100] * len(bench.taken())
        bench.clock.sleep_ms(10)
    assert 5 <= seconds[-1] <= 8
    bench.push("back", 50)
    assert bench.taken() == [BACK]
