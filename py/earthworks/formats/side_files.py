"""The files that came with the one that is opened, which it may refer to by their paths."""

import posixpath
from collections.abc import Iterable, Iterator, Sequence

from earthworks.core.errors import UserError
from earthworks.formats.images.decoding import PICTURE_EXTENSIONS, picture_type
from earthworks.formats.source import Source
from earthworks.formats.text import in_words

_MOST_NAMED = 5


class MissingFilesError(UserError):
    """A file refers to others that were not found."""

    def __init__(self, text: str, paths: Sequence[str]) -> None:
        super().__init__(text)
        self.paths = list(paths)

    @staticmethod
    def of(paths: Sequence[str]) -> "MissingFilesError":
        names = in_words([repr(path[-120:]) for path in paths], most=_MOST_NAMED)
        if len(paths) > 1:
            text = f"it needs {names}, which were not found. Put them beside it."
        else:
            text = f"it needs {names}, which was not found. Put that beside it."
        return MissingFilesError(text, paths)


class SuppliedFiles:
    """Some files, each under its path or else its name, to serve as a `Source.beside`."""

    def __init__(self, files: Iterable[Source] = ()) -> None:
        self._files: dict[str, dict[str, Source]] = {}
        """By name and then by path, in lower case."""
        self._stands_for: dict[str, str] = {}
        for file in files:
            self.add(file.file, file)

    def add(self, path: str, file: Source) -> None:
        self._files.setdefault(name_in(path).casefold(), {})[path.casefold()] = file

    def __iter__(self) -> Iterator[Source]:
        return (file for alike in self._files.values() for file in alike.values())

    def supply(self, missing: Sequence[str], files: Sequence[Source]) -> list[str]:
        """Add the files that were given for some missing paths, and list those that none asked for.

        Those are kept too, since a missing tileset may name them. A lone picture may have any name.
        """
        offered, used = SuppliedFiles(files), set()
        for file in files:
            self._files.setdefault(name_in(file.file).casefold(), {}).setdefault(file.file.casefold(), file)
        for path in missing:
            alike = len(missing) == len(files) == 1 and picture_type(files[0].data) and is_picture(path)
            if found := offered(path) or (files[0] if alike else None):
                self.add(path, found)
                used.add(found.file)
        return [] if used else [file.file for file in files]

    def __call__(self, path: str) -> Source | None:
        """Find the file with this path, or else the one of this name whose folders agree best.

        A file stands in for one path only, since `a/tiles.png` and `b/tiles.png` are different pictures.
        """
        wanted = path.casefold()
        alike = self._files.get(name_in(wanted), {})
        if wanted in alike:
            return alike[wanted]
        free = [own for own in alike if self._stands_for.get(own, wanted) == wanted]
        if not free:
            return None
        best = max(free, key=lambda own: len(posixpath.commonprefix([own[::-1], wanted[::-1]])))
        self._stands_for[best] = wanted
        return alike[best]


def is_picture(path: str) -> bool:
    return path.lower().endswith(PICTURE_EXTENSIONS)


def name_in(path: str) -> str:
    return posixpath.basename(path)
