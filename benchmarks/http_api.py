"""Time the HTTP API with four clients, and the page with a long text, on a loopback server that this script starts.

    python benchmarks/http_api.py DATA [--page]

DATA is the training data folder; its held-out text is used. --page needs Chromium and playwright.
Exit status 1 means a missed target.
"""

import argparse
import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from itertools import product
from pathlib import Path
from urllib.parse import urlencode, urlsplit

from samples import SIZES, load_texts, take

CLIENTS = 4
REQUESTS = 400
WARM_UP = 10
CHARACTERS = 1000
TARGET_MS = 20  # at the 95th percentile
PAGE_CHARACTERS = 50_000
ENDPOINTS = {
    "/api/check": ("application/json", lambda text: json.dumps({"text": text}, ensure_ascii=False)),
    "/v2/check": ("application/x-www-form-urlencoded", lambda text: urlencode({"language": "ko", "text": text})),
}
SERVE = [sys.executable, "-m", "toego", "serve", "--port=0"]


@contextmanager
def run_server():
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(SERVE, cwd=folder, stdout=subprocess.PIPE, text=True) as server,
    ):
        try:
            yield next(word for word in server.stdout.readline().split() if word.startswith("http://"))
        finally:
            server.terminate()


def time_requests(url, path, texts):
    """One client, which sends each request as soon as the last is answered."""
    content_type, encode = ENDPOINTS[path]
    times = []
    with closing(HTTPConnection(urlsplit(url).netloc, timeout=60)) as connection:
        for body in [encode(text).encode() for text in texts]:
            start = time.perf_counter()
            connection.request("POST", path, body, {"Content-Type": content_type})
            response = connection.getresponse()
            response.read()
            assert response.status == 200
            times.append(1000 * (time.perf_counter() - start))
    return times


def time_api(url, name, text):
    texts = [text[start : start + CHARACTERS] for start in range(0, len(text) - CHARACTERS, CHARACTERS)][:REQUESTS]
    for path in ENDPOINTS:
        with ThreadPoolExecutor(CLIENTS) as pool:
            list(pool.map(partial(time_requests, url, path), [texts[:WARM_UP]] * CLIENTS))
            shares = [texts[WARM_UP + client :: CLIENTS] for client in range(CLIENTS)]
            times = [ms for share in pool.map(partial(time_requests, url, path), shares) for ms in share]
        slow = statistics.quantiles(times, n=20)[-1]
        print(
            f"{path:11}{name:13} median {statistics.median(times):5.1f} ms, p95 {slow:5.1f} ms, {len(times)} requests"
        )
        yield slow <= TARGET_MS


def time_sizes(url, texts):
    """With one client."""
    for (size, characters), (kind, lines) in product(SIZES.items(), texts.items()):
        text = "\n".join(take(lines, characters))
        ms = min(time_requests(url, "/api/check", [text] * (1 if size == "a book" else 5)))
        print(f"/api/check {size}, {kind}: {ms:,.1f} ms")


def time_page(url, text):
    from playwright.sync_api import sync_playwright

    quiet = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet).new_page()
        page.goto(url)
        page.context.grant_permissions(["clipboard-write"])
        page.evaluate("text => navigator.clipboard.writeText(text)", text)
        start = time.perf_counter()
        page.press("#text", "Control+v")
        page.wait_for_selector("#proofreading[aria-busy=false] mark")
        print(f"page: {page.locator('mark').count()} underlines {time.perf_counter() - start:.2f} s after pasting")
        page.keyboard.press("Control+Home")
        times = []
        for syllable in "가나다라마바사 " * 5:
            start = time.perf_counter()
            page.keyboard.insert_text(syllable)
            page.evaluate("new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)))")
            times.append(1000 * (time.perf_counter() - start))
        print(f"page: a key is painted in {statistics.median(times):.0f} ms (median), with {len(text):,} characters")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--page", action="store_true")
    args = parser.parse_args()
    texts = load_texts(args.data)
    with run_server() as url:
        met = [result for name in ("clean", "error-ridden") for result in time_api(url, name, "\n".join(texts[name]))]
        time_sizes(url, texts)
        if args.page:
            time_page(url, "\n".join(take(texts["error-ridden"], PAGE_CHARACTERS)))
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())
