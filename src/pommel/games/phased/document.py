"""Reading a TOML table key by key, so that every mistake is found in one pass."""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from typing import Any, TypeVar

from pommel.errors import quoted, suggestion
from pommel.kernel.options import key_of
from pommel.parsing import cells

Choice = TypeVar("Choice", bound=StrEnum)


class Section:
    """Each reader notes what is wrong with its key and returns a usable value, so that reading goes on.
    A key with no default must be given."""

    def __init__(self, table: Mapping[str, Any], faults: list[str], path: str = "") -> None:
        self.faults = faults
        self.path = path
        self._entries: dict[str, tuple[str, Any]] = {}
        self._asked: list[str] = []
        for name, value in table.items():
            if key_of(name) in self._entries:
                self.fault(name, "it is given twice, in different spellings; keep one")
            self._entries[key_of(name)] = name, value

    def __iter__(self) -> Iterator[str]:
        """The keys as they were written."""
        return (name for name, _ in self._entries.values())

    def fault(self, key: str, what: str) -> None:
        self.faults.append(f"{self.path}{key}: {what}")

    def whole(self, key: str, low: int, high: int, default: int | None = None) -> int:
        value = self._take(key, default)
        if type(value) is int and low <= value <= high:
            return value
        quoted_number = isinstance(value, str) and value.strip().lstrip("+-").isdecimal()
        self._expected(key, f"a whole number from {low} to {high}{' without quotes' * quoted_number}", value)
        return high

    def wholes(self, key: str, low: int, high: int) -> tuple[int, ...]:
        values = self._take(key)
        if isinstance(values, list) and values and all(type(n) is int and low <= n <= high for n in values):
            return tuple(values)
        self._expected(key, f"a list of whole numbers from {low} to {high}, such as [1, 2, 3]", values)
        return ()

    def flag(self, key: str) -> bool:
        value = self._take(key, False)
        if not isinstance(value, bool):
            self._expected(key, "true or false", value)
        return value is True

    def text(self, key: str) -> str:
        value = self._take(key, "")
        if not isinstance(value, str):
            self._expected(key, "text in quotes", value)
        return str(value)

    def names(self, key: str) -> list[str]:
        values = self._take(key)
        values = [values] if isinstance(values, str) else values
        if isinstance(values, list) and all(isinstance(name, str) and name.strip() for name in values):
            return [name for entry in values for name in cells.listed(entry)]
        self._expected(key, 'a list of names, such as ["Axes", "Blades"]', values)
        return []

    def choice(self, key: str, choices: type[Choice], default: Choice | None = None) -> Choice:
        value = self._take(key, default)
        for choice in choices:
            if isinstance(value, str) and key_of(value) == key_of(choice):
                return choice
        self._expected(key, f"one of {', '.join(choices)}", value)
        return next(iter(choices))

    def section(self, key: str, expected: str = "") -> "Section":
        """A table within this one. A missing table is an empty one, so its own keys are what is missed."""
        table = self._take(key, {})
        if isinstance(table, Mapping):
            return Section(table, self.faults, f"{self.path}{key}.")
        self._expected(key, expected or f"a table, under the heading [{self.path}{key}]", table)
        return Section({}, [])

    def refuse(self, key: str, why: str) -> None:
        """A key that belongs elsewhere."""
        if self._entries.pop(key, None):
            self.fault(key, why)

    def close(self) -> None:
        """Every key that nothing has asked for is a mistake."""
        for key, (name, _) in self._entries.items():
            if key not in self._asked:
                hint = suggestion(key, self._asked) or f" Expected one of {', '.join(self._asked)}."
                self.fault(name, f"there is no such key.{hint}")

    def _take(self, key: str, default: object = None) -> Any:
        self._asked.append(key_of(key))
        return self._entries.get(key_of(key), (key, default))[1]

    def _expected(self, key: str, what: str, value: object) -> None:
        found = "it is missing" if value is None else f"found {_as_written(value)}"
        self.fault(key, f"expected {what}, but {found}")


def _as_written(value: object) -> str:
    if isinstance(value, str):
        return f"the text {quoted(value)}"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int) and value.bit_length() > 64:
        return "a far larger number"
    return "a table" if isinstance(value, Mapping) else quoted(value)[1:-1]
