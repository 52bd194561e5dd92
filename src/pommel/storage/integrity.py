"""Whether an exported table's records fit together, as they stand and wherever undo and redo can take them."""

from collections.abc import Iterable, Mapping
from typing import NoReturn

from pommel.errors import BadSave, quoted
from pommel.kernel import codec
from pommel.messages import Message
from pommel.storage.ledger import member_key
from pommel.storage.records import Initiative, Member, Order, Record, Settings, TableDocument

_KINDS: dict[str, type[Record]] = {"order": Order, "initiative": Initiative, "settings": Settings}
_COUNTS = range(10**9)


def damaged(cause: str) -> NoReturn:
    stop = "" if cause.endswith((".", "?")) else "."
    raise BadSave(Message("The exported table is damaged: {}{}", cause, stop)) from None


def checked_records(document: TableDocument) -> list[Record]:
    """Every version of every record."""
    numbers = [step.entry.number for step in document.steps]
    if numbers != list(range(1, len(numbers) + 1)) or not 0 <= document.head <= len(numbers):
        damaged("its log is not numbered in order")
    if len({row[:3] for row in document.rows}) < len(document.rows) or any(
        row[0] not in _COUNTS for row in document.rows
    ):
        damaged("an imported row is repeated, or has a layer out of range")
    present = {key: _read(key, value) for key, value in document.records.items()}
    _check_order(present, "")
    _check_seats(present, "")
    steps = [
        (step.entry.number, {key: (_read(key, old), _read(key, new)) for key, (old, new) in step.changes.items()})
        for step in document.steps
    ]
    undoing = [(number, {key: (new, old) for key, (old, new) in pairs.items()}) for number, pairs in steps]
    _follow(present, reversed(undoing[: document.head]))
    _follow(present, steps[document.head :])
    logged = [each for _, pairs in steps for pair in pairs.values() for each in pair]
    return [each for each in (*present.values(), *logged) if each]


def _read(key: str, value: object) -> Record | None:
    if value is None:
        return None
    record = codec.typed(value, _KINDS.get(key, Member), f"The exported table's record {quoted(key)}")
    match record:
        case Member(sheet=sheet) if key != member_key(sheet.name) or not (sheet.name and sheet.name.isprintable()):
            damaged(f"the record {quoted(key)} holds a character named {quoted(sheet.name)}")
        case Order() if record.round not in _COUNTS or record.rolls not in _COUNTS:
            damaged("its round or its count of rolls is out of range")
        case Settings() if any(each.id not in _COUNTS for each in record.figures):
            damaged("an import's id is out of range")
    return record


def _follow(
    start: Mapping[str, Record | None], steps: Iterable[tuple[int, Mapping[str, tuple[Record | None, Record | None]]]]
) -> None:
    """Figures may differ from the log's, so that an export can be edited by hand. Who is seated may not."""
    records = dict(start)
    for number, changes in steps:
        for key, (expected, result) in changes.items():
            if _names(records.get(key)) != _names(expected):
                damaged(f"entry {number} of its log and the record {quoted(key)} name different characters")
            records[key] = result
        if any(_names(expected) != _names(result) for expected, result in changes.values()):
            _check_seats(records, f" at entry {number} of its log")
        if "order" in changes or "initiative" in changes:
            _check_order(records, f", at entry {number} of its log")


def _check_seats(records: Mapping[str, Record | None], when: str) -> None:
    seated = sorted(each.sheet.name for each in records.values() if isinstance(each, Member))
    if _names(records.get("order")) != seated:
        damaged(f"its turn order and its characters differ{when}")


def _check_order(records: Mapping[str, Record | None], when: str) -> None:
    order, initiative = records.get("order") or Order(), records.get("initiative")
    assert isinstance(order, Order) and isinstance(initiative, Initiative | None)
    if fault := order.fault(initiative):
        damaged(fault + when)


def _names(record: Record | None) -> list[str]:
    if isinstance(record, Order):
        return sorted(record.names)
    return [record.sheet.name] if isinstance(record, Member) else []
