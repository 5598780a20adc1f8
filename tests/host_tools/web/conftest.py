import functools
import threading

import pytest

from host_tools import boards, npm, web
from host_tools.errors import UserError
from host_tools.web import chromium, site
from host_tools.web.bench import item_for
from tests.host_tools.web.host import Host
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


@pytest.fixture(scope="session")
def site_files(node):
    return site.make(boards.load())


@pytest.fixture
def host(site_files):
    """A web host on this computer, with the site in a subfolder."""
    with Host(site_files) as host:
        threading.Thread(target=host.serve_forever, args=(0.02,), daemon=True).start()
        yield host
        host.shutdown()


@pytest.fixture(scope="package")  # no longer, since Playwright holds the thread's event loop
def browser():
    # No page lives long enough to gain from optimising MicroPython's WebAssembly.
    with chromium.launched("--js-flags=--no-wasm-tier-up --no-wasm-dynamic-tiering") as browser:
        yield browser


@pytest.fixture(scope="package")
def spare_pages(browser):
    """Those that tests have finished with. A new one costs as much as most tests do."""
    return []


@pytest.fixture
def open_tab(browser, spare_pages, page_for):
    """Opens the page from disk, on a phone with no network. Nothing may go to its console.

    With `is_own` or a browser's option, it gets a page that no other test has used or will use.
    """
    tabs, usual = [], []

    def open_tab(
        board=boards.DEFAULT,
        saves=None,
        script="",
        items=None,
        beside=None,
        at=None,
        is_own=False,
        **options,
    ):
        is_usual = not (beside or at or is_own or options)
        if is_usual and spare_pages:
            page = spare_pages.pop()
        else:
            phone = chromium.PHONE | {"offline": not at, "device_scale_factor": 1}
            context = beside.page.context if beside else browser.new_context(**phone | options)
            page = context.new_page()
        items = (item_for(saves) if saves else {}) | (items or {})
        tabs.append(Tab(page, at or page_for(board).as_uri(), items, script))
        usual.extend([page] * is_usual)
        return tabs[-1]

    yield open_tab
    for tab in reversed(tabs):
        if tab.page in usual and not spare_pages:
            spare_pages.append(tab.give_back())
        else:
            tab.close()
    assert [line for tab in tabs for line in tab.complaints] == []
