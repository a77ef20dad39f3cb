"""Every example in the manual, run in a copy of examples/. In expected output, ... stands for any text."""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])
REFERENCE = "toego rules list --format markdown"


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```$", page.read_text("utf-8"))


def pages_with(language):
    return pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, language)], ids=lambda page: page.name)


def commands(block):
    """Each command after a $, with the output below it."""
    return re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", block)


def run(command):
    script = f'toego() {{ {shlex.quote(sys.executable)} -m toego "$@"; }}; exec 2>&1; {command}'
    env = os.environ | {"PYTHONUNBUFFERED": "1"}  # as on a terminal, where both streams keep their order
    return subprocess.run(["sh", "-c", script], stdout=subprocess.PIPE, encoding="utf-8", env=env).stdout


@pytest.fixture(autouse=True)
def examples(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(ROOT / "examples", tmp_path / "examples"))
    os.symlink(".", "examples")  # the README's paths start one folder up


@pages_with("python")
def test_python_examples(page):
    assert all(block.startswith(">>> ") for block in blocks(page, "python"))
    test = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "python")), {}, page.name, None, 0)
    report = []
    doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE).run(test, out=report.append)
    assert not report, "".join(report)


@pages_with("console")
def test_console_examples(page):
    for block in blocks(page, "console"):
        assert block.startswith("$ ")
        for command, expected in commands(block):
            output, expected = run(command).rstrip(), expected.rstrip()
            if not re.fullmatch(".*".join(map(re.escape, expected.split("..."))), output, re.DOTALL):
                assert output == expected, command


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text("utf-8"))
    for path, anchor in re.findall(r"(?<!\\)\]\(([^():#]*)(?:#([^()]*))?\)", prose):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_the_rule_reference_is_what_the_catalogue_generates():
    reference = (ROOT / "docs/rule-reference.md").read_text("utf-8")
    assert reference.splitlines() == run(REFERENCE).splitlines(), f"run: {REFERENCE} > docs/rule-reference.md"
