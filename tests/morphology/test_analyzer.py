import pickle
from concurrent.futures import ThreadPoolExecutor
from unicodedata import normalize

import pytest

import toego
from toego import Analyzer, ToegoError


def tagged(text, analyzer=None):
    return " ".join(f"{form}/{tag}" for form, tag in (analyzer or Analyzer()).pos(text))


@pytest.mark.parametrize(
    ("text", "part"),
    [
        ("친구를 도왔다.", "친구/NNG 를/JKO 돕/VV 았/EP 다/EF ./SF"),
        ("아버지가방에들어가신다", "아버지/NNG 가/JKS 방/NNG 에/JKB"),
        ("길을 걸었다.", "걷/VV"),
        ("전화를 걸었다.", "걸/VV"),
        ("나는 학생이다.", "나/NP 는/JX 학생/NNG 이/VCP 다/EF"),
        ("값은 1,000.5원", "1,000.5/SN 원/NNB"),
        ("韓國의 GDP", "韓國/SH 의/JKG GDP/SL"),
        ("https://example.com/a?b=1에서", "https://example.com/a?b=1/W_URL 에서/JKB"),
        ("help2024@example.com으로", "help2024@example.com/W_EMAIL 으로/JKB"),
        ("야근👩\u200d💻 힘들다", "👩\u200d💻/W_EMOJI"),
        ("뷁슈르킨은 말했다.", "뷁슈르킨/NNP 은/JX"),
    ],
)
def test_analysis(text, part):
    assert part in tagged(text)


@pytest.mark.parametrize("text", ["", " ", "\n\n"])
def test_nothing_gives_nothing(text):
    assert toego.analyze(text) == toego.split_sentences(text) == []


def test_every_syllable_alone_is_covered_exactly():
    for code in range(0xAC00, 0xD7A4):
        tokens = toego.analyze(chr(code))
        assert max(token.end for token in tokens) == 1
        assert all(token.start == 0 for token in tokens)


def test_decomposed_text_has_the_same_morphemes_at_its_own_offsets():
    text = normalize("NFD", "책을 읽었다")
    assert tagged(text) == tagged("책을 읽었다")
    assert [normalize("NFC", text[t.start : t.end]) for t in toego.analyze(text)] == ["책", "을", "읽", "었", "다"]


def test_text_longer_than_a_window_is_analysed_whole():
    sentence = "오늘은 날씨가 좋다. "
    assert Analyzer().morphs(sentence * 1000) == Analyzer().morphs(sentence) * 1000
    assert toego.analyze("하나" * 50_000)[-1].end == 100_000


def test_top_analyses_differ_and_come_best_first():
    analyses = Analyzer().analyze_top("나는 배가 좋다", 5)
    assert analyses[0][0] == toego.analyze("나는 배가 좋다")
    assert len({tuple(tokens) for tokens, _ in analyses}) == 5
    assert [score for _, score in analyses] == sorted((score for _, score in analyses), reverse=True)


def test_batches_and_threads_give_what_single_calls_give():
    texts = [f"{n}번 버스를 타고 학교에 갔다." if n % 7 else "" for n in range(600)]
    analyzer, expected = Analyzer(), [toego.analyze(text) for text in texts]
    assert list(analyzer.analyze_many(texts)) == expected
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(analyzer.analyze, texts)) == expected


def test_a_subclass_of_str_is_text():
    class Cell(str):
        pass

    text = "비가 올것 같다."
    for function in (toego.analyze, toego.split_sentences, toego.check, toego.space, Analyzer().analyze_top):
        assert function(Cell(text)) == function(text)


def test_nouns():
    assert Analyzer().nouns("서울에서 친구를 만날 수 있다") == ["서울", "친구"]


def test_user_words_take_particles_inflect_and_survive_pickling():
    analyzer = pickle.loads(pickle.dumps(Analyzer(["누리결재", ("뽀짝거리", "VV")])))
    assert tagged("누리결재에서는 뽀짝거렸다.", analyzer).startswith("누리결재/NNP 에서/JKB 는/JX 뽀짝거리/VV 었/EP")


def test_a_user_word_with_a_space_does_not_match_across_an_emoji():
    analyzer = Analyzer(["푸른 언덕"])
    assert "푸른 언덕" in analyzer.morphs("푸른 언덕에 산다")
    assert "푸른 언덕" not in analyzer.morphs("푸른🌿언덕")


def test_a_user_word_does_not_end_inside_a_number():
    analyzer = Analyzer(["누리결재4", "5호기"])
    assert analyzer.morphs("누리결재4를") == ["누리결재4", "를"]
    assert "45" in analyzer.morphs("누리결재45호기")


def test_a_dictionary_file(tmp_path):
    path = tmp_path / "words.dict"
    path.write_text("# names\n\n누리결재\tNNG\t2.0\r\n", encoding="cp949")
    assert "누리결재/NNG" in tagged("누리결재를 쓴다", Analyzer(dictionaries=[path]))


@pytest.mark.parametrize("line", ["말\tXYZ", "말\tNNG\t많이", "말\tNNG\t1\t2", "abc\tVV", "가" * 30])
def test_a_bad_dictionary_line_is_named(tmp_path, line):
    path = tmp_path / "words.dict"
    path.write_text(f"누리\n{line}\n", encoding="utf-8")
    with pytest.raises(ToegoError, match=r"words\.dict:2: "):
        Analyzer(dictionaries=[path])
