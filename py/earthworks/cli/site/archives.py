"""Splits the game's code into the zips of bytecode that the page loads."""

from dataclasses import dataclass
from pathlib import Path

from earthworks.cli.site.bytecode import compiled
from earthworks.cli.site.cache import recent
from earthworks.cli.site.fetch import package_folder
from earthworks.cli.site.files import Files, digest, matches, read_folder, unzipped, zipped
from earthworks.cli.site.first_worlds import first_worlds
from earthworks.cli.site.pins import PYPNG, TIFFFILE
from earthworks.cli.site.sources import build_digest
from earthworks.cli.site.trimming import trimmed_library


@dataclass(frozen=True)
class Archive:
    name: str
    claims: list[str]
    """Packages and modules, as paths without `.py`."""
    lazy: bool
    """A lazy archive is fetched by the game when first needed; the others are there before main.py runs."""


_BATTLE = "core/game", "core/reel", "editor/conductor", "editor/battle", "web/matches", "web/battle"

# A module goes to the first archive that claims it, so `app` comes last.
ARCHIVES = [
    Archive("dig", ["earthworks/web/dig"], lazy=False),
    Archive("battle", ["earthworks/battle", *(f"earthworks/{part}" for part in _BATTLE)], lazy=True),
    Archive("war", ["earthworks/campaign"], lazy=True),
    Archive("campaign", ["earthworks/editor/campaign", "earthworks/web/campaign"], lazy=True),
    Archive(
        "relief",
        [
            *(f"earthworks/land/{part}" for part in ("relief", "sculpting", "places")),
            "earthworks/editor/relief",
            "earthworks/web/relief",
        ],
        lazy=True,
    ),
    Archive("reshaping", ["earthworks/land/reshaping"], lazy=True),
    Archive("land", ["earthworks/land", "earthworks/editor/land", "earthworks/web/land"], lazy=True),
    Archive("tiles", ["earthworks/editor/tiles", "earthworks/web/tiles"], lazy=True),
    Archive("tifffile", ["earthworks/formats/tiff", "tifffile"], lazy=True),
    Archive(
        "formats",
        [
            *(f"earthworks/{part}" for part in ("formats", "storage/actions", "storage/backups")),
            *(f"earthworks/web/{part}" for part in ("exchange", "keeping")),
            "png",
        ],
        lazy=True,
    ),
    Archive("app", ["earthworks"], lazy=False),
]
LIBRARIES = [PYPNG, TIFFFILE]


def pack_archives(game: Files, page: Files, pyodide: Path) -> dict[str, bytes]:
    """Each archive's zip, by the archive's name."""
    sources = dict(game)
    for library in LIBRARIES:
        sources |= trimmed_library(read_folder(package_folder(library), "**/*.py"))
    stamp = f"{pyodide.parent.name}-{digest(sources)}-{build_digest()}"
    made = recent("game", stamp, lambda: zipped(compiled(sources, pyodide, docstrings=True) | first_worlds()))
    contents: dict[str, Files] = {archive.name: {} for archive in ARCHIVES}
    for name, content in unzipped(made).items():
        owner = next(archive for archive in ARCHIVES if matches(name.removesuffix(".pyc"), archive.claims))
        contents[owner.name][name] = content
    shaders = (name for name in page if matches(name, ["static/shaders/*"]))
    contents["relief"] |= {name.replace("static", "earthworks/web/relief", 1): page[name] for name in shaders}
    return {name: zipped(files) for name, files in contents.items()}
