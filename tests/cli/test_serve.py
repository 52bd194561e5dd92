"""The server as a process: its options and its stopping."""

import json
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

import pommel
from tests.support.serving import JSON, connection, running
from tests.support.shell import refusal_of


@pytest.mark.skipif(sys.platform == "win32", reason="a signal cannot be sent to one process")
def test_ctrl_c_stops_it_quietly_with_requests_still_running():
    table = pommel.Table.create("t.pommel", "celesia")
    table.add("orc", hp=9)
    with (
        closing(sqlite3.connect("t.pommel", isolation_level=None)) as holder,
        running("--table", "t.pommel", stderr=subprocess.PIPE) as (process, url),
        connection(url) as waiting,
        connection(url) as later,
    ):
        holder.execute("BEGIN IMMEDIATE")
        waiting.request("POST", "/api/table/damage", json.dumps({"name": "orc", "amount": 1}), JSON)
        later.request("POST", "/api/games", "{}", JSON)
        assert later.getresponse().status == 200
        process.send_signal(signal.SIGINT)
        later.sock.recv(1)
        process.send_signal(signal.SIGINT)
        assert (process.wait(20), process.stderr.read()) == (0, "")
    assert table.show().characters[0].hp == 9


def test_a_table_that_cannot_be_opened_is_refused_before_serving():
    pommel.Table.create("t.pommel", "celesia").add("orc", hp=9)
    with closing(sqlite3.connect("t.pommel")) as db, db:
        db.execute("UPDATE records SET value = x'00'")
    Path("notes.txt").write_text("not a table")
    for name in "missing.pommel", "notes.txt":
        assert name in refusal_of(f"serve --no-browser --table {name}")
    assert refusal_of("serve --no-browser --table t.pommel")
    assert "--table" in refusal_of("serve --no-browser --table ''")


def test_a_port_that_cannot_be_had_is_refused():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Cannot listen on port {port}" in refusal_of(f"serve --no-browser --port {port}")
    assert "--port" in refusal_of("serve --port 65536")
