"""The local server. It holds the site in memory and rebuilds it when a reload finds a source changed."""

import errno
import sys
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from threading import Lock
from urllib.parse import unquote, urlsplit

from earthworks.core.errors import UserError
from earthworks.site_builder.assemble import assemble_site
from earthworks.site_builder.files import Files
from earthworks.site_builder.sources import build_digest, sources_digest

HOST = "127.0.0.1"
PLAIN_TEXT = "text/plain; charset=utf-8"
# Not `mimetypes`: on Windows it reads the registry, which often has .js wrong.
CONTENT_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".py": PLAIN_TEXT,
    ".svg": "image/svg+xml",
    ".toml": PLAIN_TEXT,
    ".txt": PLAIN_TEXT,
    ".wasm": "application/wasm",
    ".webp": "image/webp",
    ".woff2": "font/woff2",
}


def content_type(name: str) -> str:
    return CONTENT_TYPES.get(PurePosixPath(name).suffix, "application/octet-stream")


class GameServer(ThreadingHTTPServer):
    """Serves the site from memory, to this computer only."""

    # On Windows this option would let two servers take the same port.
    allow_reuse_address = sys.platform != "win32"
    request_queue_size = 64

    def __init__(self, port: int) -> None:
        try:
            super().__init__((HOST, port), SiteHandler)
        except OSError as error:
            reason = "is in use" if error.errno == errno.EADDRINUSE else f"is refused ({error.strerror})"
            raise UserError(f"Port {port} {reason}. Choose another with: earthworks serve --port N") from None
        self.url = f"http://{HOST}:{self.server_port}/"
        self.site: Files = {}
        self._built_from = ""
        self._building = Lock()
        self._running_build = build_digest()

    def refresh(self) -> None:
        """Rebuild the site if a source has changed."""
        if build_digest() != self._running_build:
            raise UserError("The build's own code has changed, so this server must be restarted.")
        with self._building:
            digest = sources_digest()
            if digest != self._built_from:
                # Earlier files stay, because a tab that is still open may yet ask for its lazy archives.
                self.site = self.site | assemble_site(offline=False)
                self._built_from = digest


class SiteHandler(BaseHTTPRequestHandler):
    """Answers with one of the site's files. A request for the page rebuilds the site first."""

    server: GameServer

    def do_GET(self) -> None:
        name = unquote(urlsplit(self.path).path).removeprefix("/") or "index.html"
        if name == "index.html":
            try:
                self.server.refresh()
            except (UserError, OSError) as error:
                print(f"earthworks: {error}", file=sys.stderr)
                page = f"Earthworks could not be built.\n\n{error}\n\nReload when that is put right."
                return self._respond(HTTPStatus.INTERNAL_SERVER_ERROR, PLAIN_TEXT, page.encode())
        if name not in self.server.site:
            return self._respond(HTTPStatus.NOT_FOUND, PLAIN_TEXT, b"Not found")
        return self._respond(HTTPStatus.OK, content_type(name), self.server.site[name])

    do_HEAD = do_GET

    def _respond(self, status: HTTPStatus, kind: str, body: bytes) -> None:
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-cache")
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    def handle(self) -> None:
        # A reload drops the downloads that were under way.
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Keep the terminal for build errors."""
