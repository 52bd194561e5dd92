"""How a table stands, what has happened, and taking it back."""

from functools import partial

import click

from pommel.cli.output import Form, show
from pommel.cli.table.commands import table_command
from pommel.cli.table.options import chosen_table, common
from pommel.cli.text.table import entry_lines, log_lines, table_lines


@table_command("show", "--json")
@common
def show_table(form: Form) -> None:
    """Everyone's hit points, weapons, ammunition and conditions."""
    show(chosen_table().show(), table_lines, form)


@table_command("undo", "")
@common
def undo(form: Form) -> None:
    """Take back the last action."""
    show(chosen_table().undo(), partial(entry_lines, prefix="Undid: "), form, saved=True)


@table_command("redo", "")
@common
def redo(form: Form) -> None:
    """Do again what was just taken back."""
    show(chosen_table().redo(), partial(entry_lines, prefix="Redid: "), form, saved=True)


@table_command("log", "--last 50")
@click.option("--last", type=click.IntRange(1), default=20, help="How many entries; 20 unless given.")
@common
def log(last: int, form: Form) -> None:
    """What has happened."""
    show(chosen_table().log(last), log_lines, form)


COMMANDS = [show_table, undo, redo, log]
