"""`attack`, `odds` and `resolve`."""

from collections.abc import Callable
from functools import partial
from typing import Any

import click

from pommel import api, games
from pommel.app.attack import Result
from pommel.app.prepared import find_procedure, procedures
from pommel.cli import flags
from pommel.cli.output import show, show_figures
from pommel.cli.prompting import answering
from pommel.cli.statefile import load_state, store_state
from pommel.errors import BadInput
from pommel.kernel.game import AnyGame, Procedure
from pommel.kernel.options import Situation
from pommel.render.actions import action_lines
from pommel.render.odds import odds_lines


def _rolled(run: Callable[..., Result], options: dict[str, Any], form: str | None, *, with_next: bool) -> None:
    path = options.pop("state", None)
    if path:
        options["state"] = load_state(path)
    result = answering(run, options)
    if path:
        store_state(path, result.state)
    show(result, partial(action_lines, with_next=with_next or bool(path), with_standing=True), form)


@click.command("attack", cls=flags.GameCommand, epilog="pommel attack GAME EXAMPLE")
@click.argument("game")
@click.argument("weapon", nargs=-1)
@flags.together(flags.whole_turn, flags.own_dice, flags.characters, flags.in_play, flags.own_figures)
@flags.together(flags.as_json, flags.as_markdown)
def attack_command(game: str, weapon: tuple[str, ...], form: str | None, **options: Any) -> None:
    """Roll one attack, or a whole turn, and explain it.

    WEAPON is a name in any case and word order, or a line from a stat block."""
    _rolled(partial(api.attack, game, " ".join(weapon)), flags.for_api(game, options), form, with_next=False)


@click.command("odds", cls=flags.GameCommand, epilog="pommel odds GAME EXAMPLE --turn --hp 40")
@click.argument("game")
@click.argument("weapon", nargs=-1)
@flags.whole_turn
@click.option("--rounds", type=int, help="Count rounds to kill this far at most.")
@flags.together(flags.characters, flags.in_play, flags.own_figures, flags.as_json, flags.as_markdown, flags.charts)
def odds_command(game: str, weapon: tuple[str, ...], form: str | None, **options: Any) -> None:
    """Exact odds of one attack or a turn; with --hp, rounds to kill."""
    show_figures(partial(api.odds, game, " ".join(weapon)), flags.for_api(game, options), odds_lines, form)


class ProcedureCommand(flags.GameCommand):
    """A command whose flags are those of the procedure named on its line."""

    def procedure(self, game: AnyGame, args: list[str]) -> Procedure[Any] | None:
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
def resolve_command(
    game: str, procedure: str | None, weapon: tuple[str, ...], odds: bool, form: str | None, **options: Any
) -> None:
    """Play one of a game's other procedures, or give its odds."""
    if procedure is None:
        raise BadInput(f"Name a procedure: {', '.join(procedures(games.load(game)))}.")
    options, named = flags.for_api(game, options), (game, procedure, " ".join(weapon))
    if not odds:
        _rolled(partial(api.resolve, *named), options, form, with_next=True)
    else:
        show_figures(partial(api.resolve_odds, *named), options, odds_lines, form)
