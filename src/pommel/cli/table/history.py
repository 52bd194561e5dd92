"""How a table stands, what has happened, and taking it back."""

from collections.abc import Callable
from functools import partial

import click
from msgspec.structs import replace

from pommel.app.campaign.table import Table
from pommel.cli.output import Form, show
from pommel.cli.table.commands import table_command
from pommel.cli.table.options import chosen_table, common
from pommel.cli.text.table import entry_lines, log_lines, table_lines
from pommel.storage.records import Entry


@table_command("show", "--json")
@click.argument("names", nargs=-1)
@common
def show_table(names: tuple[str, ...], form: Form) -> None:
    """A row for everyone, in turn order; or all that is kept of those named."""
    show(chosen_table().show(*names), partial(table_lines, in_full=bool(names)), form)


def _step(steps: int, form: Form, move: Callable[[Table, int], Entry], verb: str) -> None:
    entry = move(chosen_table(), steps)
    prefix = f"{verb}: " if steps == 1 else f"{verb} {steps} actions, {'back' if move is Table.undo else 'up'} to: "
    show(entry, lambda _: entry_lines(entry if steps == 1 else replace(entry, details=()), prefix), form, saved=True)


@table_command("undo", "3")
@click.argument("steps", type=int, default=1, metavar="[N]")
@common
def undo(steps: int, form: Form) -> None:
    """Take back the last action, or the last N."""
    _step(steps, form, Table.undo, "Undid")


@table_command("redo", "")
@click.argument("steps", type=int, default=1, metavar="[N]")
@common
def redo(steps: int, form: Form) -> None:
    """Do again what was just taken back."""
    _step(steps, form, Table.redo, "Redid")


@table_command("log", "--last 50")
@click.option("--last", type=click.IntRange(1), default=20, help="How many entries; 20 unless given.")
@common
def log(last: int, form: Form) -> None:
    """What has happened."""
    show(chosen_table().log(last), log_lines, form)


COMMANDS = [show_table, undo, redo, log]
