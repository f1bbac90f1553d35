"""Puts the site together in memory. index.html, pyscript.toml and the manifest are its templates."""

import json

from earthworks.site_builder.app_icons import app_icons
from earthworks.site_builder.archives import START_ARCHIVE, pack_archives
from earthworks.site_builder.files import Files, digest, hashed_name, matches, read_folder
from earthworks.site_builder.icon_sprite import icon_sprite
from earthworks.site_builder.licences import licences
from earthworks.site_builder.poster import poster
from earthworks.site_builder.release import WORKER, as_release
from earthworks.site_builder.runtime import runtime_folder
from earthworks.site_builder.sample_terrain import place_files
from earthworks.site_builder.sources import game_sources, page_sources
from earthworks.site_builder.styles import stylesheet_and_fonts

COPIED_ASSETS = ["static/boot.css", "static/favicon.svg"]


def assemble_site(*, offline: bool = True) -> Files:
    """Build the whole site, and return its files by path.

    Without `offline`, no browser keeps a copy, and one that has kept another site here lets it go.
    """
    page, game = page_sources(), game_sources()
    runtime = runtime_folder()
    archives = pack_archives(game, runtime / "pyodide")
    stylesheet, fonts = stylesheet_and_fonts(page)
    places = place_files()

    # `urls` maps each name that the templates use to the name that it has in the site.
    assets = {name: page[name] for name in COPIED_ASSETS} | {"static/game.css": stylesheet}
    assets |= {f"static/{name}.bundle": content for name, content in archives.items()}
    assets |= {f"static/{name}.npz": content for name, content in places.items()}
    assets["static/boot.js"] = page["static/boot.js"] + page["static/poster.js"]
    assets["static/poster.webp"] = poster(game)
    assets |= app_icons(page["static/favicon.svg"])
    urls = {name: hashed_name(name, content) for name, content in assets.items()}
    site = fonts | {urls[name]: content for name, content in assets.items()}

    runtime_files = read_folder(runtime)
    runtime_url = urls["static/runtime/"] = f"static/runtime.{digest(runtime_files)}/"
    site |= {runtime_url + name: content for name, content in runtime_files.items()}

    start = urls[f"static/{START_ARCHIVE}.bundle"]
    lazy = {name: urls[f"static/{name}.bundle"] for name in archives if name != START_ARCHIVE}
    lazy |= {name: urls[f"static/{name}.npz"] for name in places}
    config = _replace_urls(page["pyscript.toml"].decode(), urls) + f'"./{start}" = "./earthworks.bundle"\n'

    # These two keep their well-known names, so their hash goes in a query.
    entry = {"pyscript.toml": config.encode(), "py/main.py": page["py/main.py"]}
    site |= entry
    urls |= {name: f"{name}?v={digest(entry)}" for name in entry}

    from_runtime = [runtime_url + name for name in runtime_files]
    modules = [url for url in from_runtime if matches(url, ["*.js", "*.mjs"])]
    downloads = {urls[name]: len(content) for name, content in entry.items()}
    downloads |= {url: len(site[url]) for url in [*from_runtime, start] if url not in modules}
    html = _replace_urls(page["index.html"].decode(), urls)
    html = html.replace(
        "<!-- build: data -->", _json_script("downloads", downloads) + _json_script("archives", lazy)
    )
    html = html.replace("<!-- build: preloads -->", "".join(map(_module_preload, modules)))
    html = html.replace("<!-- build: icons -->", icon_sprite(game))
    site |= {".nojekyll": b"", "licences.txt": licences(page["LICENSE"]), "index.html": html.encode()}
    site["manifest.json"] = _replace_urls(page["static/manifest.json"].decode(), urls).encode()
    return as_release(site, page["static/sw.js"]) if offline else site | {WORKER: page["static/sw-retire.js"]}


def _replace_urls(template: str, urls: dict[str, str]) -> str:
    """Point each `"./NAME` in a template at the hashed name that the file has in the site."""
    for name, url in urls.items():
        template = template.replace(f'"./{name}', f'"./{url}')
    return template


def _json_script(element_id: str, value: object) -> str:
    return f'<script type="application/json" id="{element_id}">{json.dumps(value)}</script>\n'


def _module_preload(url: str) -> str:
    return f'<link rel="modulepreload" href="./{url}">\n'
