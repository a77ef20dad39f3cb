import io
import json
import multiprocessing
import zipfile

import docx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import toego
from toego.apps.web.service import MAX_CHARACTERS

TEXT = "😀 나도 할수 있다.\n아이들에게 수학을 가리킨다."
JSON = {"Content-Type": "application/json"}


def post(client, path, **body):
    response = client.post(f"/api/{path}", json=body)
    assert response.status_code == 200, response.text
    return response.json()


def test_check_gives_the_findings_of_the_library(client):
    findings = post(client, "check", text=TEXT)["findings"]
    assert [f["original"] for f in findings] == ["할수", "가리킨다"]
    assert [toego.Finding(*(f[key] for key in toego.Finding._fields)) for f in findings] == toego.check(TEXT)


def test_the_schema_describes_errors_as_they_are_sent(client):
    schema = client.get("/openapi.json").json()
    assert set(schema["paths"]["/api/check"]["post"]["responses"]) == {"200", "4XX"}
    assert schema["components"]["schemas"]["Refusal"]["required"] == list(client.post("/api/check").json())


def test_a_body_that_is_not_sent_as_json_is_told_so(client):
    assert "application/json" in client.post("/api/check", data={"text": TEXT}).json()["detail"]


def test_correct_and_space(client):
    assert post(client, "correct", text=TEXT)["text"] == toego.correct(TEXT)
    assert post(client, "space", text="나도할수있다", reset=True)["text"] == "나도 할 수 있다"


def test_a_format_protects_markup(client):
    assert post(client, "correct", text="`할수` 나도 할수 있다.", format="md")["text"] == "`할수` 나도 할 수 있다."


def test_rules_are_switched_for_one_request_only(client):
    assert [f["kind"] for f in post(client, "check", text=TEXT, disable=["spacing"])["findings"]] == ["word"]
    assert len(post(client, "check", text=TEXT)["findings"]) == 2


def test_sentences_morphemes_and_arguments(client):
    assert [s["text"] for s in post(client, "sentences", text=TEXT)["sentences"]] == TEXT.split("\n")
    assert [tuple(t.values()) for t in post(client, "analyze", text=TEXT)["tokens"]] == [
        *map(tuple, toego.analyze(TEXT))
    ]
    parse = post(client, "parse", text="동생이 밥을 먹는다.")
    assert {a["role"]: parse["tokens"][a["noun"]]["form"] for a in parse["arguments"]} == {
        "subject": "동생",
        "object": "밥",
    }


def test_a_wrong_word_rule_has_a_tree_cut(client):
    name = post(client, "check", text=TEXT)["findings"][1]["rule"]
    assert {rule["name"]: rule["has_cut"] for rule in client.get("/api/rules").json()}[name]
    assert client.get("/api/cut", params={"rule": name}).text.startswith("<svg")
    assert client.get("/api/cut", params={"rule": "없는 규칙"}).status_code == 404


def test_workers_answer_alike_learn_words_and_are_replaced(client, own_server):
    body, others = {"text": "짧은 메세지를 보낼수 있다."}, set(multiprocessing.active_children())
    with own_server(jobs=2) as served:
        for path in "/api/check", "/api/correct":
            assert served.post(path, json=body).json() == client.post(path, json=body).json()
        assert served.post("/v2/check", data={"language": "en", **body}).status_code == 400
        served.post("/api/words", json={"word": "메세지"})
        (set(multiprocessing.active_children()) - others).pop().kill()
        assert 503 in (served.post("/api/check", json=body).status_code for _ in range(1000))
        assert served.post("/api/correct", json=body).json() == {"text": "짧은 메세지를 보낼 수 있다."}
    assert set(multiprocessing.active_children()) <= others


def test_an_added_word_is_stored_and_no_longer_flagged(own_server, tmp_path):
    with own_server() as client:
        [finding] = post(client, "check", text="짧은 메세지를 보냈다.")["findings"]
        assert client.post("/api/words", json={"word": finding["word"]}).status_code == 204
        assert post(client, "check", text="짧은 메세지를 보냈다.")["findings"] == []
        assert client.post("/api/words", json={"word": "#"}).status_code == 400
    assert (tmp_path / "toego-words.txt").read_text("utf-8") == "메세지\n"


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b"{", 422, "JSON"),
        (b"{}", 422, "text"),
        (b'{"text": 1}', 422, "string"),
        (b'{"text": "\\ud800"}', 422, "unicode"),
        (b'{"text": "a", "format": "pdf"}', 422, "'md'"),
        (b'{"text": "a", "disabel": []}', 422, "disabel"),
        (b'{"text": "a", "disable": ["spacin"]}', 400, "spacing"),
        ('{"text": "할수"}'.encode("cp949"), 400, "body"),
        pytest.param(json.dumps({"text": "a" * (MAX_CHARACTERS + 1)}).encode(), 413, "1,000,000", id="long"),
    ],
)
def test_a_bad_request_is_told_its_cause(client, body, status, cause):
    response = client.post("/api/check", content=body, headers=JSON)
    assert response.status_code == status
    assert cause in response.json()["detail"]


@settings(max_examples=30)
@given(
    st.lists(st.sampled_from(["할수", "있다", " ", "\n", "\r\n", "😀", "\0", "<b>"]) | st.text(max_size=3)).map("".join)
)
def test_findings_index_any_text(client, text):
    assert all(text[f["start"] : f["end"]] == f["original"] for f in post(client, "check", text=text)["findings"])


def send(client, action, name, data, **options):
    return client.post(f"/api/documents/{action}", params={"name": name, **options}, content=data)


def test_a_document_comes_back_in_its_own_encoding_with_the_chosen_fixes(client):
    def fix(**options):
        return send(client, "fix", "글.txt", data, **options).content.decode("cp949")

    data = "나도 할수 있다.\r\n아이들에게 수학을 가리킨다.\r\n".encode("cp949")
    findings = send(client, "check", "글.txt", data).json()["findings"]
    assert [(f["line"], f["before"], f["after"]) for f in findings] == [
        (1, "나도 ", " 있다."),
        (2, "아이들에게 수학을 ", "."),
    ]
    assert fix() == "나도 할 수 있다.\r\n아이들에게 수학을 가리킨다.\r\n"
    assert fix(unsafe=True) == "나도 할 수 있다.\r\n아이들에게 수학을 가르친다.\r\n"
    assert fix(pick="01") == "나도 할수 있다.\r\n아이들에게 수학을 가르친다.\r\n"
    assert [send(client, "fix", "글.txt", data, pick=pick).status_code for pick in ("1", "91", "ab")] == [400, 400, 422]


def test_a_docx_can_take_tracked_changes(client):
    document, file = docx.Document(), io.BytesIO()
    document.add_paragraph("나도 할수 있다.")
    document.save(file)
    fixed = send(client, "fix", 'a"\r\n.docx', file.getvalue())
    assert docx.Document(io.BytesIO(fixed.content)).paragraphs[0].text == "나도 할 수 있다."
    assert fixed.headers["content-disposition"] == "attachment; filename*=UTF-8''a%22%0D%0A.fixed.docx"
    tracked = send(client, "fix", "a.docx", file.getvalue(), markup="track")
    assert b"<w:ins " in zipfile.ZipFile(io.BytesIO(tracked.content)).read("word/document.xml")


@pytest.mark.parametrize("name", ["broken.docx", "broken.hwpx", "broken.hwp", "scan.pdf"])
def test_an_unreadable_document_is_named(client, name):
    response = send(client, "fix", name, b"not a document")
    assert response.status_code == 400
    assert response.json()["detail"].startswith(name)
