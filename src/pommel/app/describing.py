"""A game's declarations, for a front end that builds its own forms."""

from msgspec import Struct

from pommel.app.prepared import procedures
from pommel.kernel.book import Ruling
from pommel.kernel.game import AnyGame
from pommel.kernel.options import Field, Side, Situation, fields
from pommel.kernel.steps import Amount


class Declared(Struct, frozen=True):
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


class Offered(Struct, frozen=True):
    """A procedure, with the options that it adds to the game's."""

    name: str
    summary: str
    weapon: str
    targeted: bool
    by_target: bool
    options: tuple[Declared, ...]


class Described(Struct, frozen=True):
    id: str
    title: str
    money: str
    example: str
    sweep: str
    conditions: tuple[str, ...]
    options: tuple[Declared, ...]
    procedures: tuple[Offered, ...]
    rulings: tuple[Ruling, ...]


def _declared(field: Field) -> Declared:
    option, default = field.option, field.default
    shown = default if default is None or field.kind == "flag" else field.text(default)
    about = option.low, option.high, option.help, option.side, option.common, option.opening, option.displaces
    return Declared(field.name, field.key, field.kind, field.many, tuple(field.choices), shown, *about)


def describe(game: AnyGame) -> Described:
    situation: type[Situation] = game.situation
    own = fields(situation)
    offered = [
        Offered(
            each.name,
            each.summary,
            each.weapon,
            each.targeted,
            each.by_target,
            tuple(_declared(field) for name, field in fields(each.options).items() if name not in own),
        )
        for each in procedures(game).values()
    ]
    example, sweep = game.example.partition(" --")[0].strip("'\""), f"{game.sweep[0]}..{game.sweep[-1]}"
    options = tuple(map(_declared, own.values()))
    return Described(
        game.id,
        game.title,
        game.money,
        example,
        sweep,
        game.conditions.names,
        options,
        tuple(offered),
        tuple(game.rulings),
    )
