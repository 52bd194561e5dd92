"""The examples in a page of the manual."""

import re
import shlex
import shutil
from pathlib import Path

from tests.support.shell import pommel_says

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page):
    """Each fenced block's language, title and text."""
    return re.findall(r'^```(\w+)(?: title="([^"]+)")?\n(.*?)^```', page.read_text(), re.M | re.S)


def lay_out_characters():
    shutil.copytree(ROOT / "docs" / "characters", ".", dirs_exist_ok=True)


def play_console(text):
    """Run each `$ pommel` line. What is shown under it must be its output, where `...` skips lines."""
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text.replace("\\\n", ""), re.M):
        program, *words = shlex.split(command)
        ran = pommel_says(words)
        assert (program, ran.status) == ("pommel", 2 if shown.startswith("pommel: ") else 0), (command, ran.err)
        lines = [r"(?:.*\n)*" if line == "..." else re.escape(line) + r"\n" for line in shown.rstrip().splitlines()]
        assert not lines or re.fullmatch("".join(lines), ran.out + ran.err), f"{command}\n{ran.out}{ran.err}"
