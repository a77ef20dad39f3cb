import random

import pytest

from toego.proofreading.rules.rulebook import parse_rules

GOOD = """\
# A comment.
list soft 되 뵈
list soft 쐬
rule contraction spelling 한글 맞춤법 제35항
say  첫째 줄.
say  둘째 줄.
safe [$soft/VV] + 요 => ㅚ>ㅙ
unless ~한_ []
fix  안 {되요|돼요}.
keep 쌀 한 되요.
""".splitlines()


def test_a_rule_is_read_whole():
    [rule] = parse_rules([*GOOD, "", "   "]).values()
    [(pattern, level)] = rule.patterns
    assert rule.describe() == (
        "contraction",
        "spelling",
        "첫째 줄. 둘째 줄.",
        "한글 맞춤법 제35항",
        "안 되요.",
        "안 돼요.",
        True,
    )
    assert (pattern.focus, pattern.right, level) == ("되|뵈|쐬/VV", ["+", "요"], "safe")
    assert len(rule.exceptions) == 1


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("sure [되]", "unknown keyword"),
        ("safe", "nothing follows"),
        ("safe 되/VV", "needs a [focus]"),
        ("safe [$hard]", "no list is named 'hard'"),
        ("fix  안 돼요.", "must be marked"),
        ("rule contraction spelling", "defined twice"),
        ("rule other", "kind must be"),
        ("rule other speling", "kind must be"),
    ],
)
def test_a_bad_line_is_quoted_with_the_reason(line, reason):
    with pytest.raises(ValueError) as error:
        parse_rules([*GOOD, line])
    assert reason in str(error.value)
    assert repr(line) in str(error.value)


def test_a_line_before_any_rule_is_refused():
    with pytest.raises(ValueError, match="no rule has begun"):
        parse_rules(["say  설명."])


@pytest.mark.parametrize("keyword", ["say", "fix", "keep"])
def test_a_rule_needs_a_message_and_both_examples(keyword):
    with pytest.raises(ValueError, match="contraction needs"):
        parse_rules(line for line in GOOD if not line.startswith(keyword))


def test_a_damaged_file_is_read_or_refused():
    chance, outcomes = random.Random(0), set()
    for _ in range(2000):
        letters = list("\n".join(GOOD))
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(len(letters))
            letters[at : at + chance.randint(0, 5)] = chance.choice(["", *'[]{}|$"~ \n#'])
        try:
            rules = parse_rules("".join(letters).splitlines())
        except ValueError:
            outcomes.add("refused")
        else:
            assert all(rule.describe().message for rule in rules.values())
            outcomes.add("read")
    assert outcomes == {"read", "refused"}
