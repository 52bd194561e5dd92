"""Full, cut and closed streams."""

import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path

import pytest

from pommel.cli import run
from pommel.cli.streams import OutputLost
from tests.support.shell import json_of, text_of

needs_a_shell = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="no /dev/full")
FULL = "pommel: Cannot write to standard output: no space left on device."


def shell(line):
    script = f'pommel() {{ "{sys.executable}" -m pommel "$@"; }}; set -o pipefail; {line}'
    ran = subprocess.run(["bash", "-c", script], capture_output=True, text=True, stdin=subprocess.DEVNULL)
    return ran.returncode, ran.stdout, ran.stderr


@pytest.fixture
def table():
    Path("mine.csv").write_text("name,damage\nSpork,1d4\n")
    text_of("import celesia mine.csv --name old")
    text_of("table new t.pommel --game celesia")
    text_of("table add orc --count 2 --hp 9 --attack katana")


@needs_a_shell
def test_a_change_stands_though_its_report_is_lost(table):
    assert shell("pommel table damage orc1 1 >/dev/full") == (
        2,
        "",
        f"{FULL} The action stands: it was done and saved.\n",
    )
    assert json_of("table show")["characters"][0]["hp"] == 8


class Full(StringIO):
    def write(self, text):
        if text:
            raise OutputLost("Full.")
        return super().write(text)


@pytest.mark.parametrize(
    "line",
    [
        *["attack celesia katana", "attack celesia katana --state s.json", "attack celesia katana --state s.json -h"],
        *["odds celesia katana --state s.json", "odds celesia katana --csv --plot a.svg", "compare celesia bow --json"],
        *[f"resolve celesia coup-de-grace katana --state s.json {more}" for more in ("--markdown", "--odds")],
        *["import celesia mine.csv --name new", "import celesia --list", "import celesia --remove old"],
        *["export celesia --format toml", "export celesia -o a.csv", "export celesia a.csv --template"],
        *["export celesia katana --macro avrae", "export celesia --json", "export oldschool --stand-ins book"],
        *["table show", "table log", "table odds orc1 orc2", "table export", "table export a.json", "table undo -h"],
        *["table undo", "table attack orc1 orc2", "table next", "table new u.pommel --game aether"],
        *["table import mine.csv", "table --table t.pommel remove orc1", "table coup-de-grace orc1 orc2"],
        *["roll d6", "rules celesia", "--version", "table", ""],
    ],
)
def test_the_action_is_said_to_stand_only_if_something_was_saved(table, line):
    def files():
        return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}

    Path("s.json").touch()
    before = files()
    with redirect_stdout(Full()), redirect_stderr(StringIO()) as err:
        assert run(line.split()) == 2
    assert err.getvalue().startswith("pommel: Full.")
    assert ("The action stands" in err.getvalue()) == (files() != before)


@needs_a_shell
@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("line", ["export starfinder", "weapons starfinder --json", "rules celesia"])
def test_a_cut_file_is_a_failure(line, unbuffered):
    ran = shell(f"ulimit -f 4; PYTHONUNBUFFERED={unbuffered} PYTHONDONTWRITEBYTECODE=1 pommel {line} > cut")
    assert ran == (2, "", "pommel: Cannot write to standard output: file too large.\n")


@needs_a_shell
def test_a_closed_pipe_ends_quietly():
    assert shell("pommel weapons starfinder --json | true") == (0, "", "")


@needs_a_shell
def test_closed_streams():
    assert shell("pommel roll d6 >&-") == (2, "", "pommel: Cannot write to standard output: it is closed.\n")
    assert shell("pommel roll 3 <&- 2>&-") == (0, "3 = 3\n", "")
    assert shell("pommel compare celesia katana bow 2>&-") == (0, text_of("compare celesia katana bow"), "")
    assert [shell(f"pommel roll x {err}")[:2] for err in ("2>&-", "2>/dev/full")] == [(2, "")] * 2


@needs_a_shell
@pytest.mark.parametrize("given", ["<&-", "</dev/null", "0>/dev/null", "< <(printf '\\xff\\n')"])
def test_asking_with_no_one_to_answer_names_the_question(given):
    status, out, err = shell(f"pommel attack celesia katana --ask {given}")
    assert (status, out) == (2, "")
    assert err.splitlines()[-1].startswith("pommel: The input ended with no answer.")
