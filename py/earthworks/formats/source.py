"""A file that is being read, and what its reader has to say about it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Any, NamedTuple, TypeVar

from earthworks.core.arrays import Pixels
from earthworks.core.errors import UserError
from earthworks.core.params import Param, Settings
from earthworks.core.rect import Size
from earthworks.core.work import Work

T = TypeVar("T")
SURE, LIKELY, PLAUSIBLE, BY_NAME_ONLY = 1.0, 0.6, 0.3, 0.1
"""How likely a guess is. Unless the best is sure, the user chooses among the plausible ones."""
UNDECODABLE = "it is a damaged or cut-off picture."
"""What a host's `decode` says when it fails."""


def as_options(settings: Mapping[str, object]) -> str:
    """Write settings as the command's `--set` options."""
    return " ".join(f"--set {name}={value}" for name, value in settings.items())


class RetryOption(NamedTuple):
    """Settings with which to read the file again."""

    label: str
    settings: Mapping[str, object]
    is_example: bool = False
    """Whether the values only show what to set, because only the user knows the right ones."""


class Note(NamedTuple):
    """A remark to the user on how a file was read, perhaps with another way to read it."""

    text: str
    retry_option: RetryOption | None = None


class Guess(NamedTuple):
    """One way to read a file."""

    likelihood: float
    label: str = ""
    """A few words for a button. The format's own label serves if there are none."""
    settings: Mapping[str, object] = {}
    format: str = ""
    """The format's name, which `Format.guesses` fills in."""
    doubt: str = ""
    """Why the file could be read in another way too, in whole sentences."""


class Question(Exception):
    """A reader raises this when only the user can say what a file means. The likeliest answer comes first."""

    def __init__(self, text: str, answers: list[RetryOption]) -> None:
        super().__init__(text)
        self.answers = answers


class AmbiguousFileError(UserError):
    """The file can be read in several ways. The likeliest of `guesses` comes first."""

    def __init__(self, file: str, guesses: list[Guess], question: Question | None = None) -> None:
        self.file, self.guesses, self.question = file, guesses, question
        super().__init__(self.worded(_as_command))

    def worded(self, spell: Callable[[str, Mapping[str, object]], str]) -> str:
        """Write the message, with `spell` for how a format, which may be "", and settings are chosen."""
        answers = self.question.answers if self.question else []
        choices = [spell("", answer.settings) for answer in answers]
        choices = choices or [spell(guess.format, guess.settings) for guess in self.guesses]
        ways = [f"{choice} ({guess.label})" for choice, guess in zip(choices, self.guesses[:4], strict=False)]
        cause = self.question or self.guesses[0].doubt
        return (
            f"Cannot tell how to read {self.file}. {f'{cause} ' if cause else ''}"
            f"Add {ways[0]}, which is likeliest, or {' or '.join(ways[1:])}."
        )


def _as_command(format: str, settings: Mapping[str, object]) -> str:
    return f"{format and f'--from {format}'} {as_options(settings)}".strip()


@dataclass
class Source:
    """A file that is being read: its bytes, the user's settings, and what its reader finds out."""

    file: str
    data: bytes
    given: Mapping[str, object] = field(default_factory=dict)
    """The user's settings, unchecked. Some may be meant for something else."""
    size: Size | None = None
    """The size that the user asked for, which may also tell the shape of a file that has no header."""
    decode: Callable[[], Pixels] | None = None
    """The host's own decoder, for a JPEG, GIF, WebP or BMP. Python in the browser has none."""
    decodes_exactly: bool = True
    """False if the browser adds noise to what `decode` gives, against fingerprinting."""
    beside: Callable[[str], "Source | None"] = field(default=lambda _path: None, kw_only=True)
    """Finds a file that this one refers to, by a path with forward slashes from this one's folder."""
    settings: Settings = field(default_factory=dict)
    """A checked value for each of the `read_params` of the format that is reading."""
    params: tuple[Param, ...] = ()
    view: str = ""
    """The view that shows the world best, if its reader has an opinion."""
    notes: list[Note] = field(default_factory=list)
    _found: dict[object, Any] = field(default_factory=dict)

    @property
    def name(self) -> str:
        """The file's name without its extension, for a world whose file stores no name."""
        return PurePath(self.file).stem

    def has_extension(self, *extensions: str) -> bool:
        return self.file.lower().endswith(extensions)

    def note(self, text: str, retry_option: RetryOption | None = None) -> None:
        """Tell the user something about the file, in a whole sentence."""
        self.notes.append(Note(text, retry_option))

    def once(self, work: Callable[["Source"], Work[T]]) -> Work[T]:
        """Run `work` on this file and cache the result, which all callers share.

        Guessing, and reading in several ways, then decode a file only once.
        """
        if work not in self._found:
            self._found[work] = yield from work(self)
        found: T = self._found[work]
        return found
