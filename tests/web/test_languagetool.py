import json

import language_tool_python
import pytest
from hypothesis import given
from hypothesis import strategies as st

from toego.apps.web.annotated import AnnotatedProse, Part

TEXT = "😀 나도 할수 있다. 아이들에게 수학을 가리킨다."


def check(client, **parameters):
    response = client.post("/v2/check", data={"language": "auto", **parameters})
    assert response.status_code == 200, response.text
    return response.json()


def cut(text, start, length):
    return text.encode("utf-16-le")[2 * start : 2 * (start + length)].decode("utf-16-le")


@pytest.mark.parametrize("language", ["ko", "ko-KR", "auto"])
def test_the_real_client_checks_and_corrects(client, language, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    # With a remote server, the client downloads and starts nothing.
    with language_tool_python.LanguageTool(language, remote_server=str(client.base_url)) as tool:
        assert [(m.matched_text.strip(), m.category) for m in tool.check(TEXT[2:])] == [
            ("할수", "SPACING"),
            ("가리킨다", "CONFUSED_WORDS"),
        ]
        assert tool.correct(TEXT) == "😀 나도 할 수 있다. 아이들에게 수학을 가르친다."
        tool.disabled_rules = {tool.check(TEXT)[1].rule_id, "WHITESPACE_RULE"}
        assert tool.correct(TEXT) == "😀 나도 할 수 있다. 아이들에게 수학을 가리킨다."


def test_offsets_count_utf16_units(client):
    answer = check(client, text=TEXT)
    match = answer["matches"][0]
    assert cut(TEXT, match["offset"], match["length"]) == cut(*match["context"].values()) == "할수"
    assert [cut(TEXT, start, end - start) for start, end in answer["sentenceRanges"]] == [
        match["sentence"],
        "아이들에게 수학을 가리킨다.",
    ]
    assert client.get("/v2/check", params={"language": "ko", "data": json.dumps({"text": TEXT})}).json() == answer


def test_markup_counts_in_offsets_and_survives_a_replacement(client):
    parts = [
        {"markup": "<p title='😀 할수 있다'>", "interpretAs": "\n\n"},
        {"text": "나도 할"},
        {"markup": "<b>"},
        {"text": "수 있다."},
    ]
    source = "".join(part.get("text") or part["markup"] for part in parts)
    [match] = check(client, data=json.dumps({"annotation": parts}))["matches"]
    assert cut(source, match["offset"], match["length"]) == "할<b>수"
    assert match["replacements"][0] == {"value": "할 <b>수"}


@given(st.lists(st.one_of(st.builds(Part, text=st.text()), st.builds(Part, markup=st.text()))))
def test_each_character_of_prose_is_found_at_its_offset(parts):
    prose = AnnotatedProse(parts)
    for offset, character in enumerate(prose.text):
        start, end = map(prose.to_utf16, prose.span(offset))
        assert cut(prose.source, start, end - start) == character


@pytest.mark.parametrize(
    ("parameters", "categories"),
    [
        ({"disabledCategories": "SPACING,UNKNOWN"}, ["CONFUSED_WORDS"]),
        ({"enabledCategories": "SPACING", "enabledOnly": "true"}, ["SPACING"]),
        ({"enabledRules": "UNKNOWN", "motherTongue": "en", "level": "picky"}, ["SPACING", "CONFUSED_WORDS"]),
        ({"mode": "textLevelOnly"}, []),
    ],
)
def test_rules_can_be_chosen(client, parameters, categories):
    assert [m["rule"]["category"]["id"] for m in check(client, text=TEXT, **parameters)["matches"]] == categories


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ("text=a", "language"),
        ("text=a&language=en-US", "ko-KR"),
        ("language=ko", "either"),
        ("language=ko&text=a&data={}", "either"),
        ("language=ko&data={", "JSON"),
        ("language=ko&data={}", "annotation"),
        ('language=ko&data={"annotation":[{"text":"a","markup":"b"}]}', "annotation.0"),
        ("language=ko&text=%C7%D2", "UTF-8"),
        ("language=ko&text=a&level=high", "picky"),
        ("language=ko&text=a&enabledOnly=true", "enabledRules"),
        ("language=ko&text=a&enabledOnly=true&enabledRules=A&disabledRules=B", "disabledRules"),
    ],
)
def test_a_bad_request_is_told_its_cause_in_plain_text(client, form, cause):
    response = client.post("/v2/check", content=form)
    assert response.status_code == 400
    assert response.text.startswith("Error: ")
    assert cause in response.text


def test_the_stated_length_is_the_limit(client):
    limit = int(client.get("/v2/maxtextlength").text)
    assert client.post("/v2/check", data={"language": "ko", "text": "a" * (limit + 1)}).status_code == 413
    assert check(client, text="")["matches"] == []
    assert client.get("/v2/unknown").status_code == 404
