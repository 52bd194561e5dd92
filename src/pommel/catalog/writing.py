"""Writing a user's file so that a failure leaves the old one whole."""

import os
from contextlib import suppress

from pommel.errors import BadSave, quoted


def write_file(path: str | os.PathLike[str], data: bytes, *, with_folders: bool = False) -> None:
    final = os.path.realpath(path)
    draft = f"{final}.{os.getpid()}.part"
    try:
        if with_folders:
            os.makedirs(os.path.dirname(final), exist_ok=True)
        if os.path.exists(path) and not os.path.isfile(path):
            with open(path, "wb") as stream:
                stream.write(data)
            return
        with open(draft, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, final)
    except OSError as error:
        with suppress(OSError):
            os.unlink(draft)
        raise BadSave(f"Cannot write {quoted(path)}: {str(error.strerror).lower()}.") from None
