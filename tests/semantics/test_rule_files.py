import pickle
from unicodedata import normalize

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import toego
from toego.errors import ToegoError
from toego.semantics.confusions import Confusions
from toego.semantics.explain import draw_cut, explain_rule
from toego.semantics.rules import Rule, RuleSet, format_rule_file, read_rule_file

WORDNET = """\
synset	parent	name	nouns
subject		과목	수학
language	subject	언어	말|영어
animal		동물	말|사슴
"""
RULES = '''\
format = 1
name = "가르치다/가리키다"
wordnet = "user"

[[rules]]
word = "가리키다"
scope = "predicate"
help = "가르침과 가리킴."
replacement = "가르치다"
direction = "before"
unless = "손으로"
decision = """
object subject 3 과목 수학 영어
"""

[[rules]]
word = "가르치다"
scope = "predicate"
help = "가리킴과 가르침."
replacement = "가리키다"
decision = "object animal 2 - 사슴 말"
'''
WEIGHTS = '[weights]\n"가르치다" = """\nbias -50\nargument:사슴 100\n"""\n'


@pytest.fixture(scope="module")
def load(write):
    return lambda rules, **options: Confusions([write(rules, "rules.toml", **options)], write(WORDNET, "net.tsv"))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("영어를 가리켰다.", "영어를 가르쳤다."),
        ("사슴을 가르친다.", "사슴을 가리킨다."),
        ("말을 가리키다.", "말을 가리키다."),  # a horse can be pointed at
        ("손으로 영어를 가리켰다.", "손으로 영어를 가리켰다."),
        ("내가 가리킨 수학", "내가 가리킨 수학"),  # the rule looks only before the word
        ("내가 가르친 사슴", "내가 가리킨 사슴"),
        ("역사를 가리켰다.", "역사를 가리켰다."),  # the file replaces the shipped set
    ],
)
def test_classes_decide_where_there_are_no_weights(load, correct, text, expected):
    assert correct(text, load(RULES)) == expected


def test_weights_decide_where_there_are_some(load, correct):
    assert correct("사슴을 가리켰다.", load(RULES + WEIGHTS)) == "사슴을 가르쳤다."
    assert correct("영어를 가리켰다.", load(RULES + WEIGHTS)) == "영어를 가리켰다."


def test_the_message_names_the_class_or_its_nouns(load, propose):
    assert "목적어 ‘영어’는 ‘과목’의 부류" in propose("영어를 가리켰다.", load(RULES))[0].message
    assert "목적어 ‘사슴’은 ‘사슴·말’ 따위" in propose("사슴을 가르쳤다.", load(RULES))[0].message


def test_a_checker_takes_the_file_and_keeps_it_when_pickled(write):
    checker = toego.Checker(confusion_rules=[write(RULES, "rules.toml")], wordnet=write(WORDNET, "net.tsv"))
    [finding] = pickle.loads(pickle.dumps(checker)).check("영어를 가리켰다.")
    assert finding.message.startswith("가르침과 가리킴.") and not finding.safe


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (RULES, "cp949"),
        (RULES, "utf-16"),
        (RULES.replace("\n", "\r\n"), "utf-8-sig"),
        (normalize("NFD", RULES), "utf-8"),
    ],
    ids=["cp949", "utf-16", "crlf", "nfd"],
)
def test_encodings_and_line_ends_change_nothing(write, text, encoding):
    assert read_rule_file(write(text, encoding=encoding)) == read_rule_file(write(RULES))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format = 1", "format = 2", "format = 1, not 2"),
        ("format = 1", "format =", "line 1"),
        ('help = "가르침과 가리킴."', "", "help is missing"),
        ("unless", "except", "unknown key except"),
        ('"손으로"', "3", "unless has a value of the wrong type"),
        ('"손으로"', '"(손"', "unterminated subpattern"),
        ('"before"', '"up"', "direction must be one of"),
        ('direction = "before"', "threshold = nan", "a threshold is between"),
        ('replacement = "가르치다"', 'replacement = "가리키다"', "its own replacement"),
        ("가르치다/", "", "it lacks 가르치다"),
        ("가르치다", "가르쳐", "dictionary form"),
        ("object subject 3", "verb subject 3", "a line of a decision"),
        ("object subject", "object plant", "plant is not in the wordnet"),
        ("bias -50", "bias much", "a feature and a whole number"),
        ("bias -50", "bias 5000", "the weight of bias"),
    ],
)
def test_a_fault_is_named(load, old, new, message):
    with pytest.raises(ToegoError, match=f"rules.toml.*{message}"):
        load((RULES + WEIGHTS).replace(old, new))


def test_rules_for_another_wordnet_need_it(write):
    with pytest.raises(ToegoError, match="wordnet table of your own"):
        Confusions([write(RULES)])


@given(st.text(st.characters(codec="utf-8"), min_size=1).filter(lambda text: "\n" not in text))
def test_any_help_text_survives_the_file(write, text):
    rule_set = RuleSet("결재/결제", [Rule("결재", "word", normalize("NFC", text), "결제")], {"결제": 'near:"\\ 5\n'})
    assert read_rule_file(write(format_rule_file(rule_set))) == rule_set


def test_names_are_drawn_as_text(load):
    image = draw_cut("가르치다", load(RULES.replace("3 과목", "3 <script>")))
    assert "&lt;script&gt;" in image and "<script>" not in image


PIECES = [
    "",
    "\n",
    '"',
    '"""',
    "[",
    "]",
    "=",
    "-",
    "0",
    "1e999",
    "true",
    "[1]",
    "{}",
    "compound",
    "suffix",
    "다",
    " ",
    "\\",
]
WORDS = [*dict.fromkeys((RULES + WEIGHTS).replace('"', " ").split()), '"predicate"', '"손으로"', '"before"']


@settings(max_examples=300)
@given(st.lists(st.tuples(st.sampled_from(WORDS), st.sampled_from(PIECES + WORDS)), min_size=1, max_size=2))
def test_a_damaged_file_works_or_is_refused(load, propose, changes):
    text, sample = RULES + WEIGHTS, "사슴을 가리키고 영어를 가르쳤다"
    for old, new in changes:
        text = text.replace(old, new)
    try:
        confusions = load(text)
    except ToegoError:
        return
    assert all(0 <= found.start < found.end <= len(sample) for found in propose(sample, confusions))
    assert confusions.names[-1] in explain_rule(confusions.names[-1], confusions)
