"""What the norms permit is never an error, and faults reported against other checkers are not repeated."""

import pytest

import toego
from toego.morphology.analyzer import Analyzer
from toego.proofreading.rules.permitted import permitted

# A dot stands where the space may be written or left out.
EITHER_WAY = [
    "길을 알려·주는 사람을 만났다.",
    "이 옷을 한번 입어·보세요.",
    "꽃병을 깨뜨려·버렸다.",
    "벌써 다녀가신·듯하다.",
    "그 식당은 가 볼·만하다.",
    "하마터면 넘어질·뻔했다.",
    "10·분 뒤에 출발합니다.",
    "사과 3·개를 샀다.",
    "낭만주의 화가의 초기·작품을 보았다.",
    "만성 골수성·백혈병을 앓았다.",
]


@pytest.mark.parametrize("gap", ["", " "])
@pytest.mark.parametrize("marked", EITHER_WAY)
def test_an_optional_space_is_no_error(marked, gap):
    assert toego.check(marked.replace("·", gap)) == []


@pytest.mark.parametrize("marked", ["나도 갈·수 있다.", "책을 읽고·있다.", "날씨가 추워·진다.", "퇴근·후에 만나자."])
def test_other_gaps_have_one_right_way(marked):
    text = marked.replace("·", " ")
    assert not permitted(text, Analyzer().lexemes(text), marked.index("·"))


@pytest.mark.parametrize(
    "text",
    [
        "“세상에, 벌써 끝났네….”",
        "음료 2 무료",
        "문의는 desk7@example.org으로 보내 주세요.",
        "내어쓰기는 Shift + ] 키로 바꾼다.",
        "오늘도 운동🏃\u200d♀️ 힘들다",
        "ㅎㅎㅎㅎㅎ 나 왔어",
    ],
)
def test_symbols_digits_and_addresses_are_left_alone(text):
    assert toego.check(text) == []


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("첫 줄은 맞다.\n다음 줄도 바꿀수 있다.", "첫 줄은 맞다.\n다음 줄도 바꿀 수 있다."),
        ("\ufeff창문을 열수 있다.", "\ufeff창문을 열 수 있다."),
        ("🎉 우리도 갈수 있다.", "🎉 우리도 갈 수 있다."),
        ("바람이 분다. " * 500 + "눈이 올것 같다.", "바람이 분다. " * 500 + "눈이 올 것 같다."),
        ("의자가 비엇다.", "의자가 비었다."),
        ("어제 편지를 읽엇습니다.", "어제 편지를 읽었습니다."),
    ],
    ids=["newline", "byte-order-mark", "emoji", "long", "no-contraction", "verb"],
)
def test_only_the_error_changes(wrong, right):
    assert len(toego.check(wrong)) == 1
    assert toego.correct(wrong) == right


def test_spacing_splits_a_contracted_bound_noun_without_changing_letters():
    assert toego.space("일찍 가는게 나을겁니다.") == "일찍 가는 게 나을 겁니다."


def test_spacing_keeps_each_noun_of_a_compound_whole():
    assert set(toego.space("usb충전케이블").split()) <= {
        "usb",
        "충전",
        "케이블",
        "usb충전",
        "충전케이블",
        "usb충전케이블",
    }
