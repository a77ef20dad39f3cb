"""The word lists on sentences, and the user's terms."""

import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from toego.errors import ToegoError
from toego.morphology.analyzer import Analyzer
from toego.proofreading.checker import Checker
from toego.proofreading.words.entries import load_entries
from toego.proofreading.words.inflection import beginnings, paradigm
from toego.proofreading.words.wordlist import WordList, describe_rules

ANALYZER = Analyzer()
DEFAULT_RULES = [rule.name for rule in describe_rules() if rule.default]
DEFAULT = WordList(DEFAULT_RULES)


def propose(text, words=DEFAULT):
    return words.propose(text, ANALYZER.lexemes(text))


def mend(text, words=DEFAULT):
    for proposal in reversed(propose(text, words)):
        text = text[: proposal.start] + proposal.suggestions[0] + text[proposal.end :]
    return text


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        # The particle follows the new last syllable.
        ("케익을 샀다", "케이크를 샀다"),
        ("케익으로는 부족하다", "케이크로는 부족하다"),
        ("도너츠와 우유", "도넛과 우유"),
        ("간식은 도너츠다", "간식은 도넛이다"),
        ("이건 카페트예요", "이건 카펫이에요"),
        ("싱가폴은 덥다", "싱가포르는 덥다"),
        # Predicates, in any inflection
        ("문을 잠궈 주세요", "문을 잠가 주세요"),
        ("김치를 담굽니다", "김치를 담급니다"),
        ("시험을 치루었다", "시험을 치렀다"),
        ("가슴이 설레였다", "가슴이 설렜다"),
        ("흡연을 삼가해 주십시오", "흡연을 삼가 주십시오"),
        ("보기에 안스러워서", "보기에 안쓰러워서"),
        ("길다란 막대", "기다란 막대"),
        ("너무 졸리워요", "너무 졸려요"),
        ("불을 키고 잤다", "불을 켜고 잤다"),
        # Compounds and run-together text
        ("문자메세지를 보냈다", "문자메시지를 보냈다"),
        ("몇일동안쉬었다", "며칠동안쉬었다"),
        ("컨텐츠산업", "콘텐츠산업"),
        # The past tense without Shift keeps its stem as typed.
        ("방이 비엇다.", "방이 비었다."),
        ("어제 책을 읽엇습니다.", "어제 책을 읽었습니다."),
        ("할 수 잇습니다", "할 수 있습니다"),
        ("벌써 됬다", "벌써 됐다"),
        # Chat
        ("나도 조아 ㅋㅋㅋ ^^", "나도 좋아 ㅋㅋㅋ ^^"),
        ("넘 재밌자나ㅠㅠ", "너무 재밌잖아ㅠㅠ"),
        ("밥 먹구 갈께여", "밥 먹고 갈게요"),
        ("나 왔당, 내일 봐용", "나 왔다, 내일 봐요"),
        ("어제머햇어", "어제 뭐 했어"),
        ("진짜귀차나", "진짜귀찮아"),
    ],
)
def test_corrects(wrong, right):
    assert mend(wrong) == right


@pytest.mark.parametrize(
    "text",
    [
        "맨날 짜장면만 먹는 손주가 이쁘다.",
        "모자를 쓰고 깍지를 꼈다.",
        "무국적 메달리스트가 불길이 타올라 놀랐다.",
        "마이크로바이옴 스크리닝 검사를 받았다.",
        "두 도시를 잇는 다리가 전통을 잇습니다.",
        "햇고구마와 버섯을 샀다.",
        "낙동강 하구에 친구가 산다.",
        "그 일은 계획의 일부로 진행되었다.",
        "이 자리를 빌려 감사드리고 소원을 빌었다.",
        "색이 바래서 역까지 바래다주었다.",
        "2020년도 예산과 3년간의 실적",
        "가치 있는 일을 하느니 마느니 다투었다.",
        "열쇠고리 이뿐만 아니라 충분히 많다.",
        "주민을 대피시키고 해수욕장이 문을 닫았다.",
        "후베이성에서 온 압둘라와 애비(Abbie)를 만났다.",
        "선생님께 여쭈워 보고 받아써 두었다.",
        "음료 한 잔당 쿠폰을 하나 준다.",
        "https://example.com/메세지 를 여세요",
    ],
)
def test_leaves_correct_text(text):
    assert propose(text) == []


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("방이 비엇다.", "방이 비었다."),
        ("어제 책을 읽엇습니다.", "어제 책을 읽었습니다."),
        ("오늘머해? 밥마니먹어 ㅋㅋ", "오늘 뭐 해? 밥 많이 먹어 ㅋㅋ"),
        ("그거어케알았어?", "그거 어떻게 알았어?"),
        ("너무조아 ^^", "너무 좋아 ^^"),
    ],
)
def test_the_whole_checker_corrects(wrong, right):
    assert Checker().correct(wrong) == right


def test_the_users_own_word_is_no_error():
    assert Checker(words=["쥬스"]).check("쥬스를 샀다.") == []


def test_only_certain_findings_are_safe():
    assert [p.safe for p in propose("메세지가 왔다")] == [True]
    assert [p.safe for p in propose("덩쿨이 자란다")] == [False]  # two right spellings
    assert [p.safe for p in propose("주식회사 한국컨텐츠")] == [False]  # perhaps a name


def test_a_finding_names_the_right_word():
    (proposal,) = propose("문을 잠궜다")
    assert "‘잠그다’로" in proposal.message


def test_only_enabled_rules_run():
    assert mend("디렉토리의 갯수") == "디렉토리의 개수"
    assert mend("디렉토리의 갯수", WordList(["customary-loanword"])) == "디렉터리의 갯수"
    assert propose("갯수", WordList([])) == []


def test_the_chat_profile_normalises_harder():
    text = "남친이랑 낼 만나 ㅋㅋ"
    assert mend(text) == text
    assert mend(text, WordList(DEFAULT_RULES, chat=True)) == "남자 친구랑 내일 만나 ㅋㅋ"


@pytest.mark.parametrize(
    ("terms", "wrong", "right"),
    [
        ({"유저": "사용자", "고객": "회원"}, "유저가 고객과 고객들을", "사용자가 회원과 회원들을"),
        ({"유저": "회원"}, "유저는 유저로서 유저다", "회원은 회원으로서 회원이다"),
        ({"이용하다": "쓰다"}, "이용해서 이용합니다. 이용했다", "써서 씁니다. 썼다"),
        ({"고르다": "선택하다"}, "하나를 골라 주세요", "하나를 선택해 주세요"),
        ({"사다": "구매하다"}, "산에서 빵을 샀다", "산에서 빵을 구매했다"),
        ({"아젠다": "의제"}, "아젠다를 정한다", "의제를 정한다"),
        ({"github": "GitHub"}, "github에서 githubber를", "GitHub에서 githubber를"),
        ({"C++": "시플러스플러스"}, "C++로", "시플러스플러스로"),
        ({"서버": "웹 서버"}, "서버와 웹 서버", "웹 서버와 웹 서버"),
        ({"폰": "휴대 전화"}, "폰을 이어폰과 폰트", "휴대 전화를 이어폰과 폰트"),
        ({"콘텐츠": "컨텐츠"}, "콘텐츠와 컨텐츠", "컨텐츠와 컨텐츠"),
    ],
)
def test_terms(terms, wrong, right):
    words = WordList(DEFAULT_RULES, terms=terms)
    assert mend(wrong, words) == right
    assert propose(right, words) == []


def test_an_empty_term_is_refused():
    with pytest.raises(ToegoError, match="empty"):
        WordList(DEFAULT_RULES, terms={" ": "말"})


def test_pickles_with_its_settings():
    words = pickle.loads(pickle.dumps(WordList(DEFAULT_RULES, terms={"유저": "회원"}, chat=True)))
    assert mend("유저의 남친", words) == "회원의 남자 친구"


PIECES = st.sampled_from([entry.wrong for entry in load_entries()]) | st.text("은는을가다고요 .~a1ㅋ😀", max_size=3)


@given(st.lists(PIECES, max_size=8).map("".join))
def test_proposals_are_ordered_and_change_something(text):
    last_end = 0
    for proposal in propose(text):
        assert last_end <= proposal.start < proposal.end <= len(text)
        assert text[proposal.start : proposal.end] not in proposal.suggestions
        last_end = proposal.end


@given(st.text(st.characters(min_codepoint=0xAC00, max_codepoint=0xD7A3), min_size=2, max_size=3))
def test_the_index_reaches_the_forms_of_a_regular_stem(stem):
    if stem[-1] != "르":
        assert all(form.startswith(tuple(beginnings(stem))) for form in paradigm(stem, "가"))
