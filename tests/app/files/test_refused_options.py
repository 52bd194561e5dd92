"""`import` and `export` refuse any flag that they would have to ignore."""

import os
from pathlib import Path

import pytest

import pommel
from tests.support.shell import refusal_of


@pytest.mark.parametrize(
    ("command", "named"),
    [
        ("import celesia --list --name x", "--list --name"),
        ("import celesia --list --replace", "--list --replace"),
        ("import celesia --list --remove x", "--list --remove"),
        ("import celesia --list a.csv", "--list files"),
        ("import celesia --remove x --name y", "--remove --name"),
        ("import celesia --remove x --replace", "--remove --replace"),
        ("import celesia --remove ''", "--remove"),
        ("import celesia --replace", "--replace files"),
        ("import celesia --name x", "--name files"),
        ("import celesia a.csv --name ' '", "--name"),
        ("export oldschool --template --stand-ins d", "--template --stand-ins"),
        ("export oldschool --stand-ins d --format toml", "--stand-ins --format"),
        ("export oldschool --stand-ins d --output x.csv", "--stand-ins --output"),
        ("export oldschool dagger --stand-ins d", "--stand-ins weapon"),
        ("export oldschool dagger --macro avrae --stand-ins d", "--macro --stand-ins"),
        ("export oldschool dagger --macro avrae --template", "--macro --template"),
        ("export oldschool dagger --macro avrae --format csv", "--macro --format"),
        ("export oldschool dagger --macro avrae --format roll20", "--macro --format"),
        ("export oldschool dagger --template --output x.csv", "--template weapon"),
        ("export celesia --force", "--force --output"),
        ("export celesia --format toml --output x.csv", "--format --output"),
        ("export celesia --output x.xlsx", "--format --output"),
        ("export celesia --output ''", "--output"),
        ("export celesia --bab 3", "--bab --macro"),
        ("export celesia --template --as a.toml", "--as --macro"),
        ("export celesia --vs a.toml", "--vs --macro"),
        ("export oldschool --stand-ins d --ruling a=b", "--ruling --stand-ins"),
        ("export phased --stand-ins d --profile own.toml", "--profile --stand-ins"),
        ("export phased --stand-ins d --catalog a.csv", "--catalog --stand-ins"),
    ],
)
def test_a_flag_with_no_meaning_is_refused(command, named):
    Path("a.csv").write_text("name,damage\nFork,1d6\n")
    Path("own.toml").write_text(pommel.stand_ins("phased")["profile.toml"], encoding="utf-8")
    message = refusal_of(command)
    assert all(flag in message for flag in named.split()), message
    assert sorted(os.listdir()) == ["a.csv", "own.toml"]
