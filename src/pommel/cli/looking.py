"""`weapons`, `check` and `rules`."""

from collections.abc import Iterable
from typing import Any

import click

from pommel import api
from pommel.cli import flags
from pommel.cli.output import show
from pommel.kernel.game import AnyGame
from pommel.kernel.options import Field
from pommel.render.reference import check_lines, rules_lines, weapons_lines


@click.command(
    "weapons", cls=flags.GameCommand, epilog="pommel weapons GAME --max-price 20\npommel weapons GAME WEAPON"
)
@click.argument("game")
@click.argument("weapon", nargs=-1)
@flags.together(flags.filters, flags.own_figures, flags.as_json)
def weapons_command(game: str, weapon: tuple[str, ...], form: str | None, **options: Any) -> None:
    """Search the catalog, or show one weapon's card at any size, quality or material."""
    show(api.weapons(game, " ".join(weapon), **flags.for_api(game, options)), weapons_lines, form)


@click.command("check", cls=flags.GameCommand, epilog="pommel check GAME WEAPON")
@click.argument("game")
@click.argument("weapons", nargs=-1)
@flags.together(flags.characters, flags.own_figures, flags.as_json)
def check_command(game: str, weapons: tuple[str, ...], form: str | None, **options: Any) -> None:
    """Whether a character can wield these weapons, how, and at what penalty."""
    show(api.check(game, *weapons, **flags.for_api(game, options)), check_lines, form)


class NoOptionsCommand(flags.GameCommand):
    def declared(self, game: AnyGame, args: list[str]) -> Iterable[Field]:
        return ()


@click.command("rules", cls=NoOptionsCommand, epilog="pommel rules GAME\npommel rules GAME rulings")
@click.argument("game")
@click.argument("term", nargs=-1)
@flags.together(flags.own_figures, flags.as_json)
def rules_command(game: str, term: tuple[str, ...], form: str | None, **options: Any) -> None:
    """A game's rules, rulings, procedures and stand-ins, or those that mention TERM."""
    show(api.rules(game, " ".join(term), **flags.for_api(game, options)), rules_lines, form)
