"""What a request may say. Nothing here can name a file on the server: a file is always its contents."""

from functools import cache
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from pommel.app.reference import Filter
from pommel.app.stage import procedures
from pommel.catalog.files import File
from pommel.errors import BadInput, quoted, suggestion
from pommel.kernel.game import AnyGame
from pommel.kernel.options import fields, key_of

Text = Annotated[str, Meta(max_length=500)]
Texts = Annotated[tuple[Text, ...], Meta(max_length=100)]


class Upload(Struct, frozen=True, forbid_unknown_fields=True):
    """A file's `text`, or its bytes in `base64`."""

    name: Annotated[str, Meta(max_length=200)] = "pasted table"
    text: str = ""
    base64: bytes = b""

    def file(self) -> File:
        return File(self.name, self.base64 or self.text.encode())


class Asking(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """What any request about a game can have."""

    weapon: Text = ""
    options: dict[str, Any] = {}
    rulings: dict[Text, Text] = {}
    overrule: Texts = ()
    also: Annotated[tuple[dict[str, Any], ...], Meta(max_length=100)] = ()
    procedure: Text = ""
    turn: bool = False
    rounds: int | None = None
    seed: int | Text | None = None
    dice: Annotated[str, Meta(max_length=20_000)] | tuple[int | str, ...] | None = None
    format: Literal["json", "csv", "markdown"] = "json"

    def keywords(self, game: AnyGame, *names: str) -> dict[str, Any]:
        """The game's options, and those of the named fields that were given."""
        known = _option_names(game)
        for name in self.options:
            if key_of(name) not in known:
                raise BadInput(f"There is no option {quoted(name)}.{suggestion(key_of(name), known)}", field=name)
        given = {
            name: value
            for name in names
            if (value := getattr(self, name)) not in (None, {}, "") and (value != () or name == "dice")
        }
        return {key_of(name): value for name, value in self.options.items()} | given


@cache
def _option_names(game: AnyGame) -> frozenset[str]:
    declared = [field for each in procedures(game).values() for field in fields(each.options).values()]
    return frozenset(
        [
            *Filter.__struct_fields__,
            *(name for field in declared for name in (field.name, field.key, *field.option.aliases)),
        ]
    ) - {"name"}


class Query(Asking, frozen=True, kw_only=True):
    game: Text = ""
    weapons: Texts = ()
    state: dict[str, Any] | None = None
    attacker: dict[str, Any] | None = None
    versus: dict[str, Any] | None = None
    files: Annotated[tuple[Upload, ...], Meta(max_length=2_000)] = ()
    replace: bool = False
    odds: bool = False
    by: Text = "sustained"
    peers: Texts = ()
    term: Text = ""
    name: Text = ""
    dialect: Text = "roll20"
    expression: str = ""


class Browsing(Struct, frozen=True, forbid_unknown_fields=True):
    game: Text
    search: Text = ""
    type: Text = ""
    trait: Text = ""
    sort: Text = ""
    offset: Annotated[int, Meta(ge=0, le=1_000_000)] = 0


class Move(Asking, frozen=True, kw_only=True):
    """A request to the table. `seen` is from the last look at it; with it, a stale request changes nothing."""

    seen: Text = ""
    game: Text = ""
    name: Text = ""
    targets: Texts = ()
    attack: Texts = ()
    drop: Texts = ()
    ammunition: dict[Text, int] = {}
    count: int = 1
    last: Annotated[int, Meta(ge=0, le=10_000)] = 20
    file: Upload | None = None
    amount: int | float | Text = ""
    type: Text = ""
    condition: Text = ""
    damage: Text = ""
