"""Who may talk to the server."""

import pytest
from starlette.testclient import TestClient

from pommel import games
from pommel.web import server
from pommel.web.server import application


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"host": "localhost:8420", "origin": "http://localhost:8420"}, 200),
        ({"host": "evil.example"}, 403),
        ({"host": "127.0.0.1.evil.example"}, 403),
        ({"origin": "http://evil.example"}, 403),
        ({"origin": "http://127.0.0.1:9"}, 403),
        ({"origin": "null"}, 403),
        ({"sec-fetch-site": "cross-site"}, 403),
        ({"content-type": "text/plain"}, 415),
    ],
)
def test_foreign_hosts_and_cross_site_writes_are_refused(client, headers, status):
    assert client.post("/api/table/new", json={"game": "celesia"}, headers=headers).status_code == status


def test_with_a_token_nothing_is_served_without_it():
    client = TestClient(application(token="sesame"), "http://127.0.0.1")
    assert [client.get(path).status_code for path in ("/", "/app.js", "/?token=wrong")] == [401] * 3
    assert client.post("/api/games", json={}).status_code == 401
    assert list(client.post("/api/games", json={}, headers={"authorization": "Bearer sesame"}).json()) == games.names()
    assert (client.get("/?token=sesame").status_code, client.post("/api/games", json={}).status_code) == (200, 200)


def test_two_servers_on_one_machine_keep_their_own_cookies():
    first, second = (TestClient(server.application(token=f"t{port}"), f"http://127.0.0.1:{port}") for port in (1, 2))
    first.get("/?token=t1")
    second.cookies = first.cookies
    second.get("/?token=t2")
    first.cookies = second.cookies
    assert [each.get("/app.js").status_code for each in (first, second)] == [200, 200]
