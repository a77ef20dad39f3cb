"""Time the command line, the language server and corpus runs, as whole processes, on held-out text."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from toego.training.corpora import read_text

TOEGO = [sys.executable, "-m", "toego"]
PAGE = 1800  # characters
EDITS = 30
KIWI = "import sys, kiwipiepy; kiwipiepy.Kiwi().tokenize(open(sys.argv[1], encoding='utf-8').read())"
COMMANDS = (["check"], ["check", "--format", "json"], ["fix", "--diff"], ["correct"], ["space"], ["analyze"])


def load_texts(data):
    def held_out(*names):
        return [line for name in names for line in islice(read_text(data, name, held_out=True), 3000)]

    clean = held_out("unesco-reports", "book-reviews-assembly-library", "assembly-minutes")
    noisy = held_out("petitions", "nsmc-movie-reviews")
    return {"clean": clean, "error-ridden": noisy, "unspaced": [line.replace(" ", "") for line in clean]}


def take(lines, characters):
    """Lines, from the start again if need be, with this many characters in all."""
    for line in cycle(lines):
        yield line[:characters]
        if (characters := characters - len(line) - 1) <= 0:
            return


def write(path, lines):
    with path.open("w", encoding="utf-8") as file:
        file.writelines(line + "\n" for line in lines)
    return path


def run(command, repeats=1):
    """The best wall and CPU seconds, and the largest process's megabytes."""
    runs = []
    for _ in range(repeats):
        started = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in ((0, 1) if "toego" in command else (0,)):
            sys.exit(f"{command} ended with status {process.returncode}")
        megabytes = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
        runs.append((time.perf_counter() - started, usage.ru_utime + usage.ru_stime, megabytes))
    return tuple(map(min, zip(*runs, strict=True)))


def show(label, figures):
    print("{:58}{:9.3f} s{:9.3f} s CPU{:7.0f} MB".format(label, *figures), flush=True)


def start_up(texts, folder, large):
    page = write(folder / "page.txt", take(texts["clean"], PAGE))
    ours, kiwi = run([*TOEGO, "check", page], 10), run([sys.executable, "-c", KIWI, page], 2)
    show("toego check, a page", ours)
    show("Kiwi, loading and analysing it", kiwi)
    print(f"toego takes {ours[0] / kiwi[0]:.3f} of the time and {ours[2] / kiwi[2]:.3f} of the memory")


def commands(texts, folder, large):
    for size, characters, repeats in ("a sentence", 40, 3), ("a page", PAGE, 3), ("a book", 200 * PAGE, 1):
        for kind, lines in texts.items():
            path = write(folder / "text.txt", take(lines, characters))
            for command in COMMANDS:
                show(f"toego {' '.join(command)}, {size}, {kind}", run([*TOEGO, *command, path], repeats))


def scaling(texts, folder, large):
    for characters in large // 10, large:
        path = write(folder / "text.txt", take(texts["clean"] + texts["error-ridden"], characters))
        for command in "check", "space", "analyze":
            show(f"toego {command}, {path.stat().st_size / 1e6:.1f} MB", run([*TOEGO, command, path]))


def corpus(texts, folder, large):
    for characters, all_jobs in (large // 10, [2]), (large, [1, 2]):
        lines = enumerate(take(texts["clean"] + texts["error-ridden"], characters))
        path = write(folder / "in.jsonl", (json.dumps({"id": n, "text": t}, ensure_ascii=False) for n, t in lines))
        figures = {jobs: run([*TOEGO, "corpus", path, folder / "out.jsonl", f"--jobs={jobs}"]) for jobs in all_jobs}
        for jobs in figures:
            show(f"toego corpus --jobs {jobs}, {path.stat().st_size / 1e6:.1f} MB", figures[jobs])
    print(f"two cores are {figures[1][0] / figures[2][0]:.2f} times as fast as one")


def language_server(texts, folder, large):
    """From sending an edit to having its diagnostics. The client is bare, so that its own time does not count."""
    with subprocess.Popen([*TOEGO, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:

        def ask(method, params, version=None, **request):
            body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **request}, ensure_ascii=False)
            started = time.perf_counter()
            server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body.encode()), body.encode()))
            server.stdin.flush()
            while True:
                headers = list(iter(server.stdout.readline, b"\r\n"))
                answer = server.stdout.read(int(headers[0].split()[1]))
                seconds, answer = time.perf_counter() - started, json.loads(answer).get("params", {})
                if answer.get("version") == version:
                    return seconds * 1000, len(answer.get("diagnostics", ()))

        ask("initialize", {"capabilities": {}}, id=1)
        for pages, kind, suffix in ((p, k, s) for p in (1, 100) for k in texts for s in ("txt", "md")):
            lines, uri = list(take(texts[kind], pages * PAGE)), (folder / f"{pages}-{kind}.{suffix}").as_uri()
            item = {"uri": uri, "languageId": "", "version": 0, "text": "\n\n".join(lines)}
            (opening, findings), edits = ask("textDocument/didOpen", {"textDocument": item}, 0), []
            for version in range(1, EDITS + 1):
                lines[version * 7 % len(lines)] += " 또"
                changes = [{"text": "\n\n".join(lines)}]
                params = {"textDocument": {"uri": uri, "version": version}, "contentChanges": changes}
                edits.append(ask("textDocument/didChange", params, version)[0])
            ask("textDocument/didClose", {"textDocument": {"uri": uri}})
            print(
                f"toego lsp, {pages:3} pages, {kind:12} .{suffix:3} {findings:6} findings: open {opening:6.0f} ms, "
                f"an edit {statistics.median(edits):6.1f} ms (median), {max(edits):6.1f} ms (worst)"
            )
        server.stdin.close()


TOPICS = {"start-up": start_up, "commands": commands, "scaling": scaling, "lsp": language_server, "corpus": corpus}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the training data folder")
    parser.add_argument("--only", nargs="+", choices=TOPICS, default=TOPICS)
    parser.add_argument("--large", type=float, default=100, metavar="MB", help="about how large (default: 100)")
    args = parser.parse_args()
    loaded = load_texts(args.data)
    with tempfile.TemporaryDirectory() as scratch:
        for topic in args.only:
            TOPICS[topic](loaded, Path(scratch), int(args.large * 1e6 / 2.4))  # Korean has 2.4 bytes a character
