"""Reading a user's files into a library, for one run or to keep."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import count

from msgspec import Struct, structs

from pommel.app.files.kept import FORMAT, Kept, Unreadable, all_kept, changing, path_of
from pommel.catalog.documents import read_toml
from pommel.catalog.files import File, Path, printable
from pommel.catalog.formats import files_in, read_into
from pommel.catalog.intake import HEADLESS, NUMBERED, UNREAD, Intake, Problem, Remark
from pommel.catalog.library import Layer, Library, shipped, shipped_library
from pommel.catalog.rows import row_name
from pommel.catalog.writing import write_file
from pommel.errors import BadInput, quoted, suggestion
from pommel.kernel import codec
from pommel.kernel.game import AnyGame
from pommel.kernel.steps import Note

Source = Path | File
_NOTICEABLE = (NUMBERED, HEADLESS, UNREAD)


class Imported(Struct, frozen=True):
    """What was read. `rows` counts them by table, `overrides` names the shipped rows that they replace, and
    `unapplied` counts the weapons that have each trait which nothing implements. `replaced` says that it took an
    earlier import's place, and `beside` names one from another source whose name it would have had. `hides`
    names the rows of other imports that its own now stand in for."""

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
    beside: str = ""
    hides: tuple[str, ...] = ()


def take_in(
    game: AnyGame,
    sources: Sequence[Source],
    profile: Source | None = None,
    *,
    base: Library | None = None,
    replace: bool = False,
) -> Intake:
    """Read files that will lie over `base`. No row takes figures from a shipped one that is hidden, whether by
    `base`, by `replace` or by a profile among the files."""
    if not sources and not profile:
        raise BadInput("Name a file to import.", field="files")
    profiles, files = list(files_in([profile] if profile else [])), list(files_in(sources))
    name = _name_of(sources[0] if sources else profile or "")
    if not replace and not profile:
        intake = _filled(Intake(game, (base or shipped_library(game)).shown_shipped()), name, profiles, files)
        if intake.profile is None:
            return intake
    return _filled(Intake(game, {}), name, profiles, files)


def _name_of(source: Source) -> str:
    return source.name if isinstance(source, File) else printable(os.path.basename(os.path.abspath(source)))


def _filled(intake: Intake, name: str, profiles: list[File], files: list[File]) -> Intake:
    """Among several files, one that cannot be read is a problem like a bad row. It is an error only if
    nothing at all is left."""
    intake.name = name
    for file in profiles:
        read_toml(intake, file, is_profile=True)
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
    intake = take_in(base.game, sources, profile, base=base, replace=replace)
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
    """Import for later runs. It takes the place of an import called `name`, or with no name, of one from the
    same files. Any other import stays."""
    if name not in (None, "") and not (isinstance(name, str) and name.strip() and name.isprintable()):
        raise BadInput(f"--name: {quoted(name)} is not a name. Give some text on one line.", field="name")
    game, paths = base.game, _lasting_paths(sources)
    with changing(game):
        earlier = all_kept(game)
        path = path_of(game, name) if name else _from_same_paths(earlier, sources, paths)
        others = [kept for at, kept in earlier.items() if at != path and isinstance(kept, Kept)]
        intake = take_in(game, sources, base=Library(game, tuple(kept.layer for kept in others)), replace=replace)
        layer = intake.layer(replace)
        tables = {table: dict(rows) for table, rows in layer.tables.items()}
        order = max((kept.order for kept in others), default=0) + 1
        new = Kept(FORMAT, order, intake.name, layer.replace, tables, layer.profile, paths)
        new.name = name or (earlier[path].name if path else _free_name(game, earlier, new))
        path = path or path_of(game, new.name)
        imported = report(intake, over(base, layer), new.name)
        write_file(path, codec.dumps(new))
    namesake = None if name or path in earlier else earlier.get(path_of(game, intake.name))
    beside, hides = namesake.name if namesake else "", tuple(_hidden(game, others, new))
    return structs.replace(imported, replaced=path in earlier, beside=beside, hides=hides)


def _hidden(game: AnyGame, earlier: Sequence[Kept], new: Kept) -> Iterator[str]:
    for kept in earlier:
        for table in game.weapons, *game.tables:
            rows = new.tables.get(table.name, {})
            for key, row in kept.tables.get(table.name, {}).items():
                if key in rows and rows[key].cells != row.cells:
                    yield f"{row_name(table, row.cells)} ({kept.name})"


def _lasting_paths(sources: Sequence[Source]) -> tuple[str, ...]:
    """Empty if any is an upload or a pipe, which could hold anything the next time."""
    paths = [
        printable(os.path.realpath(each))
        for each in sources
        if isinstance(each, str | os.PathLike) and (os.path.isfile(each) or os.path.isdir(each))
    ]
    return tuple(paths) if len(paths) == len(sources) else ()


def _from_same_paths(earlier: Mapping[str, Kept | Unreadable], sources: Sequence[Source], paths: Sequence[str]) -> str:
    """The fullest import whose files are all being read again, unless the user gave it a name of its own."""
    names = {_name_of(each).casefold() for each in sources} if paths else set()
    sizes = {
        path: len(kept.sources)
        for path, kept in earlier.items()
        if isinstance(kept, Kept)
        and kept.sources
        and {*kept.sources} <= {*paths}
        and names & {kept.name.casefold(), re.sub(r" \([0-9]+\)$", "", kept.name.casefold())}
    }
    return max(sizes, key=sizes.__getitem__, default="")


def _free_name(game: AnyGame, earlier: Mapping[str, Kept | Unreadable], new: Kept) -> str:
    """Its own name, numbered past each import that would lose something by giving way."""

    def is_free(name: str) -> bool:
        old = earlier.get(path_of(game, name))
        if isinstance(old, Unreadable):
            return old.damaged
        return old is None or (not old.sources and (old.tables, old.profile) == (new.tables, new.profile))

    return next(filter(is_free, (new.name + f" ({number})" * (number > 1) for number in count(1))))


class KeptImport(Struct, frozen=True):
    """`problem` says why it cannot be read, if it cannot."""

    name: str
    rows: dict[str, int]
    profile: bool
    replace: bool
    sources: tuple[str, ...] = ()
    problem: str = ""


class Imports(Struct, frozen=True):
    game: str
    imports: tuple[KeptImport, ...]


def imports(game: AnyGame) -> Imports:
    return Imports(game.id, tuple(map(_listed, all_kept(game).values())))


def _listed(kept: Kept | Unreadable) -> KeptImport:
    if isinstance(kept, Unreadable):
        return KeptImport(kept.name, {}, False, False, problem=kept.problem)
    counts = {table: len(rows) for table, rows in kept.tables.items()}
    return KeptImport(kept.name, counts, bool(kept.profile), kept.replace, kept.sources)


def forget(game: AnyGame, name: str) -> Imports:
    """Remove an import by its name, with or without its ending, or by the path that it came from."""
    with changing(game):
        earlier = all_kept(game)
        found = _called(game, earlier, name)
        if len(found) != 1:
            names = [kept.name for kept in earlier.values()]
            hint = suggestion(name, names) or f" `pommel import {game.id} --list` shows them."
            raise BadInput(f"{game.id} has no one import called {quoted(name)}.{hint}")
        os.unlink(found[0])
    return imports(game)


def _called(game: AnyGame, earlier: Mapping[str, Kept | Unreadable], name: str) -> list[str]:
    """The paths of the imports that the closest reading of `name` fits."""
    if exact := [at for at, kept in earlier.items() if at == path_of(game, name) or kept.name == name]:
        return exact
    sources = {at: kept.sources if isinstance(kept, Kept) else () for at, kept in earlier.items()}
    if by_source := [at for at in earlier if sources[at][:1] == (printable(os.path.realpath(name)),)]:
        return by_source
    bare = os.path.basename(name.rstrip("/\\"))
    # A path with folders in it is never taken for an import known to come from elsewhere.
    return [
        at
        for at, kept in earlier.items()
        if bare.casefold() in (kept.name.casefold(), os.path.splitext(kept.name)[0].casefold())
        and (bare == name.rstrip("/\\") or not sources[at])
    ]
