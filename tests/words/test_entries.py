"""Every entry of the word lists, run as a test."""

from collections import Counter

import pytest

from toego.morphology.analyzer import Analyzer
from toego.proofreading.checker import Checker
from toego.proofreading.words.entries import FLAGS, SHAPES, load_entries, load_sections
from toego.proofreading.words.wordlist import WordList, describe_rules, nonstandard_forms

ENTRIES = load_entries()
RULES = {rule.name: rule for rule in describe_rules()}
EVERYTHING = WordList(RULES, chat=True)


def mend(text, tokens=()):
    for proposal in reversed(EVERYTHING.propose(text, tokens)):
        text = text[: proposal.start] + proposal.suggestions[0] + text[proposal.end :]
    return text


def test_headings_are_well_formed():
    for group, lines in load_sections():
        assert group.rule in RULES
        assert group.shape in SHAPES
        assert set(group.flags) <= set(FLAGS)
        assert lines, group
        assert all(line.count("\t") in (1, 2) for line in lines), group


def test_entries_are_well_formed():
    for entry in ENTRIES:
        assert entry.wrong not in entry.rights
        assert not entry.context or "~" in entry.context, entry
        if entry.group.shape == "predicate":
            assert all(form.endswith("다") for form in (entry.wrong, *entry.rights)), entry


def test_no_entry_is_listed_twice():
    counts = Counter((entry.wrong, entry.context) for entry in ENTRIES)
    assert [key for key, count in counts.items() if count > 1] == []


def test_every_entry_without_a_context_is_corrected():
    plain = [entry for entry in ENTRIES if not entry.context and entry.group.shape != "ending"]
    assert len(plain) > 3000
    assert [(e.wrong, mend(e.wrong)) for e in plain if mend(e.wrong) != e.rights[0]] == []


def test_every_right_form_is_left_alone():
    analyzer, checked = Analyzer(), WordList([name for name, rule in RULES.items() if rule.default])
    rights = {right for entry in ENTRIES if "chat" not in entry.group.flags for right in entry.rights}
    assert [right for right in sorted(rights) if checked.propose(right, analyzer.lexemes(right))] == []


@pytest.mark.parametrize("rule", [rule for rule in RULES.values() if rule.wrong], ids=lambda rule: rule.name)
def test_a_rule_corrects_its_example(rule):
    tokens = Analyzer().lexemes(rule.wrong)
    assert {proposal.rule for proposal in EVERYTHING.propose(rule.wrong, tokens)} == {rule.name}
    assert mend(rule.wrong, tokens) == rule.right


@pytest.mark.parametrize("rule", [rule for rule in RULES.values() if rule.wrong], ids=lambda rule: rule.name)
def test_a_corrected_example_comes_back_clean(rule):
    checker = Checker(enable=[rule.name])
    assert checker.correct(rule.wrong) == rule.right
    assert checker.check(rule.right) == []


def test_nonstandard_forms_are_wrong_everywhere():
    forms = nonstandard_forms()
    assert {"메세지", "설겆이", "깨끗히", "잠구", "희안하"} <= forms
    assert not forms & {"짜장면", "맨날", "이쁘", "바래", "천정", "디렉토리", "남친"}
