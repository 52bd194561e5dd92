"""A saved table, as Python sees it."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from pommel.app.attack import Result
from pommel.app.campaign import actions, checks, participants, roster, turns, views
from pommel.app.campaign.session import TableSession
from pommel.app.prepared import END_TURN, find_procedure
from pommel.app.sources import library_for, many, read_rulings
from pommel.errors import BadInput, Conflict, quoted
from pommel.kernel import codec
from pommel.kernel.book import choose
from pommel.storage import database
from pommel.storage.ledger import Ledger, flattened
from pommel.storage.records import FORMAT, Entry, Settings, StoredImport, Whole

if TYPE_CHECKING:
    from pommel.app.files.loading import Imported
    from pommel.app.odds import Odds
    from pommel.catalog.files import FileOrPath

    Stocks = Mapping[str, int] | Sequence[str] | str | None
    Names = str | Sequence[str]


class Table:
    """A group's game in one file. Each method is one transaction, and nothing is held open between them.

    With `version`, from `log()`, a change is refused with `Conflict` if the table has moved on since.
    `last_entry` is what this object last wrote to the log.
    """

    def __init__(self, path: str | os.PathLike[str], *, version: int | None = None) -> None:
        self.path = Path(os.path.abspath(path))
        self._version = version
        self.last_entry = Entry(0, 0, "")

    @classmethod
    def create(
        cls,
        path: str | os.PathLike[str],
        game: str,
        *,
        seed: int | str | None = None,
        rulings: Mapping[str, str] | Sequence[str] = (),
        catalog: Any = None,
        profile: FileOrPath | None = None,
        replace: bool = False,
    ) -> Table:
        """The table keeps its own copy of the catalog's and the profile's figures."""
        library = library_for(game, catalog, profile, replace)
        if bad := [note for note in library.notes if note.kind == "skipped"]:
            raise BadInput("Mend these rows first:" + "".join(f"\n  {note.text}" for note in bad))
        layers = dict(enumerate(library.layers, 1))
        figures = [
            StoredImport(id, each.name, tuple(each.tables), each.profile, each.replace) for id, each in layers.items()
        ]
        settings = Settings(choose(library.game.rulings_by_id, read_rulings(rulings)), tuple(figures))
        rows = tuple(row for id, layer in layers.items() for row in flattened(id, layer))
        dice = os.urandom(8).hex() if seed is None else str(seed)
        table = cls(path)
        database.create(table.path, Whole(FORMAT, library.game.id, dice, records={"settings": settings}, rows=rows))
        return table

    @classmethod
    def restore(cls, path: str | os.PathLike[str], exported: str) -> Table:
        """Make a new table from what `export` gave."""
        from pommel.app.campaign.restoring import read_export

        table = cls(path)
        database.create(table.path, read_export(exported))
        return table

    @contextmanager
    def _sitting(self, *, write: bool = True) -> Iterator[TableSession]:
        with database.transaction(self.path, write=write) as db:
            ledger = Ledger(db)
            if write and self._version not in (None, ledger.version):
                raise Conflict("The table has changed since you last saw it, so nothing was done. Look again.")
            yield TableSession(ledger)
        self.last_entry = ledger.recorded or self.last_entry

    @property
    def game(self) -> str:
        with self._sitting(write=False) as at:
            return at.game.id

    def seats(self, name: str) -> bool:
        with self._sitting(write=False) as at:
            return at.ledger.has(name)

    def show(self) -> views.TableView:
        with self._sitting(write=False) as at:
            return views.view(at)

    def log(self, last: int = 20) -> views.Log:
        with self._sitting(write=False) as at:
            return views.log(at, last)

    def snapshot(self, last: int = 20) -> tuple[views.TableView, views.Log]:
        """`show` and `log` at one moment."""
        with self._sitting(write=False) as at:
            return views.view(at), views.log(at, last)

    def export(self) -> str:
        """Everything, the log and what can be undone included, as JSON."""
        with self._sitting(write=False) as at:
            return codec.dumps(at.ledger.whole()).decode()

    def add(
        self,
        name: str = "",
        *,
        file: Any = None,
        count: int = 1,
        attack: Names = (),
        ammunition: Stocks = None,
        **options: Any,
    ) -> Entry:
        """Seat a character from a `file`, from options, or from both; or one from each of a list of files.
        `attack` names weapons or gives stat lines."""
        with self._sitting() as at:
            return roster.add(at, name, file, count, attack, ammunition, options)

    def edit(
        self, name: str, *, attack: Names = (), drop: Names = (), ammunition: Stocks = None, **options: Any
    ) -> Entry:
        """Change options or stocks of ammunition, `drop` weapons, or add them with `attack`. With a weapon's
        options, such as `loaded=`, `attack` may name one that is carried already."""
        with self._sitting() as at:
            return roster.edit(at, name, attack, drop, ammunition, options)

    def remove(self, name: str, *more: str) -> Entry:
        with self._sitting() as at:
            return roster.remove(at, (name, *more))

    def order(self, name: str, *more: str) -> Entry:
        """Put these first in the turn order."""
        with self._sitting() as at:
            return roster.reorder(at, (name, *more))

    def attack(self, attacker: str, *targets: str, weapon: str = "", turn: bool = False, **options: Any) -> Result:
        """It takes what `pommel.attack` takes. Each of `also` gives options for one further target."""
        with self._sitting() as at:
            return actions.play(at, (attacker, *targets), weapon, options, turn=turn)

    def resolve(self, procedure: str, actor: str, *targets: str, weapon: str = "", **options: Any) -> Result:
        """Any of the game's procedures: reload, recharge, buy, repair, wield and the rest."""
        with self._sitting() as at:
            found = find_procedure(at.game, procedure)
            if found.name == END_TURN:
                raise BadInput("A table ends turns by itself: use `pommel table end-turn`.", field="procedure")
            return actions.play(at, (actor, *targets), weapon, options, found)

    def odds(
        self,
        attacker: str,
        *targets: str,
        weapon: str = "",
        procedure: str = "",
        turn: bool = False,
        rounds: int | None = None,
        **options: Any,
    ) -> Odds:
        """Odds from the present state, which they leave as it is."""
        from pommel.app.odds import odds

        for name in "seed", "dice":
            if options.get(name) is not None:
                raise BadInput(f"Odds roll nothing, so leave out --{name}.", field=name)
        if procedure and (turn or rounds is not None):
            name = "turn" if turn else "rounds"
            raise BadInput(f"--{name} is for attacks, so it does not go with --procedure.", field=name)
        with self._sitting(write=False) as at:
            found = find_procedure(at.game, procedure) if procedure else None
            cast, start = participants.prepare(at, (attacker, *targets), weapon, options, found)
            at.ledger.let_go()
            return odds(start.noting(*participants.borrowed(cast, start)), turn=turn, rounds=rounds)

    def damage(self, name: str, amount: object, type: str | None = None, **options: Any) -> Result:
        """Harm from outside, such as a fireball. The `amount` may be dice."""
        if type and (other := options.get("harm_type")) and other != type:
            message = f"The type is given twice: as {quoted(type)}, and as --harm-type {quoted(other)}."
            raise BadInput(message, field="harm_type")
        with self._sitting() as at:
            source = at.dice(options)
            taken, rolled = roster.read_amount(at, amount, source)
            options |= {"amount": taken, "harm_type": type or options.get("harm_type")}
            return actions.play(at, (name,), "", options, find_procedure(at.game, "damage"), rolled=(source, rolled))

    def heal(self, name: str, amount: object, *, seed: Any = None, dice: Any = None) -> Entry:
        with self._sitting() as at:
            return roster.heal(at, name, amount, {"seed": seed, "dice": dice})

    def set_condition(self, name: str, condition: str, *, rounds: int | None = None, damage: str = "") -> Entry:
        """`damage` gives the dice of a lingering one, such as bleeding."""
        with self._sitting() as at:
            return roster.set_condition(at, name, condition, rounds, damage)

    def clear_condition(self, name: str, condition: str) -> Entry:
        with self._sitting() as at:
            return roster.clear_condition(at, name, condition)

    def end_turn(self, name: str = "", *, seed: Any = None, dice: Any = None) -> Entry:
        """End the present turn, or this character's. Durations run down, and the next one's bleeding is rolled."""
        with self._sitting() as at:
            return turns.end_turn(at, name, {"seed": seed, "dice": dice})

    def set_rulings(self, rulings: Mapping[str, str] | Sequence[str] | str) -> Entry:
        with self._sitting() as at:
            chosen, settings = choose(at.game.rulings_by_id, read_rulings(rulings)), at.ledger.settings
            at.ledger.settings = replace(settings, rulings=settings.rulings | chosen)
            if not chosen:
                raise BadInput("Say which ruling to change.", field="ruling")
            return at.ledger.record("Ruling: " + ", ".join(f"{id}={choice}" for id, choice in chosen.items()))

    def import_files(self, file: FileOrPath, *more: FileOrPath, hide_shipped: bool = False) -> Imported:
        """Add weapons, figures or a profile to this table alone."""
        from pommel.app.files import loading

        with self._sitting() as at:
            intake = loading.read_files(at.game, many((file, *more)), base=at.library, replace=hide_shipped)
            layer = intake.layer(hide_shipped)
            imported, settings = (
                loading.report(intake, at.library.with_layer(layer), layer.name),
                at.ledger.settings,
            )
            at.ledger.settings = replace(settings, figures=(*settings.figures, at.ledger.store_layer(layer)))
            checks.check_still_usable(at, TableSession(at.ledger), layer.name)
            at.ledger.record(f"Imported {layer.name}")
        return imported

    def undo(self) -> Entry:
        """Put back everything as it was before the last action, and return that action's entry."""
        with self._sitting() as at:
            return at.ledger.undo()

    def redo(self) -> Entry:
        with self._sitting() as at:
            return at.ledger.redo()
