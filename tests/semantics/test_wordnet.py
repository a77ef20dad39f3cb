from unicodedata import normalize

import pytest
from hypothesis import given
from hypothesis import strategies as st

from toego.errors import ToegoError
from toego.semantics.wordnet import open_wordnet

HEADER = "synset\tparent\tname\tnouns\n"
TABLE = f"# a comment\n{HEADER}food\t\t음식\t\nfruit\tfood\t과일\t사과|배\n\nship\t\t\t배|돛단 배\n"


def test_a_table_is_loaded(write):
    wordnet = open_wordnet(write(TABLE))
    assert wordnet.classes("배") == {"fruit", "food", "ship"}
    assert wordnet.classes("돛단배") == {"ship"}
    assert wordnet.names[wordnet.numbers["fruit"]] == "과일"
    assert wordnet.sizes[wordnet.numbers["food"]] == 2


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (TABLE, "cp949"),
        (TABLE, "utf-16"),
        (TABLE.replace("\n", "\r\n"), "utf-8-sig"),
        (normalize("NFD", TABLE), "utf-8"),
    ],
)
def test_encodings_and_line_ends_change_nothing(write, text, encoding):
    assert open_wordnet(write(text, encoding=encoding)).classes("사과") == {"fruit", "food"}


def test_an_unknown_compound_backs_off_to_its_head():
    wordnet = open_wordnet()
    assert wordnet.classes("초특급수학") == wordnet.classes("수학") != set()
    assert wordnet.classes("뷁뷁") == set()


def test_mended_nouns_are_where_they_belong():
    wordnet = open_wordnet()
    assert set(wordnet.senses("독감")) <= set(wordnet.senses("감기"))


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (f"{HEADER}a\tb\t\t사과\nb\ta\t\t배\n", "cycle: a -> b -> a"),
        (f"{HEADER}a\ta\t\t사과\n", "cycle: a -> a"),
        (f"{HEADER}a\tb\t\t사과\n", "a has the missing parent b"),
        (f"{HEADER}a\t\t\t사과\na\t\t\t배\n", "a is listed twice"),
        (f"{HEADER}a\t\t\t\n", "no nouns"),
        (f"{HEADER}a b\t\t\t사과\n", "line 2"),
        ("a\t\t\t사과\n", "header synset parent name nouns"),
        ("", "header"),
        (HEADER + "".join(f"{n}\t{n + 1}\t\t말\n" for n in range(200)) + "200\n", "levels deep"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_bad_table_is_named_with_its_fault(write, table, message):
    with pytest.raises(ToegoError, match=f"bad.tsv.*{message}"):
        open_wordnet(write(table, "bad.tsv"))


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(ToegoError, match=r"absent\.tsv"):
        open_wordnet(tmp_path / "absent.tsv")


@given(st.lists(st.lists(st.sampled_from(["a", "b", "c", "", " ", "배", "배|사과", "|", "#"]), max_size=5), max_size=6))
def test_any_table_is_a_forest_or_is_refused(write, rows):
    try:
        wordnet = open_wordnet(write(HEADER + "\n".join(map("\t".join, rows))))
    except ToegoError:
        return
    assert all(len(list(wordnet.ancestry(synset))) <= len(rows) for synset in range(len(wordnet.ids)))
    assert sum(wordnet.sizes[top] for top in wordnet.children[-1]) == wordnet.own_sizes.total()
