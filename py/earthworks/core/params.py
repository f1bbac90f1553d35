"""Parameters, declared once. Controls, help, command-line options and tests all come from these."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from earthworks.core.errors import UserError

T = TypeVar("T")
Settings = dict[str, Any]


@dataclass(frozen=True)
class IntParam:
    """A parameter that is a whole number in a range."""

    name: str
    label: str
    default: int
    low: int
    high: int
    unit: str = ""
    step: int = 1
    """How far one notch of its slider goes."""

    @property
    def allowed(self) -> str:
        return f"a whole number from {self.low} to {self.high}"

    def read(self, value: object) -> int | None:
        number = _number(value, self.unit)
        whole = math.isfinite(number) and number.is_integer()
        return int(number) if whole and self.low <= number <= self.high else None


@dataclass(frozen=True)
class FloatParam:
    """A parameter that is any number in a range. It is typed, because no slider could reach them all."""

    name: str
    label: str
    default: Any
    """A number, or one of `words`."""
    low: float
    high: float
    unit: str = ""
    words: tuple[str, ...] = ()
    """Values that are no number, such as "auto". The first also stands for an empty field."""

    @property
    def allowed(self) -> str:
        return f"a number from {self.low:.10g} to {self.high:.10g}" + "".join(
            f", or {word}" for word in self.words
        )

    def read(self, value: object) -> float | str | None:
        word = str(value).strip().lower()
        if self.words and word in ("", *self.words):
            return word or self.words[0]
        number = _number(value, self.unit)
        return number if self.low <= number <= self.high else None


@dataclass(frozen=True)
class BoolParam:
    """A parameter that is yes or no."""

    name: str
    label: str
    default: bool
    allowed = "yes or no"

    def read(self, value: object) -> bool | None:
        word = str(value).strip().lower()
        if word in ("yes", "true", "on", "1"):
            return True
        return False if word in ("no", "false", "off", "0") else None


@dataclass(frozen=True)
class ChoiceParam:
    """A parameter that is one of a few names. `options` maps each to its label."""

    name: str
    label: str
    default: str
    options: Mapping[str, str]

    @property
    def allowed(self) -> str:
        return "one of " + ", ".join(self.options)

    def read(self, value: object) -> str | None:
        word = ("no", "yes")[value] if isinstance(value, bool) else str(value).strip().lower()
        return word if word in self.options else None


@dataclass(frozen=True)
class ColourParam:
    """A parameter that is a colour, written as in CSS."""

    name: str
    label: str
    default: str
    allowed = "six hex digits, such as #8fcf5a"

    def read(self, value: object) -> str | None:
        digits = re.fullmatch(r"#?([0-9a-f]{6})", str(value).strip().lower())
        return digits and f"#{digits[1]}"


Param = IntParam | FloatParam | BoolParam | ChoiceParam | ColourParam


def _number(value: object, unit: str) -> float:
    try:
        return float(str(value).strip().removesuffix(unit.strip()))
    except ValueError:
        return math.nan


def checked(param: Param, value: object) -> Any:
    """Convert a typed, stored or control's value to the parameter's own type, or raise `UserError`."""
    result = param.read(value)
    if result is None:
        raise UserError(f"{param.name} must be {param.allowed}, not {str(value)[:40]!r}.")
    return result


def validate(params: Sequence[Param], given: Mapping[str, object] | None = None) -> Settings:
    """Return a value for every parameter: the one given, checked, or else its default."""
    known = {param.name: param for param in params}
    settings: Settings = {name: param.default for name, param in known.items()}
    for name, value in (given or {}).items():
        if name not in known:
            raise UserError(f"There is no setting {name!r}. The settings are: {', '.join(known) or 'none'}.")
        settings[name] = checked(known[name], value)
    return settings


def settings_for(params: Sequence[Param], given: Mapping[str, object]) -> dict[str, object]:
    """Pick the settings of these parameters from some that were given for several things at once."""
    return {param.name: given[param.name] for param in params if param.name in given}


def from_keywords(keywords: Mapping[str, object]) -> dict[str, object]:
    """Turn Python's keywords, which cannot hold a hyphen, into settings."""
    return {name.replace("_", "-"): value for name, value in keywords.items()}


def chosen(what: str, name: str, known: Mapping[str, T]) -> T:
    """Look up a name that the user typed, or raise a `UserError` that lists the known ones."""
    if not isinstance(name, str) or name.lower() not in known:
        raise UserError(f"There is no {what} {name!r}. The {what}s are: {', '.join(known)}.")
    return known[name.lower()]


def describe(param: Param) -> dict[str, object]:
    """Describe a parameter as JSON, for `earthworks list`."""
    return {"name": param.name, "label": param.label, "default": param.default, "allowed": param.allowed}
