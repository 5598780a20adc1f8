import functools

import pytest

from host_tools import boards, npm, web
from host_tools.errors import UserError
from host_tools.web import chromium
from tests.host_tools.web.phone import Tab


@pytest.fixture(scope="session")
def node():
    try:
        npm.node()
    except UserError as error:
        pytest.skip(f"THE WEB PAGE'S TESTS ARE SKIPPED. {error}")


@pytest.fixture(scope="session")
def page_for(node, tmp_path_factory):
    """`page_for(board)` is the path of the page with that board's buttons."""

    @functools.cache
    def make(board=boards.DEFAULT):
        path = tmp_path_factory.mktemp("page") / "pocketgames.html"
        path.write_bytes(web.make(boards.load(board)))
        return path

    return make


@pytest.fixture(scope="module")  # no longer, since Playwright holds the thread's event loop
def browser(node):
    try:
        chromium.find()
    except UserError as error:
        pytest.skip(f"THE BROWSER'S TESTS ARE SKIPPED. {error}")
    with chromium.launched() as browser:
        yield browser


@pytest.fixture
def open_tab(browser, page_for):
    """Opens the page from disk, on a phone with no network. Nothing may go to its console."""
    tabs = []

    def open_tab(board=boards.DEFAULT, saves=None, script="", beside=None, path=None, **options):
        context = (
            beside.page.context
            if beside
            else browser.new_context(
                **chromium.PHONE | {"offline": True, "device_scale_factor": 1} | options
            )
        )
        tabs.append(Tab(context, (path or page_for(board)).as_uri(), saves, script))
        return tabs[-1]

    yield open_tab
    for tab in tabs:
        tab.page.context.close()
    assert [line for tab in tabs for line in tab.complaints] == []
