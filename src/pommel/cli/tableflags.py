"""How a `table` command finds its file, and through it the flags of its game."""

from collections.abc import Iterable
from typing import Any

import click

from pommel import games
from pommel.app.stage import procedures
from pommel.app.tabling.current import current_table
from pommel.app.tabling.table import Table
from pommel.cli import flags
from pommel.errors import BadInput, PommelError
from pommel.kernel.game import AnyGame, Procedure
from pommel.kernel.options import Situation


def _remember(ctx: click.Context, _: click.Parameter, path: str | None) -> None:
    if path:
        ctx.meta["table"] = path


table_option = click.option(
    "--table",
    metavar="FILE",
    callback=_remember,
    expose_value=False,
    help="Use this table, not the current one.",
)
common = flags.together(table_option, flags.as_json)


def chosen_table(args: Iterable[str] = ()) -> Table:
    """`args` are searched too, for when the table is needed before they can be parsed."""
    words = [part for word in args for part in (word.split("=", 1) if word.startswith("--table=") else [word])]
    typed = words[words.index("--table") + 1] if "--table" in words[:-1] else None
    path = typed or click.get_current_context().meta.get("table")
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


class TableCommand(flags.GameCommand):
    """Its flags are those of the table's game, or of the procedure that it runs."""

    def game_in(self, args: list[str]) -> AnyGame | None:
        return table_game(args)

    def procedure(self, game: AnyGame, args: list[str]) -> Procedure[Any] | None:
        known = procedures(game)
        named = [self.name or "", *(args if self.name in ("resolve", "odds") else ())]
        return next((known[word] for word in named if word in known), None)

    def situation(self, game: AnyGame, args: list[str]) -> type[Situation]:
        procedure = self.procedure(game, args)
        return procedure.options if procedure else game.situation
