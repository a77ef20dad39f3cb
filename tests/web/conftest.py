import shutil
import threading
from contextlib import contextmanager

import httpx
import pytest

from toego.apps.web.server import create_app, make_server, open_socket
from toego.proofreading.settings import Settings

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@contextmanager
def run_server(folder, **options):
    """A real server on a free loopback port, whose word list is in `folder`."""
    server = make_server(create_app(Settings(word_list=folder / "toego-words.txt"), **options))
    with open_socket("127.0.0.1", 0) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            url = f"http://127.0.0.1:{listener.getsockname()[1]}"
            with httpx.Client(base_url=url, trust_env=False, timeout=60) as client:
                yield client
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture(scope="session")
def client(tmp_path_factory):
    with run_server(tmp_path_factory.mktemp("web")) as client:
        yield client


@pytest.fixture
def own_server(tmp_path):
    """For tests that change the server, or need options."""
    return lambda **options: run_server(tmp_path, **options)


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("Chromium is not on PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture
def page(browser, client):
    """The page, which must raise no error and ask nothing of another origin."""
    url, faults = str(client.base_url), []
    context = browser.new_context(permissions=["clipboard-read", "clipboard-write"])
    context.set_default_timeout(15_000)
    page = context.new_page()
    own = ("http://127.0.0.1:", "blob:", "data:")
    context.route(lambda to: not to.startswith(own), lambda route: (faults.append(route.request.url), route.abort()))
    page.on("pageerror", faults.append)
    page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
    page.goto(url)
    yield page
    context.close()
    assert not faults
