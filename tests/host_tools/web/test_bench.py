import re

import pytest

from host_tools import cli
from host_tools.errors import UserError
from host_tools.web import bench, chromium
from shared_rules.registry import GAMES


def test_a_frame_is_the_whole_task_that_holds_it_on_its_own_thread():
    def event(name, start, length, thread=1):
        return {"name": name, "ts": start, "dur": length, "pid": 1, "tid": thread}

    frame = event("RunTask", 10, 9)
    others = [event("RunTask", 0, 5), event("RunTask", 11, 2, thread=2), event("RunTask", 30, 1)]
    callbacks = [event("FireAnimationFrame", 12, 3), event("FireAnimationFrame", 16, 1)]
    assert bench._frame_tasks([*callbacks, *others, frame]) == [frame]


@pytest.mark.soak
@pytest.mark.browser
def test_the_benchmark_plays_each_game(node, tmp_path, capsys):
    try:
        chromium.find()
    except UserError as error:
        pytest.skip(f"THE PAGE'S BENCHMARK IS SKIPPED. {error}")
    assert cli.main(["web", "-o", str(tmp_path / "page.html"), "--bench", "10"]) == 0
    report = capsys.readouterr().out
    assert re.search(r"title, from a cold start +1000 +5 +[1-9]", report)
    assert re.findall(r"(\w+): touch to picture +50 +[1-9]", report) == list(GAMES)
