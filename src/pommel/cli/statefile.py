"""`--state FILE`."""

from os.path import exists
from typing import Any

import msgspec

from pommel.catalog.writing import write_file
from pommel.kernel import codec


def load_state(path: str) -> dict[str, Any] | None:
    """A file that is missing or empty is a fresh start."""
    if not exists(path):
        return None
    from pommel.catalog.files import read_file

    file = read_file(path)
    return codec.typed(file.text.encode(), dict[str, Any], file.name) if file.data.strip() else None


def store_state(path: str, state: dict[str, Any]) -> None:
    write_file(path, msgspec.json.format(codec.dumps(state), indent=2) + b"\n")
