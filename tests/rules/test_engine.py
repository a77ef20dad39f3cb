"""The pattern language, on morphemes given by hand, and the catalogue on any text."""

import pickle
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from toego.morphology.analyzer import Analyzer
from toego.morphology.token import Token
from toego.proofreading.rules.catalogue import Catalogue
from toego.proofreading.rules.patterns import Pattern
from toego.proofreading.rules.rulebook import load_rules
from toego.proofreading.rules.triggers import Triggers

TEXT = "나도 할수 있다"
TOKENS = [
    Token("나", "NP", 0, 1),
    Token("도", "JX", 1, 2),
    Token("하", "VV", 3, 4),
    Token("ㄹ", "ETM", 3, 4),
    Token("수", "NNB", 4, 5),
    Token("있", "VA", 6, 7),
    Token("다", "EF", 7, 8),
]
CATALOGUE, ANALYZER = Catalogue(load_rules()), Analyzer()
WORDS = sorted({word for rule in load_rules().values() for wrong, _ in rule.examples for word in wrong.split()})
PROSE = st.lists(st.sampled_from([*WORDS, " ", " ", "\t", "(", "”", "3", "A", "🎉"]) | st.text(max_size=2)).map("".join)


def results(source, text=TEXT, tokens=TOKENS):
    pattern = Pattern(source)
    edits = [pattern.mend(text, site) for _, site in Triggers([pattern]).find(text, tokens)]
    return [text[:start] + new + text[end:] for start, end, new in filter(None, edits)]


@pytest.mark.parametrize(
    ("source", "result"),
    [
        ("ETM [+] 수/NNB", "나도 할 수 있다"),
        ("E [+] 수|줄/N J* _ V", "나도 할 수 있다"),
        ("J,N!수 [_] VV|VA", "나도할수 있다"),
        ("!J [_] V", "나도 할수있다"),
        ("!N [나/NP] => 너", "너도 할수 있다"),
        ("NP JX? V ETM [./NNB] => 줄", "나도 할줄 있다"),
        ("V@final:ㅆ [EF] => 어", "나도 할수 있어"),
        ('# ["[갈할]+수"] #', "나도 할 수 있다"),
        ('final=ㄹ ["수_있"] => _있>_없', "나도 할수 없다"),
        ('~도_[가-힣] ["수"] !~_없 => ㄹ수>는_수', "나도 하는 수 있다"),
        ('["나도_할+수"] ~(?<=수)_있다$', "나도 할 수 있다"),
        (r'~\b할 ["수"] => 줄', "나도 할줄 있다"),
        ('["있다"] => 없>있 다>네', "나도 할수 있네"),
    ],
)
def test_a_pattern_matches_once(source, result):
    assert results(source) == [result]


@pytest.mark.parametrize(
    "source",
    [
        "ETM [_] NNB",
        "VV [+] ETM",  # they share a syllable
        "ETM [+] NNB + V",
        "ETM [+] NNB J V",
        "N [나/NP] => 너",
        '# ["수"] => 줄',
        r'~\b도_할 ["수"] => 줄',
        'final=none ["수"] => 줄',
        '["할수"] !~_있 => 할_수',
        '["할수"] => 갈>올',
        '["할수"] => 할수',
    ],
)
def test_a_pattern_makes_no_edit(source):
    assert results(source) == []


@pytest.mark.parametrize("gap", ["\t", "  "])
def test_white_space_that_lays_text_out_is_no_gap(gap):
    tokens = [Token("나", "NP", 0, 1), Token("도", "JX", 1 + len(gap), 2 + len(gap))]
    assert results("NP [_] JX", f"나{gap}도", tokens) == []


def test_only_the_enabled_rules_run():
    text = "나도 할수 있게 됬다."
    found = Catalogue(["dwae-for-doeeo", "typo"]).propose(text, ANALYZER.lexemes(text))
    assert [proposal.rule for proposal in found] == ["dwae-for-doeeo"]


def test_a_pickled_catalogue_keeps_its_rules():
    text = "나도 할수 있게 됬다."
    catalogue = pickle.loads(pickle.dumps(Catalogue(["bound-noun-su"])))
    assert [proposal.rule for proposal in catalogue.propose(text, ANALYZER.lexemes(text))] == ["bound-noun-su"]


@given(PROSE)
def test_proposals_are_separate_real_edits_inside_the_text(text):
    proposals = CATALOGUE.propose(text, ANALYZER.lexemes(text))
    assert all(first.end < second.start for first, second in pairwise(proposals))
    for proposal in proposals:
        assert 0 <= proposal.start <= proposal.end <= len(text)
        assert proposal.suggestions[0] != text[proposal.start : proposal.end]


@given(PROSE, PROSE)
def test_proposals_do_not_depend_on_earlier_texts(earlier, text):
    CATALOGUE.propose(earlier, ANALYZER.lexemes(earlier))
    tokens = ANALYZER.lexemes(text)
    assert CATALOGUE.propose(text, tokens) == Catalogue(load_rules()).propose(text, tokens)


def test_the_surest_of_several_patterns_decides():
    [proposal] = CATALOGUE.propose(TEXT, TOKENS)
    assert (proposal.rule, proposal.safe) == ("bound-noun-su", True)
