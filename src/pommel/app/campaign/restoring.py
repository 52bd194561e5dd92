"""Reading an exported table, which anyone may have edited."""

from typing import Any

from pommel import games
from pommel.catalog.characters import character_keys
from pommel.catalog.rows import name_key, row_name
from pommel.errors import BadInput, BadSave, TooLarge, quoted
from pommel.kernel import codec
from pommel.kernel.book import choose
from pommel.kernel.character import Character
from pommel.kernel.game import AnyGame
from pommel.kernel.options import Situation, fields
from pommel.storage.database import check_format
from pommel.storage.integrity import checked_records, damaged
from pommel.storage.records import Member, Settings, Whole

_WHAT = "The exported table"


def read_export(text: str) -> Whole:
    document = codec.typed(text.encode(errors="surrogatepass"), dict[str, Any], _WHAT)
    if not isinstance(format := document.get("format"), int) or "records" not in document:
        raise BadSave("This is not an exported table; `pommel table export` writes one.")
    check_format(format, _WHAT)
    whole = codec.typed(document, Whole, _WHAT)
    game, records = games.load(whole.game), checked_records(whole)
    _check_rows(game, whole)
    members = [each for each in records if isinstance(each, Member)]
    for member in members:
        codec.typed(member.state, game.creature, f"The exported state of {member.sheet.name}")
    for sheet in {codec.dumps(each.sheet): each.sheet for each in members}.values():
        _check_sheet(game, sheet)
    for record in records:
        if isinstance(record, Settings):
            _check_settings(game, record)
    return whole


def _check_rows(game: AnyGame, whole: Whole) -> None:
    tables = {table.name: table for table in (game.weapons, *game.tables)}
    for _, kind, key, row in whole.rows:
        if kind not in tables:
            damaged(f"{game.id} has no table {quoted(kind)} for the row {quoted(key)}")
        if key != name_key(name := row_name(tables[kind], row.cells)):
            damaged(f"the row {quoted(key)} is named {quoted(name)}")


def _check_sheet(game: AnyGame, sheet: Character) -> None:
    ids = [each.id for each in sheet.weapons]
    if "" in ids or len(set(ids)) < len(ids):
        damaged(f"each weapon of {sheet.name} needs an id of its own")
    kind: type[Situation] = game.situation
    weapons = [(fields(kind), each.options) for each in sheet.weapons]
    for known, options in (character_keys(kind), sheet.options), *weapons:
        for key, text in options.items():
            if key not in known:
                damaged(f"{sheet.name} has the option {quoted(key)}, which {game.id} lacks")
            try:
                known[key].read(text)
            except (BadInput, TooLarge) as error:
                damaged(f"{sheet.name} has {error}")


def _check_settings(game: AnyGame, settings: Settings) -> None:
    try:
        choose(game.rulings_by_id, settings.rulings)
        for each in settings.figures:
            if each.profile:
                game.read_profile(each.profile)
    except (BadInput, TooLarge) as error:
        damaged(f"its settings cannot be used. {error}")
