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
