"""`pommel odds`."""

from functools import partial

import click

from pommel import api
from pommel.cli import flags
from pommel.cli.commands import GameCommand
from pommel.cli.figures import show_figures
from pommel.cli.output import Form
from pommel.cli.text.odds import odds_lines


@click.command("odds", cls=GameCommand, epilog="pommel odds GAME EXAMPLE --turn --hp 40")
@click.argument("game")
@click.argument("weapon", nargs=-1)
@flags.whole_turn
@click.option("--rounds", type=int, help="Count rounds to kill this far at most.")
@flags.together(flags.characters, flags.in_play, flags.own_figures, flags.as_json, flags.as_markdown, flags.charts)
def command(game: str, weapon: tuple[str, ...], form: Form, **options: object) -> None:
    """Exact odds of one attack or a turn; with --hp, rounds to kill."""
    show_figures(partial(api.odds, game, " ".join(weapon)), flags.for_api(game, options), odds_lines, form)
