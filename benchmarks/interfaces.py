"""Time the command line, the language server and corpus runs, as whole processes, on held-out text.

    python benchmarks/interfaces.py DATA [TOPIC...]

DATA is the training data folder. The topic `large` takes many minutes, and runs only when it is named.
Exit status 1 means a missed target.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import product
from pathlib import Path

from samples import PAGE, SIZES, load_texts, take

TOEGO = [sys.executable, "-m", "toego"]
MEGABYTE = 420_000  # characters
EDITS = 30
KIWI = "import sys, kiwipiepy; kiwipiepy.Kiwi().tokenize(open(sys.argv[1], encoding='utf-8').read())"
COMMANDS = (["check"], ["fix", "--diff"], ["correct"], ["space"], ["analyze"])


# An installed package has its bytecode, so the commands may keep theirs.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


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


def meets(name, value, limit, at_least=False):
    print(f"{name}: {value:.2f} (target: {'at least' if at_least else 'at most'} {limit:.2f})", flush=True)
    return value >= limit if at_least else value <= limit


def start_up(texts, folder):
    page = write(folder / "page.txt", take(texts["clean"], PAGE))
    ours, kiwi = run([*TOEGO, "check", page], 10), run([sys.executable, "-c", KIWI, page], 3)
    show("toego check, a page", ours)
    show("Kiwi, loading and analysing it", kiwi)
    yield meets("share of Kiwi's time", ours[0] / kiwi[0], 1 / 10)
    yield meets("share of Kiwi's memory", ours[2] / kiwi[2], 1 / 3)


def commands(texts, folder):
    for (size, characters), (kind, lines) in product(SIZES.items(), texts.items()):
        path = write(folder / "text.txt", take(lines, characters))
        for command in COMMANDS:
            show(f"toego {' '.join(command)}, {size}, {kind}", run([*TOEGO, *command, path]))
    return ()


def scaling(texts, folder, megabytes=3):
    """The smaller file is every tenth line of the larger."""
    lines = list(take(texts["clean"] + texts["error-ridden"], megabytes * MEGABYTE))
    paths = write(folder / "tenth.txt", lines[::10]), write(folder / "whole.txt", lines)
    for command in "check", "space", "analyze":
        tenth, whole = (run([*TOEGO, command, path]) for path in paths)
        show(f"toego {command}, {paths[1].stat().st_size / 1e6:.0f} MB", whole)
        yield meets("time for ten times the input", whole[0] / tenth[0], 12)


def run_corpus(texts, folder, megabytes, *options):
    lines = enumerate(take(texts["clean"] + texts["error-ridden"], megabytes * MEGABYTE))
    path = write(folder / "in.jsonl", (json.dumps({"id": n, "text": t}, ensure_ascii=False) for n, t in lines))
    figures = run([*TOEGO, "corpus", path, folder / "out.jsonl", *options])
    show(f"toego corpus {' '.join(options)}, {path.stat().st_size / 1e6:.0f} MB", figures)
    return figures


def corpus(texts, folder):
    one, two = (run_corpus(texts, folder, 8, f"--jobs={jobs}") for jobs in (1, 2))
    yield meets("two cores, times one", one[0] / two[0], 1.7, at_least=True)


def large(texts, folder):
    for task in "correct", "space", "analyze":
        tenth, whole = (run_corpus(texts, folder, megabytes, f"--task={task}") for megabytes in (10, 100))
        yield meets("time for ten times the input", whole[0] / tenth[0], 12)
        yield meets("memory for ten times the input", whole[2] / tenth[2], 1.2)


def language_server(texts, folder):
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
        medians = []
        for size, kind, suffix in product(SIZES, texts, ("txt", "md")):
            lines, uri = list(take(texts[kind], SIZES[size])), (folder / f"{size}-{kind}.{suffix}").as_uri()
            item = {"uri": uri, "languageId": "", "version": 0, "text": "\n\n".join(lines)}
            (opening, findings), edits = ask("textDocument/didOpen", {"textDocument": item}, 0), []
            for version in range(1, EDITS + 1):
                lines[version * 7 % len(lines)] += " 또"
                changes = [{"text": "\n\n".join(lines)}]
                params = {"textDocument": {"uri": uri, "version": version}, "contentChanges": changes}
                edits.append(ask("textDocument/didChange", params, version)[0])
            ask("textDocument/didClose", {"textDocument": {"uri": uri}})
            medians += [statistics.median(edits)] if kind != "unspaced" else []
            print(
                f"toego lsp, {size:10}, {kind:12} .{suffix:3} {findings:6} findings: open {opening:6.0f} ms, "
                f"an edit {statistics.median(edits):6.1f} ms (median), {max(edits):6.1f} ms (worst)"
            )
        server.stdin.close()
    yield meets("milliseconds for an edit of 100 pages, clean or error-ridden", max(medians), 50)


TOPICS = {"start-up": start_up, "commands": commands, "scaling": scaling, "lsp": language_server, "corpus": corpus}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("topics", nargs="*", default=list(TOPICS), help=f"{', '.join(TOPICS)} or large")
    args = parser.parse_args()
    texts, topics = load_texts(args.data), [(TOPICS | {"large": large})[name] for name in args.topics]
    with tempfile.TemporaryDirectory() as folder:
        met = [result for topic in topics for result in topic(texts, Path(folder))]
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())
