"""Flags that several commands share, and the ones that come from a game's declarations."""

from collections.abc import Callable, Iterable
from itertools import combinations
from typing import Any, TypeVar

import click

from pommel import games
from pommel.app.sources import library_for
from pommel.errors import BadInput
from pommel.kernel.game import AnyGame
from pommel.kernel.options import Field, Side, Situation, fields
from pommel.kernel.steps import shown
from pommel.messages import as_flag, worded

F = TypeVar("F", bound=Callable[..., Any])

_CLASHES = (
    *[(*pair, "choose one form of output") for pair in combinations(("--json", "--markdown", "--csv"), 2)],
    *[("--odds", flag, "odds roll nothing") for flag in ("--seed", "--dice", "--ask")],
    ("--ask", "--seed", "the seed would roll every die that is to be asked for"),
)


class together:
    """Several decorators as one."""

    def __init__(self, *decorators: Callable[[Any], Any]) -> None:
        self.decorators = decorators

    def __call__(self, function: F) -> F:
        for decorator in reversed(self.decorators):
            function = decorator(function)
        return function


as_json = click.option("--json", "form", flag_value="json", default=None, help="Print JSON.")
as_markdown = click.option(
    "--markdown", "form", flag_value="markdown", default=None, help="Print short Markdown for a chat."
)
whole_turn = click.option("--turn", is_flag=True, help="A whole turn, not one attack.")
own_dice = together(
    click.option("--seed", type=int, help="Repeat a roll; with --dice, roll the dice not given."),
    click.option("--dice", metavar="19,3,4", help="Your own dice: attack, confirmation, damage, the rest."),
    click.option("--ask", is_flag=True, help="Prompt for each roll as it is needed."),
)
ruling = click.option("--ruling", "rulings", multiple=True, metavar="ID=CHOICE", help="Change a ruling.")
overrule = click.option("--overrule", multiple=True, metavar="RULE", help="Allow what this rule refuses, or 'all'.")
own_figures = together(
    click.option("--catalog", multiple=True, metavar="FILE", help="Add your own weapons."),
    click.option("--replace", is_flag=True, help="Hide the shipped rows behind --catalog."),
    ruling,
)
characters = together(
    click.option("--as", "attacker", metavar="FILE", help="A character file for the attacker."),
    click.option("--vs", "versus", metavar="FILE", help="A character file for the target."),
)
in_play = together(
    click.option("--state", metavar="FILE", help="Carry on from this state. A roll saves the new one there."),
    click.option("--also", multiple=True, metavar="OPTIONS", help="A further target: 'name=orc defense=12'."),
    overrule,
)
charts = together(
    click.option("--csv", is_flag=True, help="Print CSV."),
    click.option("--plot", metavar="FILE", help="Draw a chart to a .png or .svg file."),
)
filters = together(
    click.option("--type", multiple=True, help="Only weapons of this type or class."),
    click.option("--trait", multiple=True, help="Only weapons with this trait."),
    click.option("--max-price", metavar="N", help="Only weapons that cost this or less."),
    click.option("--max-item-level", metavar="N", help="Only weapons of this level or lower."),
    click.option("--max-hands", metavar="N", help="Only weapons that need this many hands or fewer."),
)


class Declared(click.Option):
    """A game's option. Its text goes to the game's own reader, so click checks nothing."""

    def __init__(self, field: Field) -> None:
        self.field = field
        if field.kind == "flag":
            super().__init__([f"{field.flag}/--no-{field.flag[2:]}", field.name], default=None)
        else:
            super().__init__([field.flag, *self._other_flags(), field.name], multiple=field.many)

    def type_cast_value(self, ctx: click.Context, value: Any) -> Any:
        if isinstance(value, str):
            self.field.refuse_score(value)
        return super().type_cast_value(ctx, value)

    def _other_flags(self) -> list[str]:
        return [f"--{alias.replace('_', '-')}" for alias in self.field.option.aliases]

    def help_row(self) -> tuple[str, str]:
        field, option = self.field, self.field.option
        if field.kind == "flag":
            usage = field.flag if field.default is False else f"--[no-]{field.flag[2:]}"
            return usage, worded(option.help, as_flag)
        facts = [", ".join(field.choices)] if field.choices else []
        if option.low is not None and option.high is not None:
            facts.append(f"{shown(option.low)} to {shown(option.high)}")
        if field.default not in (None, "", ()):
            facts.append(f"default {field.text(field.default)}")
        metavar = "N" if field.kind in ("whole", "number") else "NAME" if field.choices else "TEXT"
        return f"{', '.join([field.flag, *self._other_flags()])} {metavar}{',...' * field.many}", worded(
            option.help, as_flag
        ) + (f" [{'; '.join(facts)}]" if facts else "")


class Command(click.Command):
    """A command in which no flag quietly outranks another."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        values, _, order = self.make_parser(ctx).parse_args(list(args))
        typed = [param for param in order if isinstance(param, click.Option)]
        names = {param.opts[0] for param in typed}
        for first, second, why in _CLASHES:
            if first in names and second in names and "help" not in values:
                raise BadInput(f"{first} and {second} do not go together: {why}.")
        rest = super().parse_args(ctx, args)
        for param in dict.fromkeys(typed):
            if typed.count(param) > 1 and not param.multiple and (param.secondary_opts or not param.is_flag):
                click.echo(f"pommel: {param.opts[0]} is given more than once, and the last one counts.", err=True)
        return rest


class GameCommand(Command):
    """A command whose flags depend on the game named on its line."""

    def game_in(self, args: list[str]) -> AnyGame | None:
        known = games.names()
        return next((games.load(word) for word in args if word.lower() in known), None)

    def declared(self, game: AnyGame, args: list[str]) -> Iterable[Field]:
        return fields(self.situation(game, args)).values()

    def situation(self, game: AnyGame, args: list[str]) -> type[Situation]:
        return game.situation

    def example(self, game: AnyGame, args: list[str]) -> str:
        return (
            (self.epilog or "")
            .replace("GAME", game.id)
            .replace("EXAMPLE", game.example)
            .replace("WEAPON", game.example.partition(" --")[0])
        )

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        game = self.game_in(args)
        own = ctx.meta["declared"] = []
        ctx.meta["game"], ctx.meta["args"] = game, list(args)
        if game is not None:
            taken = {param.name for param in self.params}
            own += [Declared(field) for field in self.declared(game, args) if field.name not in taken]
            if game.profile_file and "catalog" in taken:
                own.append(click.Option(["--profile"], metavar="FILE", help="Your group's profile."))
        elif args and not args[0].startswith("-") and self.params[0].name == "game":
            games.load(args[0])
        return super().parse_args(ctx, args)

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        return [*super().get_params(ctx), *ctx.meta.get("declared", ())]

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        params = self.get_params(ctx)
        declared = [param for param in params if isinstance(param, Declared)]
        general = [
            param.get_help_record(ctx) for param in params if isinstance(param, click.Option) and param not in declared
        ]
        sections = {"Options": [row for row in general if row]}
        sections["Most used"] = [each.help_row() for each in declared if each.field.option.common]
        for side in Side:
            rest = [each for each in declared if each.field.option.side is side and not each.field.option.common]
            sections[f"The {side}"] = [each.help_row() for each in rest]
        for title, rows in sections.items():
            if rows:
                with formatter.section(title):
                    formatter.write_dl(rows)

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        game = ctx.meta.get("game")
        if game is None and self.params[0].name == "game":
            formatter.write_paragraph()
            formatter.write_text(
                f"GAME is one of {', '.join(games.names())}. Name it before --help to see its options."
            )
        with formatter.section("Example"):
            for line in self.example(game or games.load(games.names()[0]), ctx.meta.get("args", [])).splitlines():
                formatter.write(f"  {line}\n")


def given(options: dict[str, Any]) -> dict[str, Any]:
    """The flags that were typed."""
    declared = {param.name for param in click.get_current_context().meta.get("declared", ())}
    return {
        name: value
        for name, value in options.items()
        if value is not None and value != () and (value is not False or name in declared)
    }


def for_api(game: str, options: dict[str, Any]) -> dict[str, Any]:
    """The typed flags as keyword arguments, with the user's kept imports under any `--catalog`."""
    options = given(options)
    own = options.pop("catalog", ()), options.pop("profile", None), options.pop("replace", False)
    return options | {"catalog": library_for(game, *own, kept=True)}
