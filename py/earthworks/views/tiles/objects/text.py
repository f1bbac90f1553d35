"""The text objects of maps from Tiled, laid out in lines."""

from collections.abc import Callable
from typing import NamedTuple

from earthworks.land.stack.layers import argb_of
from earthworks.land.stack.objects import MapObject

_MOST_LETTERS, _LEADING = 2000, 1.2
_SHARES = {"center": 0.5, "right": 1.0, "bottom": 1.0}


class Text(NamedTuple):
    """What Tiled's `text` says. Its lengths are in the pixels of the map's art."""

    words: str
    font: str
    colour: str
    size: float
    wraps: bool
    across: float
    down: float

    def lines(
        self, width: float, height: float, measure: Callable[[str], float]
    ) -> list[tuple[str, float, float]]:
        """Break it into lines in a box, and return each with its left and top."""
        lines = []
        for paragraph in self.words.split("\n"):
            line, *rest = paragraph.split(" ") if self.wraps else [paragraph]
            for word in rest:
                if measure(f"{line} {word}") > width:
                    lines.append(line)
                    line = word
                else:
                    line += f" {word}"
            lines.append(line)
        top = (height - len(lines) * self.size * _LEADING) * self.down
        return [
            (line, (width - measure(line)) * self.across, top + number * self.size * _LEADING)
            for number, line in enumerate(lines)
        ]


def text_of(item: MapObject) -> Text:
    said = item.extra.get("text")
    said = said if isinstance(said, dict) else {}
    size = said.get("pixelsize", 16)
    size = size if isinstance(size, int | float) and size > 0 else 16
    alpha, *colour = argb_of(said.get("color")) or (255, 0, 0, 0)
    family = "".join(
        letter for letter in str(said.get("fontfamily", "")) if letter.isalnum() or letter in " -"
    )
    style = "italic " * bool(said.get("italic")) + "bold " * bool(said.get("bold"))
    return Text(
        str(said.get("text", ""))[:_MOST_LETTERS],
        f'{style}{size}px "{family}", sans-serif',
        "#" + bytes([*colour, alpha]).hex(),
        size,
        bool(said.get("wrap")),
        _SHARES.get(str(said.get("halign")), 0),
        _SHARES.get(str(said.get("valign")), 0),
    )
