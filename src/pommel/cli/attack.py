"""`pommel attack`."""

from collections.abc import Callable
from functools import partial
from typing import Any

import click

from pommel import api
from pommel.app.attack import Result
from pommel.cli import flags
from pommel.cli.commands import GameCommand
from pommel.cli.output import Form, show
from pommel.cli.prompting import answering
from pommel.cli.state_file import load_state, store_state
from pommel.cli.text.actions import action_lines


@click.command("attack", cls=GameCommand, epilog="pommel attack GAME EXAMPLE")
@click.argument("game")
@click.argument("weapon", nargs=-1)
@flags.together(flags.whole_turn, flags.own_dice, flags.characters, flags.in_play, flags.own_figures)
@flags.together(flags.as_json, flags.as_markdown)
def command(game: str, weapon: tuple[str, ...], form: Form, **options: object) -> None:
    """Roll one attack, or a whole turn, and explain it.

    WEAPON is a name in any case and word order, or a line from a stat block."""
    show_rolled(partial(api.attack, game, " ".join(weapon)), flags.for_api(game, options), form, with_next=False)


def show_rolled(run: Callable[..., Result], options: dict[str, Any], form: Form, *, with_next: bool) -> None:
    """Carry on from any `--state`, ask for what is missing, and save the new state."""
    path = options.pop("state", None)
    if path:
        options["state"] = load_state(path)
    result = answering(run, options)
    if path:
        store_state(path, result.state)
    show(result, partial(action_lines, with_next=with_next or bool(path), with_standing=True), form, saved=bool(path))
