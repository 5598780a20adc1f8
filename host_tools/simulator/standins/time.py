"""A clock that moves only when the program sleeps."""

PERIOD = 1 << 30

now = 0
on_sleep = None  # called with the milliseconds, after they have passed


def ticks_ms() -> int:
    return now


def ticks_us() -> int:
    return now % (PERIOD // 1000) * 1000


def ticks_add(ticks: int, delta: int) -> int:
    return (ticks + delta) % PERIOD


def ticks_diff(later: int, earlier: int) -> int:
    return (later - earlier + PERIOD // 2) % PERIOD - PERIOD // 2


def sleep_us(us: int) -> None:
    """Too short for this clock."""


def sleep_ms(ms: int) -> None:
    global now
    now = ticks_add(now, ms)
    if on_sleep:
        on_sleep(ms)
