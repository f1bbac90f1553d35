"""Splits the game's code into the zips of bytecode that the page loads."""

from dataclasses import dataclass
from pathlib import Path

from earthworks.site_builder.bytecode import compiled
from earthworks.site_builder.cache import recent
from earthworks.site_builder.default_worlds import default_worlds
from earthworks.site_builder.fetch import package_folder
from earthworks.site_builder.files import Files, digest, matches, read_folder, unzipped, zipped
from earthworks.site_builder.pins import PYPNG, TIFFFILE
from earthworks.site_builder.sources import build_digest
from earthworks.site_builder.trimming import trimmed_library


@dataclass(frozen=True)
class Archive:
    name: str
    claims: list[str]
    """Packages and modules, as paths without `.py`."""
    lazy: bool
    """A lazy archive is fetched by the game when first needed; the others are there before main.py runs."""


_LAZY_VIEWS = "battle", "campaign", "relief", "tiles"

# A module goes to the first archive that claims it, so `app` comes last.
ARCHIVES = [
    Archive("dig", ["earthworks/views/dig"], lazy=False),
    *(Archive(name, [f"earthworks/views/{name}"], lazy=True) for name in _LAZY_VIEWS),
    Archive("games", ["earthworks/views/games"], lazy=True),
    Archive("turns", ["earthworks/turns"], lazy=True),
    Archive("land", ["earthworks/land", "earthworks/views/land"], lazy=True),
    Archive("tifffile", ["earthworks/formats/tiff", "tifffile"], lazy=True),
    Archive(
        "formats",
        [
            *(f"earthworks/{part}" for part in ("formats", "storage/actions", "storage/backups")),
            *(f"earthworks/app/{part}" for part in ("import_export", "my_worlds")),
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
    made = recent(
        "game", stamp, lambda: zipped(compiled(sources, pyodide, docstrings=True) | default_worlds())
    )
    contents: dict[str, Files] = {archive.name: {} for archive in ARCHIVES}
    for name, content in unzipped(made).items():
        owner = next(archive for archive in ARCHIVES if matches(name.removesuffix(".pyc"), archive.claims))
        contents[owner.name][name] = content
    shaders = (name for name in page if matches(name, ["static/shaders/*"]))
    contents["relief"] |= {
        name.replace("static", "earthworks/views/relief/ui", 1): page[name] for name in shaders
    }
    return {name: zipped(files) for name, files in contents.items()}
