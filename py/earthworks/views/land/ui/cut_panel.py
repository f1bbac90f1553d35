"""The panel that shows the profile under a cut, and opens it in Dig or Battle."""

from earthworks.browser.controls import button
from earthworks.browser.dom import Watch, el
from earthworks.core.colour import css
from earthworks.core.work import Work
from earthworks.core.world import World
from earthworks.ground.materials import band_colours
from earthworks.ground.themes import GroundStyle
from earthworks.land.cut import ground_of, profile
from earthworks.land.kinds.natural import NATURAL, WATER
from earthworks.views.land.cut_tool import Line
from earthworks.views.land.editor import LandEditor
from earthworks.views.land.profile_art import (
    BANDS,
    COLUMNS,
    HEIGHT,
    WIDTH,
    format_distance,
    profile_art,
    smooth_profile,
)
from earthworks.views.shared.ui.services import AppServices


class CutPanel:
    """Shows the profile and length of the marked cut, and is hidden while there is none."""

    def __init__(self, app: AppServices, editor: LandEditor) -> None:
        self._app, self._editor = app, editor
        self._water = el("path")
        self._bands = [
            el("path", fill=css(band_colours(GroundStyle.of("meadow"), 2 * band, 12)[0]))
            for band in range(BANDS)
        ]
        self._topsoil = {
            kind: el("path", fill="none", stroke_width=5, vector_effect="non-scaling-stroke")
            for kind in NATURAL
        }
        self._summary = el("p", "note")
        picture = el(
            "svg",
            "profile",
            self._water,
            self._bands,
            list(self._topsoil.values()),
            viewBox=f"0 0 {WIDTH} {HEIGHT}",
            preserveAspectRatio="none",
            stroke_linejoin="round",
            role="img",
            aria_label="Profile",
        )
        choices = (
            button("Open in Dig", lambda: self._open("dig"), "primary", icon="shovel"),
            button("Battle here", lambda: self._open("battle"), "soft", icon="crosshair"),
        )
        self.element = el("div", "panel section", picture, el("div", "stack", self._summary, choices))
        self._watch = Watch(lambda: editor.cut and (editor.cut, editor.changes), lambda _: self._draw())

    def update(self) -> None:
        self._watch.update()

    def _draw(self) -> None:
        land, line = self._editor.land, self._editor.cut
        self.element.hidden = not line
        if not line:
            return
        found = profile(land, *line, COLUMNS)
        art = profile_art(smooth_profile(land, found), land.climate)
        for path, outline in zip((self._water, *self._bands), (art.water, *art.bands), strict=True):
            path.setAttribute("d", outline)
        self._water.setAttribute("fill", css(land.style.colour(WATER)))
        for kind, path in self._topsoil.items():
            path.setAttribute("d", art.topsoil[kind])
            path.setAttribute("stroke", css(land.style.colour(kind)))
        low, high = round(float(found.bed.min())), round(float(found.bed.max()))
        self._summary.textContent = f"{format_distance(found.length)} long\n{low:,} to {high:,} m high"

    def _open(self, view: str) -> None:
        """Make a Ground of the cut, and go to it in the named view."""
        app, line = self._app, self._editor.cut

        def arrive(ground: World) -> None:
            app.loop.spawn(app.visit(ground) if view == "dig" else app.hand_over(ground, view))

        def cutting(line: Line) -> Work[World]:
            return (yield from ground_of(self._editor.land, *line))

        if line:
            self._editor.catch_up()
            app.jobs.start("Cutting", cutting(line), arrive, key=self)
