"""Breadth: everyday errors and their correct look-alikes, through the whole Checker."""

import re
from pathlib import Path

import pytest

import toego
from toego.proofreading.rules.rulebook import unmark

_, *PARTS = re.split(r"^\[(\w+)\]\n", Path(__file__).with_name("everyday.txt").read_text("utf-8"), flags=re.MULTILINE)
KINDS = {
    kind: [unmark(line) for line in lines.splitlines()] for kind, lines in zip(PARTS[::2], PARTS[1::2], strict=True)
}


@pytest.mark.parametrize(
    ("kind", "least"), [("spelling", 0.95), ("spacing", 0.95), ("grammar", 0.93), ("correct", 0.97)]
)
def test_nearly_every_sentence_comes_out_exactly_right(kind, least):
    """Not all of them, as the trained parts decide some."""
    failed = [(wrong, toego.correct(wrong)) for wrong, right in KINDS[kind] if toego.correct(wrong) != right]
    assert len(failed) <= (1 - least) * len(KINDS[kind]), failed
