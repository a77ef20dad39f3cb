import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import toego
from toego.morphology import combining
from toego.morphology.endings import canonical
from toego.storage.tables import read_rows

EXAMPLES = [row["example"] for name in ("classes.tsv", "combining.tsv") for row in read_rows(combining.__file__, name)]
STEMS = (
    "먹/VV 잡/VV 가/VV 서/VV 켜/VV 보내/VV 건네/VV 보/VV 나오/VV 배우/VV 되/VV 마시/VV 쉬/VV 하/VV 쓰/VV 담그/VV 살/VV "
    "만들/VV 듣/VV 깨닫/VV 돕/VV 눕/VV 짓/VV 낫/VV 모르/VV 부르/VV 이르/VV 푸/VV 따르/VV 놓/VV 앉/VV 읽/VV 씻/VV "
    "좋/VA 춥/VA 아름답/VA 좁/VA 파랗/VA 하얗/VA 누렇/VA 그렇/VA 푸르/VA 빠르/VA 아프/VA 길/VA 깨끗하/VA 없/VA"
)
ENDINGS = (
    "고/EC 어/EC 어서/EC 어도/EC 으면/EC 으니까/EC 지만/EC 으며/EC 게/EC 도록/EC 은/ETM 을/ETM 던/ETM 기/ETN 음/ETN "
    "다/EF 습니다/EF 어요/EF 었/EP+다/EF 겠/EP+습니다/EF 으시/EP+었/EP+다/EF 었/EP+던/ETM 구나/EF"
)


def parse(morphemes):
    return [tuple(each.split("/")) for each in morphemes.replace("+", " ").split()]


@pytest.mark.parametrize("example", EXAMPLES)
def test_each_row_of_the_tables_gives_its_example(example):
    morphemes, text = example.split(" = ")
    assert toego.join(parse(morphemes)) == text


@pytest.mark.parametrize(
    ("morphemes", "text"),
    [
        ("좋/VA 으니/EC", "좋으니"),
        ("하얗/VA 으니/EC", "하야니"),
        ("묻/VV-R 었/EP 다/EF", "묻었다"),
        ("굽/VA-R 은/ETM", "굽은"),
        ("나/NP 가/JKS 책/NNG 를/JKO 읽/VV 는다/EF ./SF", "내가 책을 읽는다."),
        ("바다/NNG 이/VCP 었/EP 다/EF", "바다였다"),
        ("서울/NNP 으로/JKB 가/VV 을/ETM 수/NNB 있/VA 어요/EF", "서울로 갈 수 있어요"),
        ("", ""),
    ],
)
def test_join(morphemes, text):
    assert toego.join(parse(morphemes)) == text


def test_a_morpheme_without_a_form_is_refused():
    with pytest.raises(toego.ToegoError, match="form"):
        toego.join([("", "VV")])


@settings(max_examples=400)
@given(st.sampled_from(STEMS.split()), st.sampled_from(ENDINGS.split()))
def test_the_lattice_of_a_joined_predicate_holds_its_analysis(stem, ending):
    def folded(morphemes):
        return [(canonical(form, tag), tag) for form, tag, *_ in morphemes]

    morphemes = parse(f"{stem} {ending}")
    analyses = toego.Analyzer().analyze_top(toego.join(morphemes), 100)
    assert folded(morphemes) in [folded(tokens) for tokens, _ in analyses]
