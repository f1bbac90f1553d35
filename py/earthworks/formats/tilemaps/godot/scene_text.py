"""Writes Godot 4's text format for scenes: values, resources and nodes."""

import re
from collections.abc import Iterable, Mapping

Fields = Mapping[str, object]
"""The properties of a node or a resource. Those that are None are left out."""

_ESCAPED = re.compile(r'[\\"\x00-\x1f\x7f\ud800-\udfff]')
_ESCAPES = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\t": "\\t", "\r": "\\r"}
_NOT_IN_NAMES = re.compile(r'[.:@/"%\\\x00-\x1f\x7f\ud800-\udfff]')
_BARE_KEY = re.compile(r"[\w/:]+", re.ASCII)
_LARGEST_INT = 2**63 - 1


class Literal(str):
    """A value that is in Godot's syntax already."""

    __slots__ = ()


def _escape(match: re.Match[str]) -> str:
    # Godot's strings hold neither NUL nor half a surrogate pair.
    return _ESCAPES.get(char := match[0], f"\\u{ord(char):04x}" if "\0" < char < "\x80" else "\ufffd")


def number(value: float) -> str:
    """Write a number inside a constructor, where Godot keeps 32 bits."""
    return str(value) if isinstance(value, int) else f"{value + 0.0:.9g}"


def text_of(value: object) -> str:
    """Write a Python value as the Variant of the same type."""
    if isinstance(value, Literal):
        return value
    if isinstance(value, str):
        return f'"{_ESCAPED.sub(_escape, value)}"'
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int):
        return str(max(-_LARGEST_INT, min(value, _LARGEST_INT)))
    if isinstance(value, float):
        return repr(float(value))
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{text_of(key)}: {text_of(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(text_of, value))}]"
    if value is None:
        return "null"
    raise TypeError(f"Godot has no value for {type(value).__name__}.")


def construct(type: str, *numbers: float) -> Literal:
    """Write a value that is made of numbers, such as a `Vector2`, a `Color` or a `PackedInt32Array`."""
    return Literal(f"{type}({', '.join(map(number, numbers))})")


def vector(x: float, y: float) -> Literal:
    return construct("Vector2", x, y)


def vectors(points: Iterable[tuple[float, float]]) -> Literal:
    return construct("PackedVector2Array", *(each for point in points for each in point))


def identifier(name: str) -> str:
    """Make a name that Godot accepts for metadata: ASCII letters, digits and `_`, with no digit first."""
    legal = re.sub(r"\W", "_", name, flags=re.ASCII)
    return legal if legal and not legal[0].isdigit() else f"_{legal}"


def _section(tag: str, attributes: Fields, fields: Fields) -> str:
    head = "".join(f" {name}={text_of(value)}" for name, value in attributes.items() if value is not None)
    lines = [
        f"{name if _BARE_KEY.fullmatch(name) else text_of(name)} = {text_of(value)}\n"
        for name, value in fields.items()
        if value is not None
    ]
    return f"[{tag}{head}]\n{''.join(lines)}"


class Scene:
    """A scene that is being written. Add each resource before any that uses it, and the root node first."""

    def __init__(self) -> None:
        self._files: dict[str, Literal] = {}
        self._shared: dict[str, Literal] = {}
        self._external: list[str] = []
        self._internal: list[str] = []
        self._nodes: list[str] = []
        self._copies: dict[str, int] = {}
        """For the path of each node, the highest number given to another that wanted its name."""

    def file(self, type: str, name: str) -> Literal:
        """Refer to a file beside the scene. Godot takes a path without `res://` from the scene's folder."""
        if name not in self._files:
            id = str(len(self._files) + 1)
            self._external.append(_section("ext_resource", {"type": type, "path": name, "id": id}, {}))
            self._files[name] = Literal(f'ExtResource("{id}")')
        return self._files[name]

    def resource(self, type: str, fields: Fields, *, shared: bool = True) -> Literal:
        """Add a resource and refer to it. Equal ones that are `shared` are written once."""
        key = _section(type, {}, fields) if shared else ""
        if key in self._shared:
            return self._shared[key]
        id = f"{type}_{len(self._internal) + 1}"
        self._internal.append(_section("sub_resource", {"type": type, "id": id}, fields))
        reference = Literal(f'SubResource("{id}")')
        if shared:
            self._shared[key] = reference
        return reference

    def node(self, name: str, type: str, parent: str | None, fields: Fields | None = None) -> str:
        """Add a node under the one with the path `parent`, and return its own path. The root's is `.`.

        Its name is made legal, and numbered if a sibling has it.
        """
        wanted = _NOT_IN_NAMES.sub("_", name).strip() or type
        prefix, name = "" if parent in (None, ".") else f"{parent}/", wanted
        if parent is not None:
            while prefix + name in self._copies:
                self._copies[prefix + wanted] += 1
                name = f"{wanted}{self._copies[prefix + wanted]}"
            self._copies[prefix + name] = 1
        self._nodes.append(_section("node", {"name": name, "type": type, "parent": parent}, fields or {}))
        return "." if parent is None else prefix + name

    def encoded(self) -> bytes:
        """Return the `.tscn` file. Format 4, from Godot 4.3 on, may hold bytes as Base64."""
        steps = len(self._external) + len(self._internal) + 1
        head = _section("gd_scene", {"load_steps": steps, "format": 4}, {})
        return "\n".join([head, *self._external, *self._internal, *self._nodes]).encode()
