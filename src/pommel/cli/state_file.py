"""`--state FILE`."""

from os.path import exists
from typing import Any

import msgspec

from pommel.catalog.writing import is_stdout, write_file
from pommel.errors import BadSave
from pommel.kernel import codec


def load_state(path: str) -> dict[str, Any] | None:
    """A file that is missing or empty is a fresh start."""
    if not exists(path) or is_stdout(path):
        return None
    import json

    from pommel.catalog.files import read_file

    file = read_file(path)
    try:
        return codec.typed(json.loads(file.data), dict[str, Any], file.name) if file.data.strip() else None
    except (ValueError, RecursionError) as error:
        raise BadSave(f"{file.name} is not a state that pommel wrote: {error}.") from None


def store_state(path: str, state: dict[str, Any]) -> None:
    write_file(path, msgspec.json.format(codec.dumps(state), indent=2) + b"\n")
