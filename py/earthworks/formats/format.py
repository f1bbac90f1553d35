"""The declaration of a file format."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from earthworks.core.arrays import Pixels
from earthworks.core.params import Param, Settings, validate
from earthworks.core.rect import Size
from earthworks.core.work import Work
from earthworks.core.world import World
from earthworks.formats import references
from earthworks.formats.source import BY_NAME_ONLY, LIKELY, SURE, Guess, Source

PREVIEW_SIDE = 700
"""The longest side of a preview, in pixels."""
STEM = "stem"
"""A writer's settings hold its file's name, without the extension, under this key."""

Bundle = dict[str, bytes]
"""The files of one export, each under what follows the stem in its name. The main one comes first."""

_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


def safe_stem(name: str) -> str:
    """Turn a world's name into a file name, without an extension, that every system accepts."""
    stem = re.sub(r'[<>:"/\\|?*]', "-", name).encode()[:200].decode(errors="ignore").strip(". ")
    return "World " * bool(_RESERVED_ON_WINDOWS.fullmatch(stem)) + stem or "World"


def preview_step(size: Size) -> int:
    """Return the fewest cells to a pixel that fit a world into a preview."""
    return -(-max(size) // PREVIEW_SIDE)


def _refers_to(main: bytes, name: str, _side: bytes) -> bool:
    return name in references.file_names(main)


@dataclass(frozen=True)
class Format:
    """A file format: how to recognise, read, write and preview its files."""

    name: str
    label: str
    help: str
    extension: str
    media_type: str
    kinds: tuple[str, ...] = ()
    """The kinds of world that it can write."""
    write: Callable[[Any, Settings], Work[bytes] | Work[Bundle]] | None = None
    params: tuple[Param, ...] = ()
    defaults: Callable[[Any], Settings] = lambda _world: {}
    """Gives the default settings that depend on the world."""
    preview: Callable[[Any, Settings], Pixels | str] | None = None
    """Gives a small picture of the result, or the start of its first lines. It is quick for any world."""
    resolution: Param | None = field(default=None, kw_only=True)
    """A setting that changes only the resolution, and so not the preview."""
    summary: Callable[[Any, Settings], str] = lambda _world, _settings: ""
    """Gives lines of text about the result, or raises the error that writing would.

    A tab separates a field from its value.
    """
    destination: str = "Other"
    """The label of its place in the Export dialog, unless `destinations.py` offers it by name."""
    zips_folder: bool = field(default=False, kw_only=True)
    """Whether a zip of its files holds them in a folder."""
    owns: Callable[[bytes, str, bytes], bool] = field(default=_refers_to, kw_only=True)
    """Tells whether a side file, given by its name and bytes, is from the same export as a main file."""
    optional_files: tuple[str, ...] = field(default=(), kw_only=True)
    """The suffixes of side files that only some exports have, and that no file lists."""
    is_unedited: Callable[[bytes], bool] = field(default=lambda _side: False, kw_only=True)
    """Tells whether a side file that is no PNG is still as this format wrote it."""
    preserves: Callable[[bytes, bytes], bool] = field(default=lambda _old, _new: False, kw_only=True)
    """Tells whether nothing was lost, given any file and different bytes that this format wrote from it."""

    read: Callable[[Source], Work[World]] | None = None
    """Reads a world. The text of its errors follows "Cannot open NAME: "."""
    read_params: tuple[Param, ...] = ()
    signatures: tuple[bytes, ...] = ()
    """The bytes that its files may begin with."""
    other_extensions: tuple[str, ...] = ()
    recognises: Callable[[bytes], bool] | None = field(default=None, kw_only=True)
    """Tells its files by their contents, if they have no signature."""
    guess: Callable[[Source], Work[Sequence[Guess]]] | None = None
    """Lists the ways to read a file, where signature and extension do not tell. It sees every file."""
    lazy_module: str = ""
    """A module that `read` imports with `# lazy`, and that the page must therefore load first."""

    @property
    def extensions(self) -> tuple[str, ...]:
        return self.extension, *self.other_extensions

    def settings(self, world: World, given: Mapping[str, object] | None = None) -> Settings:
        """Return a value for every parameter: the one given, checked, or else the default for this world."""
        return validate(self.params, {**self.defaults(world), **(given or {})})

    def guesses(self, source: Source) -> Work[list[Guess]]:
        """List the ways in which this format could read a file, by `guess`, contents or extension."""
        found: Sequence[Guess] = ()
        if self.guess:
            found = yield from self.guess(source)
        elif source.data.startswith(self.signatures) or (self.recognises and self.recognises(source.data)):
            found = [Guess(SURE)]
        elif source.has_extension(*self.extensions):
            # With the wrong contents, its reader is still the one to say what is amiss.
            found = [Guess(BY_NAME_ONLY if self.signatures or self.recognises else LIKELY)]
        return [guess._replace(label=guess.label or self.label, format=self.name) for guess in found]
