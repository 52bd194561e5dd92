"""A game's declarations, for a front end that builds its own forms."""

from collections.abc import Container

from msgspec import Struct

from pommel.app.prepared import procedures
from pommel.app.sources import weapon_in_example
from pommel.kernel.book import Ruling
from pommel.kernel.game import AnyGame, AnyProcedure
from pommel.kernel.options import Field, Side, Situation, fields
from pommel.kernel.steps import Amount


class DescribedOption(Struct, frozen=True):
    name: str
    key: str
    kind: str
    many: bool
    choices: tuple[str, ...]
    default: str | bool | None
    low: Amount | None
    high: Amount | None
    help: str
    side: Side
    common: bool
    opening: bool
    displaces: tuple[str, ...]


class DescribedProcedure(Struct, frozen=True):
    """A procedure, with the options that it adds to the game's."""

    name: str
    summary: str
    weapon: str
    targeted: bool
    by_target: bool
    options: tuple[DescribedOption, ...]


class DescribedGame(Struct, frozen=True):
    id: str
    title: str
    money: str
    example: str
    sweep: str
    conditions: tuple[str, ...]
    options: tuple[DescribedOption, ...]
    procedures: tuple[DescribedProcedure, ...]
    rulings: tuple[Ruling, ...]


def describe(game: AnyGame) -> DescribedGame:
    situation: type[Situation] = game.situation
    own = fields(situation)
    return DescribedGame(
        id=game.id,
        title=game.title,
        money=game.money,
        example=weapon_in_example(game.example),
        sweep=f"{game.sweep[0]}..{game.sweep[-1]}",
        conditions=game.conditions.names,
        options=tuple(map(_option, own.values())),
        procedures=tuple(_procedure(each, own) for each in procedures(game).values()),
        rulings=tuple(game.rulings),
    )


def _procedure(procedure: AnyProcedure, shared: Container[str]) -> DescribedProcedure:
    added = tuple(_option(field) for name, field in fields(procedure.options).items() if name not in shared)
    return DescribedProcedure(
        procedure.name, procedure.summary, procedure.weapon, procedure.targeted, procedure.by_target, added
    )


def _option(field: Field) -> DescribedOption:
    option, default = field.option, field.default
    shown = default if default is None or field.kind == "flag" else field.text(default)
    about = option.low, option.high, option.help, option.side, option.common, option.opening, option.displaces
    return DescribedOption(field.name, field.key, field.kind, field.many, tuple(field.choices), shown, *about)
