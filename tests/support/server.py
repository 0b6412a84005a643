"""A static server on loopback that behaves as GitHub Pages does, for the browser tests and the benchmark."""

import gzip
import mimetypes
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit
from zlib import crc32

COMPRESSED_TYPES = ("text/", "application/javascript", "application/json", "application/wasm", "image/svg")
CHUNK_BYTES = 16_384


class LoggedRequest(NamedTuple):
    """One answered request."""

    path: str
    status: int
    byte_count: int


@lru_cache(maxsize=256)
def _compress_body(body: bytes) -> bytes:
    return gzip.compress(body, 6)


class _RequestHandler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: StaticServer

    def do_GET(self) -> None:
        server = self.server
        url_path = unquote(urlsplit(self.path).path)
        path = server.root_directory / (url_path[1:] + ("index.html" if url_path.endswith("/") else ""))
        if server.is_offline:
            self.close_connection = True
            return None
        server.wait_until_released(url_path)
        time.sleep(server.latency_seconds)
        if ".." in url_path or not path.is_file() or any(part in url_path for part in server.missing_paths):
            return self._send_body(url_path, 404, b"", {})
        body = path.read_bytes()
        content_type = mimetypes.guess_type(path)[0] or "application/octet-stream"
        headers = {"Content-Type": content_type, "Cache-Control": server.cache_control, "ETag": f'"{crc32(body)}"'}
        if self.headers["If-None-Match"] == headers["ETag"]:
            return self._send_body(url_path, 304, b"", headers)
        if content_type.startswith(COMPRESSED_TYPES):
            body = _compress_body(body)
            headers["Content-Encoding"] = "gzip"
        return self._send_body(url_path, 200, body, headers)

    def _send_body(self, url_path: str, status: int, body: bytes, headers: dict[str, str]) -> None:
        self.server.requests.append(LoggedRequest(url_path, status, len(body)))
        with suppress(ConnectionError):
            self.send_response(status)
            for name, value in (headers | {"Content-Length": str(len(body))}).items():
                self.send_header(name, value)
            self.end_headers()
            chunk_size = CHUNK_BYTES if self.server.bits_per_second else len(body) or 1
            for offset in range(0, len(body), chunk_size):
                chunk = body[offset : offset + chunk_size]
                self.server.throttle_transfer(len(chunk))
                self.wfile.write(chunk)

    def log_message(self, *_: Any) -> None:
        pass


class StaticServer(ThreadingHTTPServer):
    """Serves `root_directory`. It throttles on its own side, so that pages and workers share one slow link.

    Attributes:
        requests: The requests answered so far.
        missing_paths: Substrings of the URL paths that get status 404.
        is_offline: Whether connections are closed without a response.
        bits_per_second: The link's bandwidth; 0 is unlimited.
        latency_seconds: The delay before each response.
    """

    request_queue_size = 64

    def __init__(self, root_directory: Path) -> None:
        super().__init__(("127.0.0.1", 0), _RequestHandler)
        self.root_directory = root_directory
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.requests: list[LoggedRequest] = []
        self.missing_paths: list[str] = []
        self.is_offline = False
        self.bits_per_second = 0
        self.latency_seconds = 0.0
        self.cache_control = "max-age=600"
        self._release_events: dict[str, threading.Event] = {}
        self._link_lock = threading.Lock()
        self._link_free_at = 0.0
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    @contextmanager
    def block_responses(self, path_part: str) -> Iterator[None]:
        """Delay the responses for URL paths that contain `path_part` until the `with` block ends."""
        self._release_events[path_part] = threading.Event()
        try:
            yield
        finally:
            self._release_events.pop(path_part).set()

    def wait_until_released(self, url_path: str) -> None:
        """Block while `block_responses` applies to `url_path`."""
        for path_part, event in self._release_events.copy().items():
            if path_part in url_path:
                event.wait()

    def throttle_transfer(self, byte_count: int) -> None:
        """Block until the link has had time to carry `byte_count` more bytes."""
        if self.bits_per_second:
            with self._link_lock:
                start = max(self._link_free_at, time.monotonic() - 0.002)
                deadline = self._link_free_at = start + byte_count * 8 / self.bits_per_second
            time.sleep(max(0, deadline - time.monotonic()))

    def handle_error(self, *_: Any) -> None:
        """Ignore the connections that a closing browser resets."""

    def __exit__(self, *exception: Any) -> None:
        self.shutdown()
        super().__exit__(*exception)
