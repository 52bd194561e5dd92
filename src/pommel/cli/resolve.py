"""`pommel resolve`."""

from functools import partial

import click

from pommel import api, games
from pommel.app.prepared import find_procedure, procedures
from pommel.cli import flags
from pommel.cli.attack import show_rolled
from pommel.cli.commands import GameCommand
from pommel.cli.figures import show_figures
from pommel.cli.output import Form
from pommel.cli.text.odds import odds_lines
from pommel.errors import BadInput
from pommel.kernel.game import AnyGame, AnyProcedure
from pommel.kernel.options import Situation


class ProcedureCommand(GameCommand):
    """A command whose flags are those of the procedure named on its line."""

    def procedure(self, game: AnyGame, args: list[str]) -> AnyProcedure | None:
        known = procedures(game)
        after = args[[word.lower() for word in args].index(game.id) + 1 :] if args else []
        if after and not after[0].startswith("-"):
            return find_procedure(game, after[0])
        return next((known[word] for word in after if word in known), None)

    def situation(self, game: AnyGame, args: list[str]) -> type[Situation]:
        procedure = self.procedure(game, args)
        return procedure.options if procedure else Situation

    def example(self, game: AnyGame, args: list[str]) -> str:
        named = self.procedure(game, args) if game.id in args else None
        shown = [named] if named else procedures(game).values()
        lines = []
        for each in shown:
            commands = filter(None, (each.lead_in, f"resolve {game.id} {each.name} {each.example}"))
            lines += [f"# {each.summary}", *(f"pommel {command}" for command in commands)]
        return "\n".join(lines)


@click.command("resolve", cls=ProcedureCommand)
@click.argument("game")
@click.argument("procedure", required=False)
@click.argument("weapon", nargs=-1)
@click.option("--odds", is_flag=True, help="Give the chance of each outcome, and roll nothing.")
@flags.together(flags.own_dice, flags.characters, flags.in_play, flags.own_figures, flags.as_json, flags.as_markdown)
def command(
    game: str, procedure: str | None, weapon: tuple[str, ...], odds: bool, form: Form, **flagged: object
) -> None:
    """Play one of a game's other procedures, or give its odds."""
    if procedure is None:
        raise BadInput(f"Name a procedure: {', '.join(procedures(games.load(game)))}.")
    options, named = flags.for_api(game, flagged), (game, procedure, " ".join(weapon))
    if not odds:
        show_rolled(partial(api.resolve, *named), options, form, with_next=True)
    else:
        show_figures(partial(api.resolve_odds, *named), options, odds_lines, form)
