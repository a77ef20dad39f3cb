"""How much reading a format adds to checking its prose, in CPU time.

    python benchmarks/documents.py DATA

DATA is the training data folder. Its held-out text is marked up here: one word in twelve is emphasised, code or
a link, paragraphs are wrapped, and there are headings, lists and code blocks. Exit status 1 means a missed target.
"""

import sys
import textwrap
import time
from pathlib import Path
from random import Random

from samples import load_texts, take

from toego.documents import text_document
from toego.proofreading.checker import Checker

CHARACTERS = 100_000
MARKDOWN_TARGET = 0.7  # of the speed of bare prose
GROWTH_TARGET = 12  # times the time, for ten times the input


def marked_up(line, random, marks):
    return " ".join(random.choice(marks).format(word) if random.random() < 1 / 12 else word for word in line.split())


def markdown(lines, random):
    for line in lines:
        line = marked_up(line, random, ["**{}**", "*{}*", "`code` {}", "[{}](https://example.com/page)"])
        yield random.choices(
            [textwrap.fill(line, 60, break_long_words=False), f"- {line}", f"## {line}", f"{line}\n\n```\nrun()\n```"],
            weights=[14, 4, 1, 1],
        )[0]


def html(lines, random):
    for line in lines:
        yield f"<p>{marked_up(line, random, ['<b>{}</b>', '<code>code</code> {}', '<a href=page.html>{}</a>'])}</p>"


def subrip(lines, random):
    for number, line in enumerate(lines, 1):
        yield f"{number}\n00:00:01,000 --> 00:00:02,000\n{textwrap.fill(line, 30, break_long_words=False)}"


def gettext(lines, random):
    for line in lines:
        yield f'msgid "text"\nmsgstr "{marked_up(line.replace(chr(34), ""), random, ["%(name)s {}"])}"'


def seconds(*jobs):
    """The best of several runs of each job, taken in turn so that they meet the same load."""
    best = [float("inf")] * len(jobs)
    for _ in range(5):
        for number, job in enumerate(jobs):
            start = time.process_time()
            job()
            best[number] = min(best[number], time.process_time() - start)
    return best


def measure(checker, name, write, lines):
    source, tenth = ("\n\n".join(write(part, Random(0))) for part in (lines, lines[::10]))
    prose = text_document(source, name).prose
    bare, whole, small = seconds(
        lambda: checker.check(prose),
        lambda: text_document(source, name).check(checker),
        lambda: text_document(tenth, name).check(checker),
    )
    speed, growth = bare / whole, 10 * (whole / len(source)) / (small / len(tenth))
    print(f"{name:6} {len(prose) / whole:12,.0f} {speed:14.0%} {growth:17.1f}")
    return growth <= GROWTH_TARGET and (write is not markdown or speed >= MARKDOWN_TARGET)


def main(data):
    lines = list(take(load_texts(Path(data))["clean"], CHARACTERS))
    checker = Checker()
    print("format characters/s  of bare prose  time for 10 times")
    formats = {"a.md": markdown, "a.html": html, "a.srt": subrip, "a.po": gettext}
    met = [measure(checker, name, write, lines) for name, write in formats.items()]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else __doc__)
