"""How a `table` command finds its file, and through it the flags of its game."""

import os
from collections.abc import Iterable

import click

from pommel import games
from pommel.app.campaign.current import current_table
from pommel.app.campaign.table import Table
from pommel.cli import flags
from pommel.errors import BadInput, PommelError, quoted
from pommel.kernel.game import AnyGame


def _remember(ctx: click.Context, _: click.Parameter, paths: tuple[str, ...]) -> None:
    for path in paths:
        if not path:
            raise BadInput("--table needs a file's name.", field="table")
        if os.path.realpath(first := ctx.meta.setdefault("table", path)) != os.path.realpath(path):
            raise BadInput(f"--table is given as both {quoted(first)} and {quoted(path)}. Give one.", field="table")


table_option = click.option(
    "--table",
    metavar="FILE",
    multiple=True,
    callback=_remember,
    expose_value=False,
    help="Use this table, not the current one.",
)
common = flags.together(table_option, flags.as_json)


def value_of(flag: str, args: Iterable[str]) -> str:
    words = [part for word in args for part in (word.split("=", 1) if word.startswith(f"{flag}=") else [word])]
    return words[words.index(flag) + 1] if flag in words[:-1] else ""


def chosen_table(args: Iterable[str] = ()) -> Table:
    """`args` are searched too, for when the table is needed before they can be parsed."""
    path = value_of("--table", args) or click.get_current_context().meta.get("table")
    table = Table(path) if path else current_table()
    if table is None:
        raise BadInput(
            "There is no current table. Make one with `pommel table new FILE --game GAME`, or give --table FILE."
        )
    return table


def table_game(args: list[str]) -> AnyGame | None:
    """None only if help is wanted and there is no table to give it for."""
    try:
        return games.load(chosen_table(args).game)
    except PommelError:
        if "--help" in args or "-h" in args:
            return None
        raise
