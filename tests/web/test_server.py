"""The page's files, errors and limits."""

import mimetypes
from pathlib import Path

import pytest
from starlette.testclient import TestClient

from pommel.web import server
from pommel.web.server import MAX_BODY_BYTES
from tests.support.shell import text_of

KATANA = {"game": "celesia", "weapon": "katana"}


def test_errors_carry_their_field_rule_or_question(client):
    def error(status, **more):
        response = client.post("/api/attack", json=KATANA | more)
        assert response.status_code == status
        return response.json()["error"]

    assert error(400, options={"bab": 99})["field"] == "bab"
    assert error(422, options={"distance": 50})["rule"] == "reach"
    assert error(422, dice=[15])["question"] == {
        "kind": "dice",
        "text": "Roll 2d4 for damage",
        "count": 2,
        "sides": 4,
        "rolled": [15],
    }
    assert "wepon" in error(400, wepon="x")["message"]


@pytest.mark.parametrize(
    ("path", "body"),
    [
        *(
            ("attack", KATANA | {"options": {key: "secret.toml"}})
            for key in ("catalog", "Profile", "attacker", "versus", "state")
        ),
        *(("attack", KATANA | {key: "secret.toml"}) for key in ("catalog", "attacker", "versus", "state", "files")),
        ("balance", {"game": "celesia", "files": ["secret.toml"]}),
        ("table/add", {"name": "x", "file": "secret.toml"}),
        ("table/add", {"name": "x", "options": {"file": "secret.toml"}}),
        ("table/show", {"table": "t.pommel"}),
    ],
)
def test_no_request_can_name_a_file(client, path, body):
    Path("secret.toml").write_text('name = "Secret"')
    text_of("table new t.pommel --game celesia")
    response = client.post(f"/api/{path}", json=body)
    assert (response.status_code, "Secret" in response.text) == (400, False)


def test_only_the_pages_own_files_are_served(client):
    assert "default-src 'self'" in client.get("/").headers["content-security-policy"]
    assert [client.get(path).status_code for path in ("/app.js", "/%2e%2e/server.py")] == [200, 404]


def test_uploads_and_work_are_bounded(client, monkeypatch):
    assert client.post("/api/read", json={"files": [{"text": "x" * MAX_BODY_BYTES}]}).status_code == 413
    assert client.post("/api/roll", json={"expression": "1000d1000", "odds": True}).status_code == 413
    monkeypatch.setattr("pommel.web.queries.PATIENCE_S", -1)
    assert client.post("/api/compare", json={"game": "celesia"}).status_code == 413


def test_the_page_has_its_own_media_types(monkeypatch):
    folder = Path(server.__file__).with_name("static")
    right = {".js": "text/javascript", ".css": "text/css", ".html": "text/html", ".svg": "image/svg+xml"}
    mimetypes.init()
    for ending in right:
        monkeypatch.setitem(mimetypes.types_map, ending, "text/plain")
    client = TestClient(server.application(), "http://127.0.0.1")
    for file in folder.rglob("*.*"):
        assert client.get(file.relative_to(folder).as_posix()).headers["content-type"].startswith(right[file.suffix])
    assert client.get("/").headers["content-type"].startswith("text/html")
