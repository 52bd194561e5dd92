"""Opening and making the file. Everything happens inside one transaction, or not at all."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from pommel.errors import BadSave, quoted
from pommel.kernel import codec
from pommel.storage.records import FORMAT, TableDocument

APPLICATION_ID = int.from_bytes(b"Poml")
_PATIENCE_S = 30
_SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE game (id TEXT NOT NULL, seed TEXT NOT NULL, head INTEGER NOT NULL, version INTEGER NOT NULL);
CREATE TABLE records (key TEXT PRIMARY KEY, value BLOB NOT NULL);
CREATE TABLE steps (number INTEGER PRIMARY KEY, entry BLOB NOT NULL, changes BLOB NOT NULL);
CREATE TABLE figures (layer INTEGER, kind TEXT, key TEXT, row BLOB NOT NULL, UNIQUE (layer, kind, key));
"""


@contextmanager
def transaction(path: Path, *, write: bool) -> Iterator[sqlite3.Connection]:
    """A writer takes the lock before it reads, so that two at once cannot lose an update."""
    if not os.path.isfile(path):
        raise BadSave(f"There is no table at {path}. `pommel table new FILE --game GAME` makes one.")
    try:
        with closing(sqlite3.connect(path, timeout=_PATIENCE_S, isolation_level=None)) as db:
            db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
                raise BadSave(f"{path.name} is not a pommel table.")
            check_format(db.execute("PRAGMA user_version").fetchone()[0], path.name)
            # SQLite misses whole pages itself, but reads a cut one as zeros. By now it has rolled back any crash.
            if os.path.getsize(path) % db.execute("PRAGMA page_size").fetchone()[0]:
                raise sqlite3.DatabaseError("it ends in the middle of a page")
            yield db
            db.commit()
    except (sqlite3.Error, UnicodeDecodeError) as error:
        raise BadSave(_explained(path.name, error)) from None


def check_format(format: int, name: str) -> None:
    if format > FORMAT:
        raise BadSave(f"{name} is from a newer pommel (format {format}); upgrade to open it. It is untouched.")
    if format < 1:
        raise BadSave(f"{name} is damaged: it has no format version. It is untouched.")


def _explained(name: str, error: Exception) -> str:
    code = getattr(error, "sqlite_errorname", "")
    if code == "SQLITE_NOTADB":
        return f"{name} is not a pommel table, or its start is damaged. It is untouched."
    if code.startswith("SQLITE_BUSY"):
        return f"Another program has held {name} for {_PATIENCE_S} seconds. Nothing was changed; try again."
    if code.startswith(("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM")):
        return f"{name} cannot be written ({error}). Nothing was changed; check its disk and its permissions."
    return f"{name} is damaged ({error}). It is untouched; restore it from a copy or an export."


def create(path: Path, document: TableDocument) -> None:
    """The table is made whole or not at all, and never over another file."""
    with closing(sqlite3.connect(":memory:")) as draft:
        _fill(draft, document)
        _claim(path)
        try:
            # On opening an empty file, SQLite discards the journal of any earlier table of that name.
            with closing(sqlite3.connect(path)) as db:
                draft.backup(db)
        except BaseException as error:
            path.unlink()
            if isinstance(error, sqlite3.Error):
                raise BadSave(_explained(path.name, error)) from None
            raise


def _fill(db: sqlite3.Connection, document: TableDocument) -> None:
    db.executescript(_SCHEMA)
    db.execute("INSERT INTO game VALUES (?, ?, ?, 0)", (document.game, document.seed, document.head))
    records = [(key, codec.dumps(value)) for key, value in document.records.items() if value is not None]
    db.executemany("INSERT INTO records VALUES (?, ?)", records)
    db.executemany(
        "INSERT INTO figures VALUES (?, ?, ?, ?)", [(*place, codec.dumps(row)) for *place, row in document.rows]
    )
    steps = [(step.entry.number, codec.dumps(step.entry), codec.dumps(step.changes)) for step in document.steps]
    db.executemany("INSERT INTO steps VALUES (?, ?, ?)", steps)
    db.commit()


def _claim(path: Path) -> None:
    """Of two programs that want the name at once, only one gets it."""
    try:
        with suppress(FileExistsError):
            path.parent.mkdir(parents=True)
        path.touch(exist_ok=False)
    except FileExistsError:
        message = f"{quoted(path.name)} exists already. Choose another name, or open it with `pommel table use`."
        raise BadSave(message) from None
    except OSError as error:
        raise BadSave(f"Cannot write {quoted(path)}: {str(error.strerror).lower()}.") from None
