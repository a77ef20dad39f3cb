import pytest

from toego.errors import ToegoError
from toego.semantics.confusions import Confusions
from toego.semantics.learning import learn_rule_file
from toego.semantics.rules import read_rule_file

DRINKS, CLOTHES = "우유를 주스를 커피를 맥주를 녹차를 소주를", "바지를 치마를 외투를 셔츠를 한복을 양복을"


def corpus(uses):
    people = "나는", "동생이", "그는", "친구가"
    return [f"{who} {what} {verb}." for verb, nouns in uses.items() for what in nouns.split() for who in people]


CORPUS = corpus({"마셨다": DRINKS, "입었다": CLOTHES})


def test_a_learnt_rule_reaches_nouns_that_it_has_not_seen(write, correct, propose):
    confusions = Confusions([write(learn_rule_file(["마시다", "입다"], CORPUS))])
    assert correct("나는 홍차를 입었다.", confusions) == "나는 홍차를 마셨다."
    assert correct("나는 청바지를 마셨다.", confusions) == "나는 청바지를 입었다."
    assert not propose("나는 홍차를 마시고 청바지를 입었다.", confusions)


def test_learning_is_repeatable_however_the_text_is_cut():
    assert learn_rule_file(["마시다", "입다"], CORPUS) == learn_rule_file(["마시다", "입다"], ["\r\n\r\n".join(CORPUS)])


def test_learning_with_a_users_wordnet(write, correct):
    nouns = ["|".join(noun[:-1] for noun in each.split()) for each in (DRINKS, CLOTHES)]
    table = write(f"synset\tparent\tname\tnouns\nd\t\t음료\t{nouns[0]}|식혜\nc\t\t옷\t{nouns[1]}\n", "net.tsv")
    path = write(learn_rule_file(["마시다", "입다"], CORPUS, table))
    assert [next(iter(rule.classes())) for rule in read_rule_file(path).rules] == [("object", "c"), ("object", "d")]
    assert correct("나는 식혜를 입었다.", Confusions([path], table)) == "나는 식혜를 마셨다."


def test_a_verb_that_the_analyser_splits_is_learnt(write, correct):
    uses = {"들어냈다": "책상을 의자를 침대를 소파를", "드러냈다": "본색을 감정을 불만을 속내를"}
    confusions = Confusions([write(learn_rule_file(["드러내다", "들어내다"], corpus(uses)))])
    assert correct("그는 불만을 들어냈다.", confusions) == "그는 불만을 드러냈다."


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["마시다", "뷁뷁다"], "unknown verb or noun '뷁뷁다'"),
        (["마시다", "먹다"], "too few examples: the text uses 먹다 0 times"),
        (["마시다", "마시다"], "two different words"),
        (["마시다", "우유"], "only some of them are predicates"),
    ],
)
def test_a_fault_is_named(words, message):
    with pytest.raises(ToegoError, match=message):
        learn_rule_file(words, CORPUS)
