"""Writing a user's file so that a failure leaves the old one whole."""

import os
from contextlib import suppress

from pommel.errors import BadSave, quoted


def write_file(path: str | os.PathLike[str], data: bytes) -> None:
    final = os.path.realpath(path)
    draft = f"{final}.{os.getpid()}.part"
    try:
        if os.path.exists(final) and not os.path.isfile(final):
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
