"""What the commands of `pommel table` are made from."""

from collections.abc import Callable, Iterable

import click
from msgspec.structs import replace

from pommel.app.campaign.points import full_options
from pommel.app.prepared import find_procedure, procedures
from pommel.cli.commands import Command, GameCommand
from pommel.cli.output import Form, show
from pommel.cli.table.options import table_game, value_of
from pommel.cli.text.table import entry_lines
from pommel.kernel.game import AnyGame, AnyProcedure
from pommel.kernel.options import Field, Situation, fields
from pommel.storage.records import Entry


class TableCommand(GameCommand):
    """Its flags are those of the table's game, or of the procedure that it runs."""

    def game_in(self, args: list[str]) -> AnyGame | None:
        return table_game(args)

    def procedure(self, game: AnyGame, args: list[str]) -> AnyProcedure | None:
        known = procedures(game)
        if self.name == "odds":
            return find_procedure(game, name) if (name := value_of("--procedure", args)) else None
        named = [self.name or "", *(args if self.name == "resolve" else ())]
        return next((known[word] for word in named if word in known), None)

    def situation(self, game: AnyGame, args: list[str]) -> type[Situation]:
        procedure = self.procedure(game, args)
        return procedure.options if procedure else game.situation


class SheetCommand(TableCommand):
    """It takes a character's full points too."""

    def declared(self, game: AnyGame, args: list[str]) -> Iterable[Field]:
        declared = fields(self.situation(game, args))
        full = [
            replace(
                declared[pool], name=name, default=None, option=replace(declared[pool].option, help=f"The full {pool}.")
            )
            for name, pool in full_options(game).items()
        ]
        return *declared.values(), *full


def table_command(name: str, example: str, cls: type[Command] = Command) -> Callable[[Callable[..., None]], Command]:
    """`example` is what follows the command's name. A `TableCommand` lays out its own examples."""
    line = f"pommel table {name} {example}".rstrip()
    return click.command(name, cls, epilog=line if issubclass(cls, TableCommand) else f"\b\nExample:\n  {line}")


def show_change(entry: Entry, form: Form) -> None:
    show(entry, entry_lines, form, saved=True)
