"""`pommel compare`."""

from functools import partial

import click

from pommel import api
from pommel.cli import flags
from pommel.cli.commands import GameCommand
from pommel.cli.figures import show_figures
from pommel.cli.output import Form
from pommel.cli.progress import progress
from pommel.cli.text.comparison import comparison_lines


@click.command(
    "compare",
    cls=GameCommand,
    epilog="pommel compare GAME --max-price 500 --by kill-chance --hp 20\n"
    "pommel compare GAME WEAPON 'WEAPON --damage-bonus 2 --attack-bonus -2'",
)
@click.argument("game")
@click.argument("weapons", nargs=-1)
@click.option("--by", metavar="MEASURE", help="sustained (the default), mean, kill-chance or rounds.")
@click.option("--rounds", type=int, help="The rounds that sustained damage covers; 5 unless given.")
@click.option("--top", type=click.IntRange(1), help="Keep only the best N; else text shows 20, and JSON all.")
@click.option("--turn", is_flag=True, hidden=True, expose_value=False)
@flags.together(
    flags.filters,
    flags.characters,
    flags.in_play,
    flags.own_figures,
    flags.as_json,
    flags.as_markdown,
    flags.charts,
)
def command(game: str, weapons: tuple[str, ...], form: Form, **options: object) -> None:
    """Rank weapons, or builds such as 'katana --grip two', by whole turns.

    Give any one option as FROM..TO or FROM..TO..STEP to sweep it. With no weapons, every one that can
    attack as asked takes part."""
    run = partial(api.compare, game, *weapons, progress=progress)
    show_figures(run, flags.for_api(game, options), comparison_lines, form)
