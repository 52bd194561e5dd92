"""A refusal reaches a client that is still sending."""

from pommel.web import server
from tests.support.serving import JSON, connection, running


def test_a_large_body_gets_its_refusal_on_a_connection_that_closes():
    body = b" " * (server.MAX_BODY_BYTES * 2)
    with running("--lan") as (_, url):
        sound = JSON | {"Connection": "close", "Authorization": f"Bearer {url.partition('=')[2]}"}
        for status, path, headers, sent in [
            (413, "/api/read", {}, body),
            (413, "/api/read", {}, iter([body])),
            (401, "/api/read", {"Authorization": ""}, body),
            (403, "/api/read", {"Sec-Fetch-Site": "cross-site"}, body),
            (404, "/api/nope", {}, body),
            (405, "/app.js", {}, body),
            (415, "/api/read", {"Content-Type": "text/plain"}, body),
            (413, "/api/read", {"Content-Length": str(len(body)), "Expect": "100-continue"}, None),
        ]:
            with connection(url) as client:
                client.request("POST", path, sent, sound | headers)
                response = client.getresponse()
                assert (response.status, bool(response.read())) == (status, True)
