"""Keeps other web sites, open in the same browser, away from the studio."""

import re

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?")
REFUSAL = "The studio answers only its own page. Open the address that it printed."
# The page loads nothing from elsewhere, and no other page may frame it or embed its answers.
PROTECTIONS = [
    (
        b"content-security-policy",
        b"default-src 'self'; media-src blob:; base-uri 'none'; frame-ancestors 'none'",
    ),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"x-content-type-options", b"nosniff"),
    (b"cache-control", b"no-store"),
]


def is_own(headers: Headers) -> bool:
    """Whether a request comes from the studio's page or from a program, which sends no Origin.

    A site can point its own name at this machine, so the Host is checked as well.
    """
    host = headers.get("host", "")
    origin = f"http://{host}"
    return bool(LOOPBACK.fullmatch(host)) and headers.get("origin", origin) == origin


def guarded(app: ASGIApp) -> ASGIApp:
    """The application, for its own requests alone."""

    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        async def protect(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *PROTECTIONS]
            await send(message)

        if scope["type"] == "lifespan" or is_own(Headers(scope=scope)):
            await app(scope, receive, protect)
        elif scope["type"] == "websocket":
            await WebSocketClose()(scope, receive, send)
        else:
            await PlainTextResponse(REFUSAL, 403)(scope, receive, protect)

    return guard
