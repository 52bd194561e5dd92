"""What holds for every command."""

import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import click
import pytest

from pommel import cli, games
from pommel.cli import run
from tests.support.shell import refusal_of, text_of


def all_commands():
    names = cli.pommel.list_commands(click.Context(cli.pommel))
    return [*names, *(f"table {name}" for name in cli.pommel.get_command(None, "table").commands)]


@pytest.mark.parametrize("command", all_commands())
def test_help_shows_an_example(command):
    assert f"pommel {command}" in text_of(f"{command} --help").partition("Example:")[2]


@pytest.mark.parametrize("game", games.names())
@pytest.mark.parametrize("command", ["attack", "weapons", "check", "compare"])
def test_an_example_that_names_a_weapon_runs(command, game):
    assert text_of(text_of(f"{command} {game} --help").splitlines()[-1].removeprefix("  pommel"))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("attack celesia katna", "Did you mean 'Katana'"),
        ("attack celesa katana", "Did you mean celesia"),
        ("attack celesia", "Name a weapon"),
        ("attack celesia katana --bab 99", "--bab: 99 is out of range; give 0 to 50"),
        ("attack celesia katana --grip three", "one, two, off"),
        ("attack celesia katana --defence 3", "--defense"),
        ("attack celesia katana --distance 30", "--overrule reach"),
        ("attack celesia halberd --grip one", "two hands"),
        ("attack celesia revolver --loaded 0", "not loaded"),
        ("attack celesia culverin", "--catalog"),
        ("attack celesia katana --dice 15", "2d4 for damage"),
        ("attack celesia katana --dice 2,3", "left over"),
        ("attack celesia katana --ruling fatal=yes", "extra-die, swap"),
        ("attack celesia katana --overrule rech", "Did you mean reach"),
        ("attack celesia katana --catalog nowhere.csv", "no such file"),
        ("odds celesia katana --hp 0", "no hit points"),
        ("odds celesia katana --hp 5 --rounds 0", "1 to 1,000"),
        ("resolve celesia juggle", "no procedure"),
        ("weapons celesia --type mele", "Did you mean melee"),
        ("rules celesia zzz", "No rule"),
        ("roll 1d6+", "position 5"),
        ("frobnicate", "No such command"),
        ("table show", "table new"),
    ],
)
def test_one_clear_message(line, cause):
    message = refusal_of(line)
    assert cause in message
    assert message.count("\n") == 1


def test_an_attack_starts_without_the_heavy_libraries():
    code = "from pommel.cli import *; run(['attack', 'celesia', 'bow']); run(['roll', 'd6']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert {"numpy", "sqlite3", "starlette", "matplotlib", "bs4"}.isdisjoint(loaded)


def test_on_windows_file_patterns_are_expanded_and_dice_are_not(monkeypatch, capsys):
    def typed(*words):
        monkeypatch.setattr(sys, "argv", ["pommel", *words])
        assert run() == 0
        return capsys.readouterr().out

    Path("mine.csv").write_text("name,damage\nSpork,1d4\n")
    text_of("table new t.pommel --game celesia")
    monkeypatch.setattr(click.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    for name in "2023", "1d1f":
        Path(name).touch()
    assert "Spork" in typed("import", "celesia", "m*.csv", "--json")
    assert "Spork" in typed("table", "import", "m*.csv", "--json")
    assert [typed("roll", dice)[:2] for dice in ("2*3", "1d1[fire]")] == ["6 ", "1 "]
