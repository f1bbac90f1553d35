"""Names a site after its contents, and gives it the service worker that keeps it for use offline."""

import hashlib
import json
import re
from base64 import b64encode

from earthworks.site_builder.files import Files, digest

PAGE, WORKER = "index.html", "sw.js"
RELEASE_ATTRIBUTE = re.compile(rb'data-release="[^"]*"')
VERSIONED_URL = re.compile(r'"\./([^"?]+)(\?v=\w+)"')


def as_release(site: Files, worker: bytes) -> Files:
    """Return the site with its release's name in the page, and a worker that knows each file's hash."""
    name = f"earthworks-{digest(site | {WORKER: worker})}"
    queries = dict(VERSIONED_URL.findall(site[PAGE].decode()))
    hashes = {
        path + queries.get(path, ""): b64encode(hashlib.sha256(content).digest()).decode()
        for path, content in sorted(site.items())
        if path not in (PAGE, WORKER) and not path.startswith(".")  # Many hosts hide such files.
    }
    constants = f'const RELEASE = "{name}";\nconst HASHES = {json.dumps(hashes, indent=2)};\n\n'
    page = RELEASE_ATTRIBUTE.sub(f'data-release="{name}"'.encode(), site[PAGE])
    return site | {PAGE: page, WORKER: constants.encode() + worker}
