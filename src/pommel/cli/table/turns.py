"""The commands of a table that set and pass the turn."""

from functools import partial

import click

from pommel.cli import flags
from pommel.cli.output import Form
from pommel.cli.prompting import answering
from pommel.cli.table.commands import show_change, table_command
from pommel.cli.table.options import chosen_table, common
from pommel.errors import BadInput


@table_command("initiative", "rogue=17 --together 'orc*'")
@click.argument("totals", nargs=-1, metavar="[NAME=TOTAL]...")
@click.option("--together", multiple=True, metavar="GROUP", help="One roll serves all of these.")
@click.option("--surprised", multiple=True, metavar="GROUP", help="These are caught unaware.")
@click.option("--surprise", is_flag=True, help="Roll for surprise, where the game has such a roll.")
@click.option("--only", multiple=True, metavar="GROUP", help="Roll for these alone, who join the fight late.")
@click.option("--end", is_flag=True, help="End the fight, so that anyone may act at any time.")
@flags.together(flags.own_dice, common)
def initiative(end: bool, form: Form, **flagged: object) -> None:
    """Roll the game's own initiative, and start a fight in that order.

    --dice are in the order seated, less those whose totals are given."""
    table, options = chosen_table(), flags.given(flagged)
    if end and options:
        raise BadInput("--end rolls nothing, so give it alone.", field="end")
    show_change(table.end_fight() if end else answering(table.initiative, options), form)


@table_command("order", "musketeer rogue orc1\n  pommel table order rogue --after orc2")
@click.argument("names", nargs=-1, required=True)
@click.option("--before", default="", metavar="NAME", help="Put them just before this one, and not first.")
@click.option("--after", default="", metavar="NAME", help="Put them just after this one.")
@common
def order(names: tuple[str, ...], before: str, after: str, form: Form) -> None:
    """Move characters in the turn order. No one gains or loses a turn by it."""
    show_change(chosen_table().order(*names, before=before, after=after), form)


@table_command("turn", "rogue")
@click.argument("name")
@flags.together(flags.own_dice, common)
def turn(name: str, form: Form, **options: object) -> None:
    """Say whose turn it is."""
    show_change(answering(partial(chosen_table().set_turn, name), flags.given(options)), form)


@table_command("end-turn", "")
@click.argument("name", default="")
@flags.together(flags.own_dice, common)
def end_turn(name: str, form: Form, **options: object) -> None:
    """End the turn: durations run down, and lingering damage is rolled."""
    show_change(answering(partial(chosen_table().end_turn, name), flags.given(options)), form)


COMMANDS = [initiative, order, turn, end_turn]
