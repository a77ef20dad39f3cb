"""Who may call the server, with how much, and what they are told when they may not."""

import logging
import traceback
from collections.abc import Collection
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_TEXT_BYTES = 12 << 20  # a million syllables, percent-encoded
MAX_DOCUMENT_BYTES = 100 << 20
OWN_PAGE_ONLY = "/api/words"  # it writes to the user's disk

_POLICY = "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
_DOCS_POLICY = f"{_POLICY}; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'"  # for Swagger UI


class Guard:
    """`hosts` are the names that the server answers to; with none, it answers to any."""

    def __init__(self, app: ASGIApp, hosts: Collection[str], origins: Collection[str]) -> None:
        self.app, self.hosts, self.origins = app, hosts, origins

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        path, headers, received = scope["path"], Headers(scope=scope), 0
        limit = MAX_DOCUMENT_BYTES if path.startswith("/api/documents/") else MAX_TEXT_BYTES
        too_large = HTTPException(413, f"the request is larger than the limit of {limit >> 20} MB")

        async def receive_counted() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise too_large
            return message

        async def send_marked(message: Message) -> None:
            if message["type"] == "http.response.start":
                marks = MutableHeaders(scope=message)
                marks["Content-Security-Policy"] = _DOCS_POLICY if path == "/docs" else _POLICY
                marks["X-Content-Type-Options"] = "nosniff"
                marks["Cache-Control"] = "no-store"
            await send(message)

        try:
            self._admit(path, headers)
            if int(headers.get("content-length", 0)) > limit:
                raise too_large
            return await self.app(scope, receive_counted, send_marked)
        except HTTPException as error:
            response = explain(path, error.status_code, error.detail)
        except Exception as error:
            log_failure(error)
            response = explain(path, 500, "toego failed on this request; the server's log says where")
        return await response(scope, receive, send_marked)

    def _admit(self, path: str, headers: Headers) -> None:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        # Another name that leads to a loopback server is a web page that has repointed its own.
        if self.hosts and _strip_port(host) not in self.hosts:
            raise HTTPException(403, f"this server does not answer to {host}; name its origin with --allow-origin")
        if origin is None or origin.partition("://")[2] == host:
            return
        if path == OWN_PAGE_ONLY:
            raise HTTPException(403, "other origins may not add words")
        if origin not in self.origins and "*" not in self.origins:
            raise HTTPException(403, f"the origin {origin} is not allowed; name it with --allow-origin")


def log_failure(error: Exception) -> None:
    """An exception's message can quote the user's text, so only its type and place are logged."""
    place = "".join(traceback.format_tb(error.__traceback__))
    logging.getLogger("toego").error("%s%s", place, type(error).__name__)


def explain(path: str, status: int, cause: str) -> Response:
    """LanguageTool's clients expect their errors as plain text."""
    cause = cause.encode(errors="replace").decode()
    if path.startswith("/v2/"):
        return PlainTextResponse(f"Error: {cause}", status)
    return JSONResponse({"detail": cause}, status)


def find_host(origin: str) -> str:
    return _strip_port(urlsplit(origin).netloc)


def _strip_port(host: str) -> str:
    name, colon, port = host.rpartition(":")
    return (name if colon and port.isdigit() else host).strip("[]")
