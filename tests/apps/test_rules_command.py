import json
from xml.etree import ElementTree

from toego.proofreading.checker import list_rules


def test_every_rule_is_listed_in_every_format(toego):
    names = {rule.name for rule in list_rules()}
    assert {rule["name"] for rule in json.loads(toego("rules", "list", "--format", "json").out)} == names
    assert {line.split("  ")[0] for line in toego("rules", "list").out.splitlines()} == names
    reference = toego("rules", "list", "--format", "markdown").out
    assert {line.split("`")[1] for line in reference.splitlines() if line.startswith("| `")} == names


def test_a_findings_rule_is_explained(toego):
    (found,) = json.loads(toego("check", "-", "--format", "json", stdin="나도 할수 있다.").out)
    rule = next(rule for rule in list_rules() if rule.name == found["rule"])
    out = toego("rules", "explain", rule.name).out
    assert all(part in out for part in (rule.message, rule.wrong, rule.right, rule.article))
    assert f"did you mean '{rule.name}'" in toego("rules", "explain", rule.name + "x").err


def test_a_confusion_rule_is_explained_and_drawn(toego):
    assert "가리키다 -> 가르치다" in toego("rules", "explain", "가르치다", "--svg", "cut.svg").out
    assert ElementTree.parse("cut.svg").getroot().tag.endswith("svg")


def test_a_learnt_rule_is_used(toego, write):
    uses = {"마셨다": "물을 우유를 주스를 커피를 맥주를 녹차를", "입었다": "바지를 치마를 외투를 셔츠를 한복을 양복을"}
    people, text = ["나는", "동생이", "그는", "친구가"], "나는 우유를 입었다."
    lines = [f"{who} {what} {verb}." for verb, nouns in uses.items() for what in nouns.split() for who in people]
    write("corpus.txt", "\n".join(lines))
    assert toego("rules", "learn", "마시다", "입다", "--corpus", "corpus.txt", "-o", "mine.toml").status == 0
    assert toego("correct", stdin=text).out == text
    write("toego.toml", 'confusion-rules = ["mine.toml"]')
    assert toego("correct", stdin=text).out == "나는 우유를 마셨다."
    assert "입다 -> 마시다" in toego("rules", "explain", "마시다/입다").out


def test_too_few_examples_write_nothing(toego, write, folder):
    write("corpus.txt", "나는 물을 마셨다.")
    status, _, err = toego("rules", "learn", "마시다", "입다", "--corpus", "corpus.txt", "-o", "mine.toml")
    assert (status, (folder / "mine.toml").exists()) == (2, False)
    assert "too few examples" in err
