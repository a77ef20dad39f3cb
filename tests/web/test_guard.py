import logging

import pytest

from toego.apps.web import guard
from toego.apps.web.server import create_app, open_socket
from toego.errors import ToegoError
from toego.proofreading.checker import Checker
from toego.proofreading.settings import Settings

EDITOR = "app://obsidian.md"
BODY = {"text": "나도 할수 있다."}


def test_other_origins_are_kept_out_by_default(client):
    assert client.post("/api/check", json=BODY, headers={"Origin": str(client.base_url).rstrip("/")}).status_code == 200
    for origin in (EDITOR, "null", "http://127.0.0.1:1"):
        response = client.post("/v2/check", data=BODY | {"language": "ko"}, headers={"Origin": origin})
        assert response.status_code == 403
        assert "--allow-origin" in response.text
        assert "access-control-allow-origin" not in response.headers


def test_an_allowed_origin_may_check_and_read_errors_but_not_add_words(own_server):
    with own_server(allow_origins=[EDITOR + "/"]) as client:
        client.headers["Origin"] = EDITOR
        responses = [
            client.options("/api/check", headers={"Access-Control-Request-Method": "POST"}),
            client.post("/api/check", json=BODY),
            client.post("/v2/check"),
            client.post("/api/words", json={"word": "퇴고"}),
        ]
        assert client.post("/api/check", json=BODY, headers={"Origin": "app://other"}).status_code == 403
    assert [response.status_code for response in responses] == [200, 200, 400, 403]
    assert {response.headers["access-control-allow-origin"] for response in responses} == {EDITOR}


@pytest.mark.parametrize(("host", "status"), [("localhost:8081", 200), ("[::1]:8081", 200), ("other.test:8081", 403)])
def test_a_loopback_server_answers_only_to_loopback_names(client, host, status):
    assert client.get("/", headers={"Host": host}).status_code == status


def test_a_large_body_is_refused_with_or_without_a_stated_length(client, monkeypatch):
    monkeypatch.setattr(guard, "MAX_TEXT_BYTES", 100)
    for path in ("/api/check", "/v2/check"):
        for content in (b" " * 101, iter([b" " * 60] * 2)):
            response = client.post(path, content=content, headers={"Content-Type": "application/json"})
            assert response.status_code == 413
            assert "limit" in response.text


def test_no_text_is_logged_even_when_checking_fails(client, monkeypatch, caplog, capfd):
    def fail(self, text):
        raise KeyError(text)

    text = "secret"
    assert client.get("/v2/check", params={"language": "ko", "text": text}).status_code == 200
    monkeypatch.setattr(Checker, "check", fail)
    with caplog.at_level(logging.WARNING):
        response = client.get("/v2/check", params={"language": "ko", "text": text})
    assert response.status_code == 500
    assert "KeyError" in caplog.text
    assert text not in caplog.text + "".join(capfd.readouterr())
    assert response.headers["cache-control"] == "no-store"


def test_a_busy_port_is_explained(client):
    with pytest.raises(ToegoError, match="--port"):
        open_socket("127.0.0.1", client.base_url.port)


def test_an_origin_without_a_scheme_is_explained():
    with pytest.raises(ToegoError, match="not an origin"):
        create_app(Settings(), ["localhost:3000"])
