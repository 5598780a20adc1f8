import pytest

from host_tools.simulator import Handheld

FRAME_MS = 16


@pytest.fixture(scope="module")
def module():
    return Handheld().runtime.load("firmware.ui.timeline")


def frames_of(timeline, speed, log):
    """For each frame, what the steps were called with."""
    frames = []
    while timeline.is_running():
        timeline.run(FRAME_MS, speed)
        frames.append(log[:])
        log.clear()
    return frames


@pytest.mark.parametrize("speed", [3, 4, 7])
@pytest.mark.parametrize("hurries", [0, 1, 2, 9])
def test_every_step_sees_its_start_and_end_once_and_a_secret_stays(module, speed, hurries):
    timeline, log = module.Timeline(), []

    def step(progress, name, _):
        log.append((name, progress))

    timeline.add(step, 300, "slide")
    timeline.add(step, 0, "open")
    timeline.hold(1000, step, "secret")
    timeline.add(step, 300, "close")
    for _ in range(hurries):
        timeline.hurry()
    frames = frames_of(timeline, speed, log)
    ends = [call for frame in frames for call in frame if call[1] in (0, 256)]
    assert ends == [(name, at) for name in ("slide", "open", "secret", "close") for at in (0, 256)]
    secret_ms = FRAME_MS * sum(frame[-1][0] == "secret" for frame in frames)
    assert secret_ms >= (1000 if speed <= 4 and not hurries else 800)
    if hurries >= 2:
        assert FRAME_MS * len(frames) - secret_ms <= FRAME_MS


def test_steps_that_have_run_are_let_go(module):
    timeline = module.Timeline()
    for _ in range(50):
        timeline.hold(20)
        while timeline.is_running():
            timeline.run(FRAME_MS, 4)
    assert len(timeline.steps) == 1
