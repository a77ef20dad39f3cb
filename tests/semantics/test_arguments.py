import pytest
from hypothesis import given
from hypothesis import strategies as st

from toego.morphology.token import Token
from toego.semantics.arguments import find_arguments


@pytest.mark.parametrize(
    ("text", "stem", "expected"),
    [
        ("영희가 사과를 먹는다.", "먹", "subject:영희 object:사과"),
        ("교사가 학생에게 수학을 가르친다.", "가르치", "subject:교사 adverbial:학생 object:수학"),
        ("수학을 아주 열심히 가르친다.", "가르치", "object:수학"),
        ("머리를 길게 늘였다.", "늘이", "object:머리"),
        ("한글을 아이들을 위해 가르쳤다.", "가르치", "object:한글"),
        ("사과를 큰 상자에 넣었다.", "넣", "object:사과 adverbial:상자"),
        ("나는 밥 먹었어.", "먹", "subject:나 object:밥"),
        ("동생이 사과도 먹었다.", "먹", "subject:동생 object:사과"),
        ("나는 수학만 가르친다.", "가르치", "subject:나 object:수학"),
        ("수학은 형이 가르친다.", "가르치", "object:수학 subject:형"),
        ("수학과 영어를 가르친다.", "가르치", "object:수학 object:영어"),
        ("형이 가르친 학생이 왔다.", "가르치", "subject:형 object:학생"),
        ("수학을 가르친 교사가 왔다.", "가르치", "object:수학 subject:교사"),
        ("수학을 가르친 뒤에 쉬었다.", "가르치", "object:수학"),
        ("친구의 책을 읽었다.", "읽", "object:책"),
        ("밥을 먹고 잤다.", "자", ""),
        ("그가 말한 것을 적었다.", "적", ""),
        ("사과와 배 등을 샀다.", "사", ""),
        ("학생이 역사를 공부한다.", "하", "subject:학생 object:역사"),
    ],
)
def test_arguments(lexemes, text, stem, expected):
    tokens = lexemes(text)
    assert stem in [token.form for token in tokens]
    found = [f"{role}:{tokens[noun].form}" for at, noun, role in find_arguments(tokens) if tokens[at].form == stem]
    assert " ".join(found) == expected


TAGS = [
    "NNG",
    "NNB",
    "NP",
    "XSN",
    "JKS",
    "JKO",
    "JKB",
    "JKG",
    "JX",
    "JC",
    "VV",
    "VA",
    "XSV",
    "XSA",
    "VX",
    "EC",
    "ETM",
    "SP",
]


@given(st.lists(st.tuples(st.sampled_from(["먹", "대하", "게", "는", "사과"]), st.sampled_from(TAGS)), max_size=12))
def test_any_sequence_of_morphemes_gives_nouns_of_predicates(pairs):
    tokens = [Token(form, tag, at, at + 1) for at, (form, tag) in enumerate(pairs)]
    for predicate, noun, _ in find_arguments(tokens):
        assert tokens[predicate].tag in ("VV", "VA", "XSV", "XSA")
        assert noun >= 0 and tokens[noun].tag in ("NNG", "NP")
