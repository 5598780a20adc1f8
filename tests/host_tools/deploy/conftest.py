import pytest

from host_tools.deploy import bootsel, connection, repl
from tests.host_tools.deploy.fixtures import computer, deploy, pocketgames, stand_in  # noqa: F401


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(connection, "PAUSE_SECONDS", 0)
    monkeypatch.setattr(repl, "CTRL_C_SECONDS", 0)
    monkeypatch.setattr(bootsel, "RESTART_SECONDS", 0.3)
