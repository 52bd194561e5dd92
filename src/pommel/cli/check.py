"""`pommel check`."""

import click

from pommel import api
from pommel.cli import flags
from pommel.cli.commands import GameCommand
from pommel.cli.output import Form, show
from pommel.cli.text.reference import check_lines


@click.command("check", cls=GameCommand, epilog="pommel check GAME WEAPON")
@click.argument("game")
@click.argument("weapons", nargs=-1)
@flags.together(flags.characters, flags.own_figures, flags.as_json)
def command(game: str, weapons: tuple[str, ...], form: Form, **options: object) -> None:
    """Whether a character can wield these weapons, how, and at what penalty."""
    show(api.check(game, *weapons, **flags.for_api(game, options)), check_lines, form)
