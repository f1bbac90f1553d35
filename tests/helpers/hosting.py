"""A plain static host that, like GitHub Pages, serves a site under a sub-path."""

from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import unquote, urlsplit

from earthworks.cli.server import content_type
from earthworks.site_builder.assemble import assemble_site

SUB_PATH = "/someone/earthworks/"


class Host(ThreadingHTTPServer):
    request_queue_size = 64


@contextmanager
def hosted(files, content_type=content_type, headers=(), sub_path=SUB_PATH):
    """Serve `files`, which maps relative paths to bytes, and give the URL of their folder."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            name = unquote(urlsplit(self.path).path).removeprefix(sub_path) or "index.html"
            with suppress(ConnectionError):  # A test may close its page in the middle of a download.
                if name not in files:
                    self.send_error(404)
                    return
                self.send_response(200)
                self.send_header("Content-Type", content_type(name))
                self.send_header("Content-Length", str(len(files[name])))
                for header in headers:
                    self.send_header(*header)
                self.end_headers()
                self.wfile.write(files[name])

        def log_message(self, *_):
            pass

    with Host(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{sub_path}"
        finally:
            server.shutdown()


def served_site():
    """Build the site and serve it. A context manager that gives the URL."""
    return hosted(assemble_site())
