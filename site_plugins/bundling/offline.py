"""The service worker, with the list of the files that make up this deployment."""

import base64
import hashlib
import json
import re
from pathlib import Path

from site_plugins.bundling.assets import ASSET_DIRECTORY

SERVICE_WORKER_NAME = "service-worker.js"
MAX_OPTIONAL_FILE_BYTES = 1_000_000  # a GM's larger maps and handouts are left to the network
_NEVER_FETCHED = re.compile(rf"\.map$|/lunr/|^sitemap\.|^404\.html$|^CNAME$|(^|/)\.|^{SERVICE_WORKER_NAME}$")


def write_service_worker(site_directory: Path, script: bytes, *, is_live: bool) -> None:
    """Write `script` after the hash of each file. With `is_live` the list is empty, so that edits show at once."""
    hashes = {}
    for path in [] if is_live else sorted(site_directory.rglob("*")):
        name = path.relative_to(site_directory).as_posix()
        if not path.is_file() or _NEVER_FETCHED.search(name):
            continue
        is_required = name.startswith((ASSET_DIRECTORY, "search/")) or path.suffix == ".html"
        if is_required or path.stat().st_size < MAX_OPTIONAL_FILE_BYTES:
            hashes[name] = base64.b64encode(hashlib.sha256(path.read_bytes()).digest()).decode()
    (site_directory / SERVICE_WORKER_NAME).write_bytes(f"const FILES={json.dumps(hashes)};".encode() + script)
