"""A table within one transaction: its records, its imported rows, and the log that undoes them."""

import re
import sqlite3
from collections.abc import Iterator, Mapping

from pommel.catalog.library import Layer
from pommel.catalog.rows import Row
from pommel.errors import BadInput, BadSave
from pommel.kernel import codec
from pommel.messages import Mention, plural, worded
from pommel.storage.records import (
    FORMAT,
    Changes,
    Entry,
    Initiative,
    JsonObject,
    LogStep,
    Member,
    Order,
    Record,
    Settings,
    StoredImport,
    TableDocument,
)

_WHAT = "The table is damaged and was left untouched. A record"


def member_key(name: str) -> str:
    """`orc1`, `Orc 1` and `orc-1` are one name."""
    return "member:" + (re.sub(r"[\s_#-]", "", name.casefold()) or name)


def _in_words(mention: Mention) -> str:
    """Every front end shows the same log, so it spells no option in the way of any one of them."""
    name = mention.name.replace("_", " ")
    return f"{name} {mention.value}" if isinstance(mention.value, str) else "not " * (mention.value is False) + name


class Ledger:
    """Changes made with `put` are saved, as one step, by `record`."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db
        about = db.execute("SELECT id, seed, head, version FROM game").fetchone()
        self.game, self.seed, self.head, self.version = codec.typed(about, tuple[str, str, int, int], _WHAT)
        self.recorded: Entry | None = None
        self._changes: Changes = {}

    def _stored(self, key: str) -> JsonObject | None:
        if key in self._changes:
            return self._changes[key][1]
        found = self.db.execute("SELECT value FROM records WHERE key = ?", (key,)).fetchone()
        return None if found is None else codec.typed(found[0], JsonObject, _WHAT)

    def _put(self, key: str, record: Record | None) -> None:
        before = self._changes[key][0] if key in self._changes else self._stored(key)
        self._changes[key] = before, None if record is None else codec.typed(codec.dumps(record), JsonObject, _WHAT)

    @property
    def order(self) -> Order:
        return codec.typed(self._stored("order") or {}, Order, _WHAT)

    @order.setter
    def order(self, order: Order) -> None:
        self._put("order", order)

    @property
    def settings(self) -> Settings:
        return codec.typed(self._stored("settings") or {}, Settings, _WHAT)

    @settings.setter
    def settings(self, settings: Settings) -> None:
        self._put("settings", settings)

    @property
    def initiative(self) -> Initiative | None:
        stored = self._stored("initiative")
        return None if stored is None else codec.typed(stored, Initiative, _WHAT)

    @initiative.setter
    def initiative(self, initiative: Initiative | None) -> None:
        self._put("initiative", initiative)

    def members(self) -> dict[str, Member]:
        """Everyone as last saved, by name, in the order seated."""
        rows = self.db.execute("SELECT value FROM records WHERE key LIKE 'member:%'")
        found = {(member := codec.typed(value, Member, _WHAT)).sheet.name: member for (value,) in rows}
        if found.keys() != set(names := self.order.names):
            raise BadSave("The table is damaged and was left untouched: its turn order and its characters differ.")
        return {name: found[name] for name in names}

    def put(self, member: Member) -> None:
        self._put(member_key(member.sheet.name), member)

    def drop(self, name: str) -> None:
        self._put(member_key(name), None)

    def record(self, text: str, overruled: tuple[str, ...] = (), details: tuple[str, ...] = ()) -> Entry:
        """Save the changes as the next step. Whatever was undone can no longer be redone."""
        entry = self.recorded = worded(Entry(self.head + 1, self.order.round, text, overruled, details), _in_words)
        changes = {key: pair for key, pair in self._changes.items() if pair[0] != pair[1]}
        self.db.execute("DELETE FROM steps WHERE number > ?", (self.head,))
        self.db.execute("INSERT INTO steps VALUES (?, ?, ?)", (entry.number, codec.dumps(entry), codec.dumps(changes)))
        self._write({key: after for key, (_, after) in changes.items()}, entry.number)
        return entry

    def undo(self, steps: int) -> Entry:
        self._check_steps("undo", steps, self.head)
        for _ in range(steps):
            step = self._step(self.head)
            self._write({key: before for key, (before, _) in step.changes.items()}, self.head - 1)
        return step.entry

    def redo(self, steps: int) -> Entry:
        self._check_steps(
            "redo", steps, self.db.execute("SELECT coalesce(max(number), 0) FROM steps").fetchone()[0] - self.head
        )
        for _ in range(steps):
            step = self._step(self.head + 1)
            self._write({key: after for key, (_, after) in step.changes.items()}, self.head + 1)
        return step.entry

    def _check_steps(self, verb: str, wanted: int, there: int) -> None:
        if wanted > there:
            only = f"There {'is' if there == 1 else 'are'} only {plural(there, 'action')} to {verb}. Nothing was done."
            raise BadInput(only if there > 0 else f"There is nothing to {verb}.", field="steps")

    @property
    def can_redo(self) -> bool:
        return self.db.execute("SELECT 1 FROM steps WHERE number > ?", (self.head,)).fetchone() is not None

    def _step(self, number: int) -> LogStep:
        found = self.db.execute("SELECT entry, changes FROM steps WHERE number = ?", (number,)).fetchone()
        if found is None:
            raise BadSave(f"{_WHAT} of its log is missing.")
        return LogStep(codec.typed(found[0], Entry, _WHAT), codec.typed(found[1], Changes, _WHAT))

    def _write(self, records: Mapping[str, JsonObject | None], head: int) -> None:
        for key, value in records.items():
            if value is None:
                self.db.execute("DELETE FROM records WHERE key = ?", (key,))
            else:
                self.db.execute("INSERT OR REPLACE INTO records VALUES (?, ?)", (key, codec.dumps(value)))
        self.head, self.version, self._changes = head, self.version + 1, {}
        self.db.execute("UPDATE game SET head = ?, version = ?", (self.head, self.version))
        self.db.execute(f"PRAGMA user_version = {FORMAT}")

    def release_lock(self) -> None:
        """Stop holding up writers during long work. Imported rows never change, so they can still be read."""
        self.db.commit()

    def log(self, last: int) -> tuple[Entry, ...]:
        query = "SELECT entry FROM steps WHERE number <= ? AND number > ? ORDER BY number"
        return tuple(codec.typed(row[0], Entry, _WHAT) for row in self.db.execute(query, (self.head, self.head - last)))

    def layers(self) -> tuple[Layer, ...]:
        return tuple(
            Layer(
                {kind: _StoredRows(self.db, each.id, kind) for kind in each.tables},
                each.profile,
                each.replace,
            )
            for each in self.settings.figures
        )

    def store_layer(self, layer: Layer) -> StoredImport:
        """Rows are never deleted, so that undo and redo need only switch a layer off and on."""
        id = self.db.execute("SELECT coalesce(max(layer), 0) + 1 FROM figures").fetchone()[0]
        rows = [(*place, codec.dumps(row)) for *place, row in flattened(id, layer)]
        self.db.executemany("INSERT INTO figures VALUES (?, ?, ?, ?)", rows)
        return StoredImport(id, layer.name, tuple(layer.tables), layer.profile, layer.replace)

    def document(self) -> TableDocument:
        keys = [key for (key,) in self.db.execute("SELECT key FROM records ORDER BY key")]
        numbers = [number for (number,) in self.db.execute("SELECT number FROM steps ORDER BY number")]
        rows = self.db.execute("SELECT layer, kind, key, row FROM figures ORDER BY rowid")
        return TableDocument(
            FORMAT,
            self.game,
            self.seed,
            self.head,
            {key: self._stored(key) for key in keys},
            tuple((layer, kind, key, codec.typed(row, Row, _WHAT)) for layer, kind, key, row in rows),
            tuple(self._step(number) for number in numbers),
        )


def flattened(id: int, layer: Layer) -> list[tuple[int, str, str, Row]]:
    return [(id, kind, key, row) for kind, rows in layer.tables.items() for key, row in rows.items()]


class _StoredRows(Mapping[str, Row]):
    def __init__(self, db: sqlite3.Connection, layer: int, kind: str) -> None:
        self.db = db
        self.where = layer, kind

    def __getitem__(self, key: str) -> Row:
        query = "SELECT row FROM figures WHERE layer = ? AND kind = ? AND key = ?"
        found = self.db.execute(query, (*self.where, key.encode(errors="replace").decode())).fetchone()
        if found is None:
            raise KeyError(key)
        return codec.typed(found[0], Row, _WHAT)

    def __iter__(self) -> Iterator[str]:
        query = "SELECT key FROM figures WHERE layer = ? AND kind = ? ORDER BY rowid"
        return iter([key for (key,) in self.db.execute(query, self.where)])

    def __len__(self) -> int:
        count: int = self.db.execute(
            "SELECT count(*) FROM figures WHERE layer = ? AND kind = ?", self.where
        ).fetchone()[0]
        return count
