"""The map of the levels. Each chapter is a cut through its own land, with a tunnel that winning floods."""

import math
from collections.abc import Callable
from functools import partial
from itertools import pairwise

from earthworks.browser.bridge import Js, options
from earthworks.browser.controls import button
from earthworks.browser.dom import Child, el, icon, rebuilt
from earthworks.core.colour import css
from earthworks.core.rect import Point
from earthworks.ground.materials import band_colours
from earthworks.ground.themes import THEMES, GroundStyle
from earthworks.views.puzzles.course import Course
from earthworks.views.puzzles.terrain.level import Chapter, Level
from earthworks.views.puzzles.ui import art

# A chapter is drawn in a box of 100 by 100, which is stretched to its column.
_SURFACE, _FIRST_ROW, _LAST_ROW = 25, 33, 91
_BANDS = 8
_RANGES = {
    "hills": "M0 22Q16 15 34 21T68 19T100 22",
    "alps": "M0 20 14 13 26 18 44 10 60 18 76 12 100 20",
    "peaks": "M0 20 12 12 24 19 42 13 58 19 80 11 100 20",
    "mesas": "M0 21H8L13 14H32L38 21H56L60 16H84L90 21H100",
    "volcano": "M0 22Q34 21 46 11H58Q70 21 100 22",
}


class LevelMap:
    """A page over the play screen, on which a level is chosen."""

    def __init__(
        self, course: Course, choose: Callable[[Level], object], extras: Callable[[], Child]
    ) -> None:
        """`extras` builds more buttons for its top edge."""
        self._course, self._choose, self._extras = course, choose, extras
        self.showing = False
        self.current: Level | None = None
        scores = course.progress.scores
        self.element = rebuilt(
            el("div", "level-map", hidden=lambda: not self.showing),
            lambda: self.showing and dict(scores.best),
            lambda: self.showing and self._build(),
        )

    def focus(self, step: int = 0) -> None:
        """Move the focus by some open levels, from the one that has it or else from the current one."""
        stops = list(self.element.querySelectorAll(".stop:enabled"))
        marked = (
            at
            for mark in (":focus", "[aria-current=true]")
            for at, stop in enumerate(stops)
            if stop.matches(mark)
        )
        if stops:
            stop = stops[min(max(next(marked, 0) + step, 0), len(stops) - 1)]
            stop.focus()
            # A phone's map would snap back to the chapter before.
            stop.parentElement.scrollIntoView(options(block="nearest", inline="center"))

    def _build(self) -> Child:
        course = self._course
        most = sum(len(level.gems) for level in course.levels)
        total = el("p", "panel total", art.gem(), el("b", "", str(course.progress.gems)), f"of {most}")
        ending = course.complete and el(
            "p", "panel total", icon("trophy"), el("b", "", "Every tree has grown!")
        )
        return (
            el(
                "div",
                "chapters",
                [self._chapter(chapter) for chapter in course.chapters],
                on_keydown=self._key,
            ),
            el("div", "map-bar", total, ending, self._extras()),
        )

    def _key(self, event: Js) -> None:
        if step := {"ArrowDown": 1, "ArrowRight": 1, "ArrowUp": -1, "ArrowLeft": -1}.get(event.key):
            event.preventDefault()
            self.focus(step)

    def _chapter(self, chapter: Chapter) -> Js:
        course, count = self._course, len(chapter.levels)
        places: list[Point] = [
            (29 + 42 * (index % 2), _FIRST_ROW + (_LAST_ROW - _FIRST_ROW) * index / max(count - 1, 1))
            for index in range(count)
        ]
        flooded = max(
            (index + 2 for index, level in enumerate(chapter.levels) if course.is_won(level)), default=1
        )
        reached = course.progress.is_open(chapter.levels[0].name)
        state = "grown" if course.is_complete(chapter) else "hopeful" if flooded > 1 else "thirsty"
        share = sum(map(course.is_won, chapter.levels)) / count
        return el(
            "section",
            "chapter",
            _land(chapter.theme, places, flooded * reached),
            el("div", "seedling", art.seedling(), art.tree(), data_state=state, style={"--drunk": share}),
            el("h2", "", chapter.title),
            [self._stop(level, place) for level, place in zip(chapter.levels, places, strict=True)],
            data_theme=chapter.theme,
            data_locked=not reached,
            style={
                "background": f"linear-gradient({', '.join(map(css, THEMES[chapter.theme].sky))} {_SURFACE}%)"
            },
        )

    def _stop(self, level: Level, place: Point) -> Js:
        course = self._course
        best, is_open, number = (
            course.progress.best(level.name),
            course.progress.is_open(level.name),
            course.number(level),
        )
        at_par = bool(best and best.dug <= level.par)
        status = f"{best.gems} gems{', within par' * at_par}" if best else "not won" if is_open else "locked"
        parts = (
            el("b", "", str(number)) if is_open else icon("lock-keyhole"),
            best
            and el(
                "span", "haul", [art.gem(data_missed=index >= best.gems) for index in range(len(level.gems))]
            ),
            at_par and el("span", "medal", icon("shovel")),
            is_open and el("small", "description", data_text=level.title, aria_hidden=True),
        )
        return button(
            parts,
            partial(self._choose, level),
            f"stop {'left' if place[0] < 50 else 'right'}",
            aria_label=f"{number} {level.title}: {status}",
            aria_current=level is self.current,
            data_won=bool(best),
            disabled=not is_open,
            style={"left": f"{place[0]}%", "top": f"{place[1]:.1f}%"},
        )


def _land(name: str, places: list[Point], flooded: int) -> Js:
    """Draw a theme's hills and strata, and a tunnel through some places, with water as far as one of them."""
    theme, style = THEMES[name], GroundStyle.of(name)
    ranges = [
        el("path", d=f"{_RANGES[skyline]}V40H0z", fill=css(colour), transform=f"translate(0 {1.5 * index})")
        for index, (skyline, colour) in enumerate(theme.ranges)
    ]
    bands = []
    for index in range(_BANDS):
        row, sway = _SURFACE + (100 - _SURFACE) * index / _BANDS, 2.4 * math.sin(index * 2.1 + 1)
        fill, rim = map(css, band_colours(style, index, _BANDS + 1))
        outline = f"M-5 {row}H0Q25 {row + sway:.1f} 50 {row}T100 {row}H105V105H-5z"
        bands.append(
            el(
                "path",
                "band" if index else "band turf",
                d=outline,
                fill=fill,
                stroke=rim if index else css(theme.turf[0]),
            )
        )
    way = [(places[0][0], _SURFACE + 1.0), *places]
    return el(
        "svg",
        "land",
        ranges,
        bands,
        el("path", "tunnel edge", d=_winding(way)),
        el("path", "tunnel", d=_winding(way), stroke=css(band_colours(style, _BANDS, _BANDS + 1)[0])),
        flooded
        and [el("path", f"tunnel {part}", d=_winding(way[: flooded + 1])) for part in ("water", "gleam")],
        viewBox="0 0 100 100",
        preserveAspectRatio="none",
        aria_hidden=True,
    )


def _winding(places: list[Point]) -> str:
    """Join some places with curves that leave and arrive going downwards."""
    curves = (f"C{x} {y2 - 1:.1f} {x2} {y + 1:.1f} {x2} {y2:.1f}" for (x, y), (x2, y2) in pairwise(places))
    return f"M{places[0][0]} {places[0][1]}{''.join(curves)}"
