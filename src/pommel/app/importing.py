"""Reading a user's files into a library, for one run or to keep."""

import os
from collections import Counter
from collections.abc import Sequence
from hashlib import sha256

from msgspec import Struct, structs

from pommel.app.kept import FORMAT, Kept, all_kept, folder_of, kept_files, read_kept
from pommel.catalog.documents import read_toml
from pommel.catalog.files import File, Path
from pommel.catalog.formats import files_in, read_into
from pommel.catalog.intake import HEADLESS, NUMBERED, UNREAD, Intake, Problem, Remark
from pommel.catalog.library import Layer, Library, shipped
from pommel.catalog.rows import row_name
from pommel.catalog.writing import write_file
from pommel.errors import BadInput, BadSave, quoted, suggestion
from pommel.kernel import codec
from pommel.kernel.game import AnyGame
from pommel.kernel.steps import Note

Source = Path | File
_NOTICEABLE = (NUMBERED, HEADLESS, UNREAD)


class Imported(Struct, frozen=True):
    """What was read. `rows` counts them by table, `overrides` names the shipped rows that they replace, and
    `unapplied` counts the weapons that have each trait which nothing implements. `replaced` says that an earlier
    import had the same name."""

    game: str
    name: str
    rows: dict[str, int]
    weapons: tuple[str, ...]
    profile: bool
    overrides: tuple[str, ...]
    unapplied: dict[str, int]
    problems: tuple[Problem, ...]
    remarks: tuple[Remark, ...]
    replaced: bool = False


def take_in(game: AnyGame, sources: Sequence[Source], profile: Source | None = None) -> Intake:
    """Among several files, one that cannot be read is a problem like a bad row. It is an error only if
    nothing at all is left."""
    intake = Intake(game)
    first = sources[0] if sources else profile or ""
    intake.name = first.name if isinstance(first, File) else os.path.basename(os.path.abspath(first))
    for file in files_in([profile] if profile else []):
        read_toml(intake, file, is_profile=True)
    files = list(files_in(sources))
    for file in files:
        try:
            read_into(intake, file)
        except BadInput as error:
            if len(files) == 1:
                raise
            intake.refuse(file.name, 0, "", str(error).removeprefix(file.name).lstrip(":, "))
    if not intake.profile and not any(intake.tables.values()):
        causes = "".join(f"\n  {problem}" for problem in intake.problems)
        raise BadInput(f"No row could be read:{causes}" if causes else f"{intake.name} has no rows.")
    return intake


def with_files(base: Library, sources: Sequence[Source], profile: Source | None, replace: bool) -> Library:
    intake = take_in(base.game, sources, profile)
    notes = [Note("skipped", "row", str(problem)) for problem in intake.problems]
    notes += [
        Note("assumed", "row", f"{each.file}: {each.text}")
        for each in intake.remarks
        if each.text.endswith(_NOTICEABLE)
    ]
    return over(base, intake.layer(replace), (*base.notes, *notes))


def over(base: Library, layer: Layer, notes: tuple[Note, ...] = ()) -> Library:
    return Library(base.game, (*base.layers, layer), notes)


def report(intake: Intake, library: Library, name: str) -> Imported:
    game, own = intake.game, shipped(intake.game).tables
    facts = [game.facts(weapon, library) for weapon in intake.weapons]
    overrides = [
        row_name(table, row.cells)
        for table in (game.weapons, *game.tables)
        for key, row in intake.tables.get(table.name, {}).items()
        if key in own[table.name]
    ]
    unapplied = Counter(trait.text.lower() for each in facts for trait in each.traits if trait.rule is None)
    return Imported(
        game.id,
        name,
        {table: len(rows) for table, rows in intake.tables.items() if rows},
        tuple(each.name for each in facts),
        intake.profile is not None,
        tuple(overrides),
        dict(unapplied.most_common()),
        tuple(intake.problems),
        intake.remarks,
    )


def keep(base: Library, sources: Sequence[Source], name: str | None, replace: bool) -> Imported:
    """Import for later runs. An earlier import of the same name is replaced."""
    game, intake = base.game, take_in(base.game, sources)
    name = name or intake.name
    layer, path = intake.layer(replace), _path(game, name)
    imported = structs.replace(report(intake, over(base, layer), name), replaced=os.path.exists(path))
    order = max((read_kept(each).order for each in kept_files(game) if each != path), default=0) + 1
    tables = {table: dict(rows) for table, rows in layer.tables.items()}
    write_file(path, codec.dumps(Kept(FORMAT, order, name, layer.replace, tables, layer.profile)), with_folders=True)
    return imported


class KeptImport(Struct, frozen=True):
    name: str
    rows: dict[str, int]
    profile: bool
    replace: bool


class Imports(Struct, frozen=True):
    game: str
    imports: tuple[KeptImport, ...]


def imports(game: AnyGame) -> Imports:
    listed = [
        KeptImport(
            kept.name,
            {table: len(rows) for table, rows in kept.tables.items()},
            bool(kept.profile),
            kept.replace,
        )
        for kept in all_kept(game)
    ]
    return Imports(game.id, tuple(listed))


def forget(game: AnyGame, name: str) -> Imports:
    """Remove an import by its name, with or without its ending."""
    names = [each.name for each in imports(game).imports]
    wanted = os.path.basename(name.rstrip("/\\")).casefold()
    found = [each for each in names if each.casefold() in (name.casefold(), wanted)]
    found = found or [each for each in names if os.path.splitext(each)[0].casefold() == wanted]
    if len(found) != 1:
        hint = suggestion(name, names) or f" `pommel import {game.id} --list` shows them."
        raise BadInput(f"{game.id} has no one import called {quoted(name)}.{hint}")
    try:
        os.unlink(_path(game, found[0]))
    except OSError as error:
        raise BadSave(f"Cannot remove the import {quoted(name)}: {error.strerror}.") from None
    return imports(game)


def _path(game: AnyGame, name: str) -> str:
    return os.path.join(folder_of(game), f"{sha256(name.casefold().encode(errors='replace')).hexdigest()[:16]}.json")
