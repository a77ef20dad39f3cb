"""Every example in the rule files, against the whole Checker."""

import re
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from toego import Checker
from toego.morphology.analyzer import Analyzer
from toego.proofreading.rules.catalogue import Catalogue
from toego.proofreading.rules.consistency import DOCUMENT_CHECKS
from toego.proofreading.rules.rulebook import load_rules

RULES = load_rules()
FIXES = [(name, *example) for name, rule in RULES.items() for example in rule.examples]
KEEPS = [(name, text) for name, rule in RULES.items() for text in rule.lookalikes]


@cache
def checker_with(name):
    return default_checker() if RULES[name].describe().default else Checker(enable=[name])


@cache
def default_checker():
    return Checker()


@pytest.mark.parametrize(("name", "wrong", "right"), FIXES, ids=[f"{name}:{wrong}" for name, wrong, _ in FIXES])
def test_a_wrong_example_is_corrected_and_then_clean(name, wrong, right):
    checker = checker_with(name)
    assert checker.correct(wrong) == right
    assert checker.check(right) == []


@pytest.mark.parametrize("name", [name for name in RULES if name not in DOCUMENT_CHECKS])
def test_a_rule_finds_its_own_examples_unaided(name):
    catalogue, analyzer = Catalogue([name]), Analyzer()
    assert [wrong for wrong, _ in RULES[name].examples if not catalogue.propose(wrong, analyzer.lexemes(wrong))] == []


@pytest.mark.parametrize(("name", "text"), KEEPS, ids=[f"{name}:{text}" for name, text in KEEPS])
def test_a_lookalike_is_left_alone(name, text):
    assert checker_with(name).check(text) == []


@pytest.mark.parametrize("name", [name for name, rule in RULES.items() if not rule.describe().default])
def test_a_style_rule_is_silent_until_enabled(name):
    assert [default_checker().check(wrong) for wrong, _ in RULES[name].examples] == [[]] * len(RULES[name].examples)


@pytest.mark.parametrize("name", RULES)
def test_every_element_is_well_formed(name):
    """Elements are read on first use, so a mistake in a rare one would otherwise reach a user."""
    for pattern in [pattern for pattern, _ in RULES[name].patterns] + RULES[name].exceptions:
        assert callable(pattern.matches)
        for element in pattern.left + pattern.right:
            if element.startswith(("~", "!~")):
                assert not re.search(r"\\[^b]|[{}]|\(\?:|[*+?]\?", element), "outside the supported subset"
                assert re.compile(element.partition("~")[2])


@given(st.sampled_from(FIXES), st.randoms())
def test_correcting_run_together_text_never_doubles_a_space(example, chance):
    first, *words = example[1].split()
    text = first + "".join(chance.choice(["", " "]) + word for word in words)
    assert "  " not in default_checker().correct(text)
