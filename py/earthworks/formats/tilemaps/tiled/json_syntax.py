"""Parses Tiled's JSON."""

import json
import re

from earthworks.core.errors import UserError
from earthworks.core.json_text import check_nesting
from earthworks.core.work import Work
from earthworks.formats.tilemaps.tiled.limits import MOST_PARTS, too_many_parts
from earthworks.formats.tilemaps.tiled.nodes import Node

_GIDS = re.compile(r'"data"\s*:\s*\[(?=\s*\d)')
_OBJECTS = re.compile(r'"objects"\s*:\s*\[\s*(?={)')
_COMMA_OR_END = re.compile(r"\s*([,\]])\s*")


def parse(text: str) -> Work[Node]:
    """Parse a map's JSON.

    The long lists are read apart from the rest, because `json` would take them all in one call.
    """
    text = yield from _with_gids_quoted(text)
    yield from check_nesting(text)
    try:
        rest, lists = yield from _without_objects(text)

        def with_objects(node: Node) -> Node:
            if isinstance(key := node.get("objects"), str):
                node["objects"] = lists.get(key, key)
            return node

        return dict(json.loads(rest, strict=False, object_hook=with_objects))
    except json.JSONDecodeError as error:
        if not text.rstrip().endswith("}") or error.pos >= len(error.doc):
            raise UserError(f"it is cut off at line {error.lineno}.") from error
        raise UserError(f"it is not valid JSON (line {error.lineno}: {error.msg}).") from error
    except ValueError as error:
        raise UserError("it has a number too long to read.") from error


def _with_gids_quoted(text: str) -> Work[str]:
    """Turn each list of gids into a string, as it is in XML, and refuse a file of too many parts."""
    pieces, end, parts = [], 0, 0
    for opening in _GIDS.finditer(text):
        start, quote = opening.end(), text.find('"', opening.end())
        closing = text.find("]", start, len(text) if quote < 0 else quote)
        # Anything but numbers belongs to some property that is called "data" too.
        if closing >= 0 and all(text.find(mark, start, closing) < 0 for mark in "[{\\"):
            pieces += [text[end : start - 1], '"', text[start:closing], '"']
            parts, end = parts + text.count(",", end, start) + 1, closing + 1
        elif closing < 0 and quote < 0:
            raise UserError("it is cut off in a layer.")
        if parts > MOST_PARTS:
            raise too_many_parts()
        yield start / len(text)
    if parts + text.count(",", end) > MOST_PARTS:
        raise too_many_parts()
    return "".join([*pieces, text[end:]])


def _without_objects(text: str) -> Work[tuple[str, dict[str, list[object]]]]:
    """Parse the lists of objects. Return the text with a key in place of each, and the lists by key."""
    decode, pieces, end = json.JSONDecoder(strict=False).raw_decode, [], 0
    lists: dict[str, list[object]] = {}
    while opening := _OBJECTS.search(text, end):
        at, key = opening.end(), f"\0{len(lists)}"  # which no text of a map begins with
        objects = lists[key] = []
        while True:
            found, at = decode(text, at)
            objects.append(found)
            if not (after := _COMMA_OR_END.match(text, at)):
                raise json.JSONDecodeError("Expecting ',' delimiter", text, at)
            at = after.end()
            yield at / len(text)
            if after[1] == "]":
                break
        # The lines stay, so that later errors have the right numbers.
        line_ends = "\n" * text.count("\n", opening.start(), at)
        pieces += [text[end : opening.start()], f'"objects":"{key}"', line_ends]
        end = at
    return "".join([*pieces, text[end:]]), lists
