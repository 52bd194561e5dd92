"""Letting a client finish sending a request that was refused before its body was read."""

from anyio import move_on_after
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_PATIENCE_S = 30


class DrainBody:
    """Closing a socket with data unread resets it, and the client never sees the answer. So the answer goes out
    at once, but ends only when the rest of the body has been thrown away."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        unread = scope["type"] == "http" and not {"content-length", "transfer-encoding"}.isdisjoint(
            Headers(scope=scope)
        )

        async def noting_the_end() -> Message:
            nonlocal unread
            message = await receive()
            unread = message.get("more_body", False)
            return message

        async def ending_when_read(message: Message) -> None:
            if unread and message["type"] == "http.response.body" and not message.get("more_body"):
                await send({**message, "more_body": True})
                with move_on_after(_PATIENCE_S):
                    while unread:
                        await noting_the_end()
                message = {"type": "http.response.body"}
            await send(message)

        await self.app(scope, noting_the_end, ending_when_read)
