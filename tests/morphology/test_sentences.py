from itertools import pairwise
from unicodedata import normalize

import pytest
from hypothesis import given
from hypothesis import strategies as st

from toego import split_sentences
from toego.morphology.enclosures import find_enclosures

# A bar marks each boundary.
CASES = {
    "marks": "비가 온다.| 우산 있어요?| 정말 다행이다!!| 그럼 가자.",
    "no space after a stop": "밥을 먹었다.|그리고 잤다.",
    "fragment with a stop": "참 따뜻한 영화.|결말도 좋다.",
    "decimals and dates": "2024. 3. 1. 기준으로 3.5% 올랐다.| 내년에는 내린다.",
    "abbreviations": "Dr. Kim과 J. K. 롤링이 만났다.| 장소는 U.S. 대사관이다.",
    "addresses": "파일은 a.txt이고 주소는 https://example.org/a?b=1 입니다.| 확인해 주세요.",
    "dots as separators": "사과.배.감을 샀다.",
    "a quotation of its own": "문이 열렸다.| “누구세요? 들어오세요.”| 나는 고개를 들었다.",
    "a reported quotation": '그는 "늦었다. 어서 가자."라고 말했다.| "좋아!" 하고 나도 따라나섰다.',
    "a quotation inside a sentence": '그는 "어서 가자." 짧게 말하고 일어섰다.',
    "an embedded question": "이게 뭐지? 하고 한참 생각했다.",
    "brackets": "그 책(작년에 나왔다. 지금은 없다)을 찾는다.| 어디에 있을까?",
    "a source after the stop": "물가가 올랐다.(통계청 자료)| 임금은 그대로다.",
    "a sentence in brackets": "맛있었다.| (값은 비쌌다.)| 또 가고 싶다.",
    "a stray bracket": "Ctrl + [ 키로 줄인다.| 다시 누르면 더 줄어든다.",
    "an apostrophe": "I don't know라고 답했다.| It's OK라는 말도 했다.",
    "no stops": "오늘 날씨가 좋네요| 산책하러 갑니다| 같이 가실래요",
    "plain style without stops": "어제는 비가 왔다| 오늘은 날이 맑다| 내일은 모르겠음| 일단 우산은 챙김",
    "an ending before an auxiliary": "비가 오나 봐요| 집에 가야겠다 싶어서 나왔어요",
    "a bare verb with 다": "먹다 남은 빵을 버렸다",
    "다 that only looks final": "학교에 갔다 왔어요| 불이 켜졌다 꺼졌다 하네요",
    "지 that contrasts": "그것은 수단이지 목적이 아니다.",
    "a noun in ㅁ": "그는 주저함 없이 나섰다.| 좀 봐 줬음 좋겠다.",
    "speech reported by a demonstrative": "더 늦으면 안 된다 이런 생각을 했습니다| 그러자 길이 보였습니다",
    "a connective before a conjunction": "바쁘실 텐데 그래도 와 주세요.",
    "a question that is a fragment": "큰일이 납니까, 우리가?| 그럴 리 없습니다.| 착한? 가격에 샀어요.",
    "a comma after a quotation": "“모든 것은 흐른다”, “같은 강은 없다” 모두 그의 말이다.",
    "letters that stand for a word": "네가 좋으면 ㄱㅊ은데 나는 싫어",
    "a dot in a name": "새로 만든 Example.org의 첫 화면이다.",
    "a connective": "배가 고픈데 먹을 것이 없어서 그냥 잤어요",
    "emoticons": "진짜 맛있었어ㅋㅋㅋ| 또 가고 싶다 ㅠㅠ| 다들 가 보세요^^| 완전 추천 😀| 다음에 봐요",
    "an emoticon inside a clause": "내가 ㅋㅋ 거기를 갔어요",
    "trailing off": "가고는 싶지만... 시간이 없다...| 다음에 가야지",
    "no space after a polite ending": "잘 먹었습니다|다음에 또 올게요",
    "a reported sentence with no space": "감사합니다라고 썼다.",
    "a fragment that trails off": "한마디로 최악...|다시는 안 본다.| 정말 맛있었다는..| 또 가야지.",
    "a range": "매일 9시~ 6시에 엽니다",
    "a conjunction after a fragment": "오늘은 드디어 개강| 근데 사과 그리고 배를 샀어요",
    "a verb that quotes nothing": "정말 끝났을까?| 할 일이 아직 많다.",
    "lines": "여행 준비물|\n- 여권|\n- 충전기와|\n\n끝",
    "numbered items": "1. 물을 끓인다.| 2. 면을 넣는다.|\n가. 불을 끈다.",
    "wrapped lines": "어제 산 책을\r\n오늘 다 읽었고\r\n내일 돌려준다.",
}


@pytest.mark.parametrize("marked", CASES.values(), ids=CASES)
def test_boundaries(marked):
    assert [s.text for s in split_sentences(marked.replace("|", ""))] == [s.strip() for s in marked.split("|")]


@pytest.mark.parametrize("marked", CASES.values(), ids=CASES)
def test_decomposed_text_splits_alike(marked):
    text = marked.replace("|", "")
    decomposed = split_sentences(normalize("NFD", text))
    assert [normalize("NFC", s.text) for s in decomposed] == [s.text for s in split_sentences(text)]


pieces = st.sampled_from([*".?!…,\"'“”()[]<> \n\r-1ㅋ", "갔다", "좋아요", "책", "을", "Mr", "😀", "\u200b"])
texts = st.lists(pieces | st.text(max_size=2), max_size=30).map("".join)


@given(texts)
def test_sentences_are_ordered_slices_that_lose_only_spaces(text):
    sentences = split_sentences(text)
    assert all(s.text and s.text == s.text.strip() == text[s.start : s.end] for s in sentences)
    assert all(a.end <= b.start for a, b in pairwise(sentences))
    assert "".join("".join(s.text for s in sentences).split()) == "".join(text.split())


@given(texts)
def test_enclosures_are_ordered_and_apart(text):
    edges = [edge for enclosure in find_enclosures(text) for edge in enclosure]
    assert edges == sorted(edges)
