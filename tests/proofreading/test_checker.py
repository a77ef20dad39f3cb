import pickle
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
from unicodedata import normalize

import pytest

import toego
from toego import Checker, ToegoError
from toego.proofreading.explanations import DECODER_RULES

DRAFT = "어제는 비가 올것 같아서 우산을 챙겼읍니다.\r\n\r\n오늘은날씨가 좋네요. 몇일 뒤에 또 만나요."


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        *((rule.wrong, rule.right) for rule in DECODER_RULES),
        ("거기 있자나요.", "거기 있잖아요."),
        ("이걸 어케 풀어?", "이걸 어떻게 풀어?"),
        ("파일을 저장합ㅂ니다.", "파일을 저장합니다."),
        ("값을 반환합니니다.", "값을 반환합니다."),
        ("함수를 호출할 수 있니습다.", "함수를 호출할 수 있습니다."),
        ("어제 책을 읽엇습니다.", "어제 책을 읽었습니다."),
        ("방이 비엇다.", "방이 비었다."),
        ("오늘저녁에같이밥먹을래", "오늘 저녁에 같이 밥 먹을래"),
        ("나어제영화봣어", "나 어제 영화 봤어"),
        ("첫째 줄이다.\n둘째 줄도 고칠수 있다.", "첫째 줄이다.\n둘째 줄도 고칠 수 있다."),
        ("\ufeff문서를 열수 있다.", "\ufeff문서를 열 수 있다."),
    ],
)
def test_errors_are_corrected_once_and_for_all(wrong, right):
    assert toego.correct(wrong) == right
    assert toego.check(right) == []


@pytest.mark.parametrize(
    "text",
    [
        "",
        "\n\n",
        "“어머나, 벌써 왔네….”",
        "길을 알려주는 사람과 알려 주는 사람",
        "벌써 읽으신듯하다.",
        "낭만주의 화가의 그림",
        "이 영화는 보지 마세요ㅎ",
        "너무 오래 기다렸어ㅜ",
        "값이 정말 비싸네요ㄷㄷ",
        "음료 2 무료",
        "5 분 뒤에 3개 주세요.",
        "오늘도 야근👩\u200d💻 힘들다 ㅋㅋㅋ ㅠㅠ",
        "문의는 help2024@example.com으로 하세요.",
        "https://example.com/wiki/할수있다 문서를 보세요.",
        "들여쓰기는 Ctrl + [ 키로 줄인다.",
        "여기서 나눌\u200b 수 있다.",
        "투수 류현진이 토론토에서 뛰었다.",
    ],
)
def test_correct_text_is_left_alone(text):
    assert toego.check(text) == []


def test_findings_point_at_their_text():
    findings = toego.check(DRAFT)
    assert [f.suggestions[0] for f in findings] == ["올 것", "챙겼습니다", "오늘은 날씨가", "며칠"]
    assert all(DRAFT[f.start : f.end] == f.original and f.message and 0 < f.confidence <= 1 for f in findings)
    assert toego.check("🎉🎉 나도 갈수 있다.")[0].start == 6


def test_decomposed_text_gives_the_same_findings_at_its_own_offsets():
    text = normalize("NFD", DRAFT)
    found = [(normalize("NFC", text[f.start : f.end]), f.rule, f.suggestions) for f in toego.check(text)]
    assert found == [(f.original, f.rule, f.suggestions) for f in toego.check(DRAFT)]


def test_a_long_line_is_checked_to_its_end():
    [finding] = toego.check("하늘이 맑다. " * 500 + "비가 올것 같다.")
    assert finding.suggestions[0] == "올 것"


@pytest.mark.parametrize(
    ("text", "reset", "spaced"),
    [
        ("지금 먹는게 좋을겁니다.", False, "지금 먹는 게 좋을 겁니다."),
        ("아버지께서는아침마다신문을읽으신다.", False, "아버지께서는 아침마다 신문을 읽으신다."),
        ("아 버지께 서는아 침마다 신 문을읽 으신다.", True, "아버지께서는 아침마다 신문을 읽으신다."),
        ("몇일 뒤에 갈수 있다.\r\n\n", False, "몇일 뒤에 갈 수 있다.\r\n\n"),
    ],
)
def test_space(text, reset, spaced):
    assert toego.space(text, reset) == spaced


def test_user_words_are_never_corrected():
    checker = Checker(["누리결재", "중요힌", "할수있다연구소"])
    assert checker.check("누리결재에서는 누리결재를 뺀다. 그것은 아주 중요힌 일이다.") == []
    assert "할수있다연구소" in checker.space("우리는할수있다연구소에서일한다")


def test_rules_and_kinds_are_switched_off():
    assert Checker(disable=["spacing"]).correct("몇일 뒤에 갈수 있다.") == "며칠 뒤에 갈수 있다."
    assert Checker(disable=["spacing", "spelling"], enable=["bound-noun-su"]).correct("갈수 있다.") == "갈 수 있다."


def test_bad_options_name_the_right_ones():
    with pytest.raises(ToegoError, match="did you mean 'missing-space'"):
        Checker(disable=["mising-space"])
    with pytest.raises(ToegoError, match="default and chat"):
        Checker(profile="talk")


def test_results_do_not_depend_on_earlier_calls_threads_or_processes():
    checker = Checker(["누리결재"])
    expected = checker.check(DRAFT)
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(checker.check, [text for n in range(100) for text in (f"{n}번째 글이엇다", DRAFT)]))
    assert found[1::2] == [expected] * 100
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert pool.submit(pickle.loads(pickle.dumps(checker)).check, DRAFT).result() == expected
