"""Requests to the table."""

from concurrent.futures import ThreadPoolExecutor

import httpx

import pommel
from tests.support.serving import served
from tests.support.shell import json_of, text_of

KATANA = {"game": "celesia", "weapon": "katana"}


def test_a_stale_request_changes_nothing(client):
    seen = client.post("/api/table/new", json={"game": "celesia"}).json()["seen"]
    assert client.post("/api/table/look", json={"seen": seen}).json() == {"seen": seen}
    text_of("table add orc --hp 9")
    assert client.post("/api/table/undo", json={"seen": seen}).status_code == 409
    assert client.post("/api/table/show", json={}).json() == json_of("table show")
    text_of("table new other.pommel --game celesia")
    assert client.post("/api/table/add", json={"seen": seen, "name": "elf"}).status_code == 409


def test_a_refused_request_has_changed_nothing(client):
    text_of("table new t.pommel --game celesia")
    text_of("table add orc --hp 9")
    assert client.post("/api/table/damage", json={"name": "orc", "amount": 5, "format": "csv"}).status_code == 400
    assert client.post("/api/table/damage", json={"name": "orc", "options": {"amount": 1}}).json()["damage"] == 1
    assert json_of("table show")["characters"][0]["hp"] == 8
    assert client.post("/api/nope", json={}).json()["error"]["kind"] == "bad-input"


def test_eight_clients_at_once_lose_no_action():
    table = pommel.Table.create("t.pommel", "celesia")
    table.add("dummy", hp=1_000)

    def play(_):
        requests = [("table/damage", {"name": "dummy", "amount": 1}), ("table/look", {}), ("odds", KATANA)] * 15
        with httpx.Client(base_url=url, trust_env=False, timeout=60) as client:
            return {client.post(f"api/{path}", json=body).status_code for path, body in requests}

    with served("--table", "t.pommel") as url, ThreadPoolExecutor(8) as pool:
        assert url.startswith("http://127.0.0.1:")
        assert list(pool.map(play, range(8))) == [{200}] * 8
    assert table.show().characters[0].hp == 1_000 - 8 * 15
