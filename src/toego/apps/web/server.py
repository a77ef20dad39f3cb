"""The application, and the server that runs it."""

import ipaddress
import re
import socket
from collections.abc import AsyncIterator, Collection, Iterable
from contextlib import asynccontextmanager
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from fastapi_offline import FastAPIOffline
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware

from toego import __version__
from toego.apps.processes import count_cores
from toego.apps.web import api, documents, languagetool
from toego.apps.web.guard import Guard, explain, find_host
from toego.apps.web.service import Service
from toego.errors import ToegoError
from toego.proofreading.settings import Settings

STATIC = Path(__file__).parent / "static"
LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
MOST_JOBS = 4  # by default
MAX_HEAD_BYTES = 1 << 20  # LanguageTool's clients may send their text in the URL


def serve(settings: Settings, *, host: str, port: int, allow_origins: Iterable[str], jobs: int | None) -> None:
    """Serve the page and the API until interrupted."""
    with open_socket(host, port) as listener:
        address, port = listener.getsockname()[:2]
        private = ipaddress.ip_address(address).is_loopback
        hosts = (*LOOPBACK_NAMES, host.lower(), address) if private else ()
        app = create_app(settings, allow_origins, hosts, jobs or min(count_cores(), MOST_JOBS))
        url = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
        print(f"toego is at {url} (API docs: {url}/docs). Ctrl+C stops it.", flush=True)
        if not private:
            print("Anyone who can reach this address can use it, and can add words to its word list.", flush=True)
        make_server(app).run([listener])


def open_socket(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise ToegoError(f"cannot serve on {host}, port {port}: {error.strerror}; see --host and --port") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each answer's body waits 40 ms for an ACK
    return listener


def make_server(app: FastAPI) -> uvicorn.Server:
    # An access log would hold the text of GET requests.
    config = uvicorn.Config(
        app, access_log=False, log_level="warning", ws="none", http="h11", h11_max_incomplete_event_size=MAX_HEAD_BYTES
    )
    return uvicorn.Server(config)


def create_app(
    settings: Settings, allow_origins: Iterable[str] = (), hosts: Collection[str] = LOOPBACK_NAMES, jobs: int = 1
) -> FastAPI:
    @asynccontextmanager
    async def run_workers(app: FastAPI) -> AsyncIterator[None]:
        if jobs > 1:
            app.state.service.start_workers(jobs)
        yield
        app.state.service.stop_workers()

    origins = [_read_origin(origin) for origin in allow_origins]
    app: FastAPI = FastAPIOffline(
        title="toego",
        version=__version__,
        description="An offline Korean proofreader. Offsets count code points under /api, and UTF-16 units under /v2.",
        lifespan=run_workers,
        redoc_url=None,
        swagger_ui_parameters={"validatorUrl": None},
        # An environment variable could otherwise have FastAPI export requests, and the text in them.
        telemetry=dict.fromkeys(("auto_configure", "tracing", "metrics", "logs"), False),
    )
    app.state.service = Service(settings)
    for router in (api.router, documents.router, languagetool.router):
        app.include_router(router)
    app.mount("/static", StaticFiles(directory=STATIC))
    app.add_api_route("/", lambda: FileResponse(STATIC / "index.html"), include_in_schema=False)
    for kind in (ToegoError, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, _explain_error)
    app.add_middleware(Guard, hosts=hosts and {*hosts, *filter(None, map(find_host, origins))}, origins=origins)
    if origins:
        app.add_middleware(CORSMiddleware, allow_origins=origins, allow_methods=["GET", "POST"], allow_headers=["*"])
    return app


def _read_origin(origin: str) -> str:
    if not re.fullmatch(r"\*|[A-Za-z][\w+.-]*://[\w.:\[\]-]+/?", origin):
        raise ToegoError(f"{origin!r} is not an origin; write a scheme and a host, as in https://example.org, or *")
    return origin.removesuffix("/").lower()


async def _explain_error(request: Request, error: Exception) -> Response:
    path = request.scope["path"]
    if isinstance(error, RequestValidationError):
        if isinstance(error.body, bytes):
            return explain(path, 422, "the body must be JSON, sent with Content-Type: application/json")
        causes = (f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors()[:5])
        return explain(path, 422, "; ".join(causes))
    if isinstance(error, HTTPException):
        response = explain(path, error.status_code, error.detail)
        response.headers.update(error.headers or {})
        return response
    return explain(path, 400, str(error))
