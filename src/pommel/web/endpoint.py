"""One kind of request: the fields that it acts on, and its answer."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

import msgspec
from starlette.responses import Response

from pommel import api
from pommel.errors import BadInput
from pommel.kernel import codec
from pommel.messages import worded
from pommel.parsing.documents import key_of
from pommel.render.csv import as_csv
from pommel.web.bodies import Body
from pommel.web.wording import as_label

B = TypeVar("B", bound=Body)

_UNREADABLE = msgspec.MsgspecError, UnicodeError, RecursionError
_CLASHES = (("odds", "seed"), ("odds", "dice"), ("procedure", "turn"))


class Endpoint(Generic[B]):
    """`fields` and `formats` are names with spaces between. Any other field must be left at its default."""

    def __init__(self, kind: type[B], fields: str, work: Callable[[B], object], formats: str = "") -> None:
        self.kind = kind
        self.fields = fields.split()
        self.work = work
        self.formats = ["json", *formats.split()]

    def answer(self, data: bytes) -> Response:
        body = self._read(data)
        self._check(body)
        result: Any = worded(self.work(body), as_label)
        if body.format == "markdown":
            return Response(api.to_markdown(result), media_type="text/markdown")
        if body.format == "csv":
            return Response(as_csv(result), media_type="text/csv")
        return Response(codec.dumps(result), media_type="application/json")

    def _read(self, data: bytes) -> B:
        try:
            return msgspec.json.decode(data or b"{}", type=self.kind)
        except _UNREADABLE as error:
            raise BadInput(f"The request cannot be read: {error}.", field=self._unreadable_field(data)) from None

    def _unreadable_field(self, data: bytes) -> str | None:
        """msgspec says where it stopped only in words, so each field is tried alone."""
        name = None
        try:
            for name, value in msgspec.json.decode(data, type=dict[str, msgspec.Raw]).items():
                msgspec.json.decode(msgspec.json.encode({name: value}), type=self.kind)
        except _UNREADABLE:
            return name
        return None

    def _check(self, body: B) -> None:
        if body.format not in self.formats:
            raise BadInput(f"This request answers in {' or '.join(self.formats)}.", field="format")
        given = body.given()
        for name in given:
            if name not in (*self.fields, "format"):
                takes = ", ".join(self.fields) or "no fields"
                raise BadInput(f"This request has no use for `{name}`. It takes {takes}.", field=name)
        for first, second in _CLASHES:
            if first in given and second in given:
                raise BadInput(f"`{second}` does not go with `{first}`. Leave one out.", field=second)
        for name in given.get("options", ()):
            # An amount is an option of the damage procedure too, and means the same there.
            if (key := key_of(name)) in self.fields and (key != "amount" or key in given):
                raise BadInput(f"`{key}` is a field of this request, so leave it out of `options`.", field=name)
