import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

import toego
from toego.errors import ToegoError
from toego.semantics.explain import draw_cut, explain_rule
from toego.semantics.occurrences import Finder
from toego.semantics.replacements import fit_replacement
from toego.training.confusion_evaluation import read_written_test
from toego.training.confusion_sets import read_entries


@pytest.mark.parametrize(
    ("word", "replacement", "scope", "text", "expected"),
    [
        ("낳다", "낫다", "predicate", "병이 낳았다", "병이 나았다"),
        ("낳다", "낫다", "predicate", "빨리 낳으세요", "빨리 나으세요"),
        ("낳다", "낫다", "predicate", "병이 낳고 있다", "병이 낫고 있다"),
        ("낫다", "낳다", "predicate", "아들을 나았다", "아들을 낳았다"),
        ("가리키다", "가르치다", "predicate", "수학을 가리켜 주셨다", "수학을 가르쳐 주셨다"),
        ("가리키다", "가르치다", "predicate", "수학을 가리킵니다", "수학을 가르칩니다"),
        ("맞추다", "맞히다", "predicate", "답을 맞췄어요", "답을 맞혔어요"),
        ("들리다", "들르다", "predicate", "가게에 들려서", "가게에 들러서"),
        ("바래다", "바라다", "predicate", "잘되길 바랬다", "잘되길 바랐다"),
        ("틀리다", "다르다", "predicate", "너와 틀려요", "너와 달라요"),
        ("담다", "담그다", "predicate", "김치를 담았다", "김치를 담갔다"),
        ("두텁다", "두껍다", "predicate", "두터운 옷", "두꺼운 옷"),
        ("띄다", "띠다", "predicate", "미소를 띄었다", "미소를 띠었다"),
        ("매다", "메다", "predicate", "가방을 맸다", "가방을 멨다"),
        ("들어내다", "드러내다", "compound", "본색을 들어냈다", "본색을 드러냈다"),
        ("결재", "결제", "word", "카드로 결재했다", "카드로 결제했다"),
        ("일체", "일절", "word", "비용 일체를 냈다", "비용 일절을 냈다"),
    ],
)
def test_a_suggestion_is_inflected_to_fit(lexemes, word, replacement, scope, text, expected):
    tokens = lexemes(text)
    [at] = Finder([(word, scope)]).find(text, tokens)
    end, form = fit_replacement(replacement, scope, text, tokens, at)
    assert text[: at.start] + form + text[end:] == expected


def test_a_finding_explains_both_words_and_its_evidence():
    [finding] = toego.check("삼촌은 화학을 가리킨다.")
    assert (finding.original, finding.suggestions, finding.safe) == ("가리킨다", ["가르친다"], False)
    assert re.search("‘가리키다’는 “.+”, ‘가르치다’는 “.+”.*(?=.*의 부류).*목적어 ‘화학’", finding.message)


@pytest.mark.parametrize("text", ["말을 가리키다.", "아이가 말을 가리켰다.", "말을 가르치다."])
def test_a_noun_that_suits_both_words_is_left_alone(propose, text):
    assert not propose(text)


def test_a_word_without_an_argument_is_judged_by_its_context(correct):
    assert correct("얼른 낳으세요.") == "얼른 나으세요."


def test_the_shipped_sets_are_those_in_the_data(shipped):
    def directions(rules):
        return [(rule.word, rule.replacement, rule.enabled, rule.requires, rule.unless) for rule in rules]

    built = {name: directions(check.rule_set.rules) for name, check in shipped.checks.items()}
    assert built == {entry.name: directions(entry.rules()) for entry in read_entries()}
    assert sum(all(enabled for _, _, enabled, _, _ in rules) for rules in built.values()) >= 100


def test_the_manual_names_the_directions_that_are_switched_off():
    manual = (Path(__file__).parents[2] / "docs/wrong-words.md").read_text("utf-8")
    off = [f"{rule.word}→{rule.replacement}" for entry in read_entries() for rule in entry.rules() if not rule.enabled]
    assert sorted(re.findall(r"\w+→\w+", manual)) == sorted(off)


def test_every_set_corrects_its_example(shipped, correct):
    for rule in shipped.describe():
        assert rule.wrong != rule.right, rule.name
        assert (correct(rule.wrong), correct(rule.right)) == (rule.right, rule.right)


def test_unseen_sentences_are_mended_and_right_ones_kept(correct):
    pairs = read_written_test()
    errors = [(wrong, right) for wrong, right in pairs if wrong != right]
    assert sum(correct(wrong) == right for wrong, right in errors) >= 0.8 * len(errors)
    assert sum(correct(right) == right for _, right in pairs) >= 0.98 * len(pairs)


PIECES = [
    "가리켜",
    "들어",
    "들어내",
    "낳",
    "났",
    "쳐",
    "결재",
    "어의",
    "있다가",
    "장이",
    "수학을",
    "다",
    " ",
    "@",
    ".",
    "\n",
    "ㄴ",
    "😀",
]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_gives_proposals_that_change_it(propose, text):
    for found in propose(text):
        assert 0 <= found.start < found.end <= len(text)
        assert text[found.start : found.end] not in found.suggestions and not found.safe


def test_every_cut_is_drawn_in_korean(shipped):
    for name in shipped.names:
        labels = "".join(ElementTree.fromstring(draw_cut(name, shipped)).itertext())
        assert name in labels
        assert not re.search(r"\d{8}-n", labels + explain_rule(name, shipped))


def test_a_rule_is_explained_by_any_of_its_words(shipped):
    text = explain_rule("가리키다", shipped)
    assert all(part in text for part in ("가리키다 -> 가르치다", "scope", "help", "constraints", "decision", "✂ ["))
    with pytest.raises(ToegoError, match="did you mean '가르치다/가리키다'"):
        explain_rule("가르키다/가리키다", shipped)
