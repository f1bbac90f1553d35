"""The dialog that adds, orders, changes and removes a Land's kinds."""

from collections.abc import Callable
from functools import partial
from typing import Any

from earthworks.browser.bridge import Js
from earthworks.browser.controls import (
    button,
    icon_button,
    labelled,
    number_field,
    select,
    swatch,
    switch,
    text_field,
)
from earthworks.browser.dom import Child, el, rebuilt
from earthworks.core.colour import css, rgb
from earthworks.core.params import ChoiceParam, ColourParam, FloatParam
from earthworks.land.edit import kind_edits
from earthworks.land.kinds.built_in import BUILT_IN
from earthworks.land.kinds.kind import HIGHEST_COST, LONGEST_KIND_NAME, Kind
from earthworks.land.kinds.natural import GRASS, NATURAL
from earthworks.land.kinds.table import KindTable
from earthworks.land.model import Land
from earthworks.land.render2d.decorations import HABITATS
from earthworks.views.land.ui.panel import kind_icon
from earthworks.views.shared.ui.services import AppServices
from earthworks.views.tiles.editor import TileEditor
from earthworks.views.tiles.kind_choices import choice_of
from earthworks.views.tiles.ui.add_art import add_art
from earthworks.views.tiles.ui.properties import properties_editor

_LOOKS = "plain", *(kind.look for kind in BUILT_IN.values())
_LOOK = ChoiceParam("look", "Look", "plain", {name: name.title() for name in _LOOKS})
_DECORATIONS = ChoiceParam("decorations", "Decorations", "", {"": "None"} | {n: n.title() for n in HABITATS})
_ACTS_AS = ChoiceParam("acts_as", "Like", "1", {str(kind): name.title() for kind, name in NATURAL.items()})
_COLOUR = ColourParam("colour", "Its", "#000000")
_COST = FloatParam("cost", "Cost to cross", 1, 0, HIGHEST_COST)
_SLOPE = FloatParam("slope", "On slopes over, in %", 0, 0, 10_000)
_BRIDGE = next(kind.over_water for kind in BUILT_IN.values() if kind.over_water)


class KindsDialog:
    """Lists the kinds from the top down, beside the settings of the chosen one. Each change can be undone."""

    def __init__(self, app: AppServices, editor: TileEditor) -> None:
        self._app, self._editor = app, editor
        self._number = editor.kind.number or GRASS

    def show(self) -> None:
        rows = rebuilt(
            el("div", "kind-rows", role="group", aria_label="Kinds, from the top down"),
            lambda: [kind.number for kind in self._table.ranked],
            lambda: [self._row(kind.number) for kind in reversed(self._table.ranked)],
        )
        order = (
            icon_button("Move up", partial(self._move, 1), icon="arrow-up", data_repeats=True),
            icon_button("Move down", partial(self._move, -1), icon="arrow-down", data_repeats=True),
        )
        listing = el(
            "div",
            "stack",
            rows,
            el("div", "row", button("New kind", self._add, "soft", icon="plus"), order),
            el("p", "note", "Where two kinds meet, the higher one draws its edge."),
        )
        form = rebuilt(el("div", "stack"), lambda: (self._kind.number, bool(self._kind.art)), self._form)
        content = el("div", "kinds-editor", listing, form)
        self._app.dialog.show("Kinds", content, classes="kinds-dialog", closed=self._choose_for_painting)

    @property
    def _table(self) -> KindTable:
        return self._editor.land.content.kinds

    @property
    def _kind(self) -> Kind:
        return self._kind_of(self._number)

    def _kind_of(self, number: int) -> Kind:
        return self._table[number if number in self._table else GRASS]

    def _row(self, number: int) -> Js:
        kind = partial(self._kind_of, number)
        return button(
            (
                kind_icon(self._editor, kind, self._app.stage.pixel_ratio),
                el("span", "name", lambda: kind().name),
                el("small", "", lambda: "solid" if kind().solid else ""),
            ),
            lambda: setattr(self, "_number", number),
            aria_pressed=lambda: self._kind.number == number,
        )

    def _form(self) -> Child:
        own = self._kind.number not in NATURAL
        name = text_field("Name", lambda: self._kind.name, self._setter("name"), maxlength=LONGEST_KIND_NAME)
        colour = swatch(_COLOUR, lambda: css(self._editor.land.colour(self._kind.number)), self._recolour)
        look = (
            button("Remove its art", lambda: self._set(art=None), "soft")
            if self._kind.art
            else _drop_down(_LOOK, lambda: self._kind.look, self._setter("look"))
        )
        decorations = _drop_down(_DECORATIONS, lambda: self._kind.decorations, self._setter("decorations"))
        cost = number_field(_COST, lambda: f"{self._kind.cost:g}", self._setter("cost"))
        bridge = own and switch(
            "Over water it is a bridge",
            lambda: bool(self._kind.over_water),
            lambda on: self._set(over_water=_BRIDGE * on),
        )
        return (
            el("div", "row name-and-colour", labelled("Name", name), colour),
            el("div", "fields", look, decorations, cost, own and self._own_fields()),
            button("Add art…", lambda: add_art(self._app, self._editor), "soft", icon="image-plus"),
            switch("Solid: it blocks the way", lambda: self._kind.solid, self._setter("solid")),
            bridge,
            properties_editor(lambda: self._kind.properties, self._setter("properties")),
            own and button("Remove this kind", self._remove, "soft", icon="trash-2"),
        )

    def _own_fields(self) -> Child:
        """Build the fields that a natural kind does not have."""
        like = _drop_down(_ACTS_AS, lambda: self._kind.acts_as, lambda kind: self._set(acts_as=int(kind)))
        like.title = "The kind that stands for it in a cut and in a single splat map"
        slope = number_field(
            _SLOPE,
            lambda: f"{self._kind.steeper_than * 100:g}",
            lambda percent: self._set(steeper_than=percent / 100),
        )
        slope.title = "It appears by itself on land that is steeper than this. 0 is never."
        return like, slope

    def _setter(self, field: str) -> Callable[[Any], None]:
        return lambda value: self._set(**{field: value})

    def _set(self, **fields: Any) -> None:
        self._change(lambda land, kind: kind_edits.with_kind(land, kind._replace(**fields)))

    def _recolour(self, colour: str, gesture: object) -> None:
        self._change(lambda land, kind: kind_edits.with_colour(land, kind.number, rgb(colour)), gesture)

    def _move(self, step: int) -> None:
        def moved(land: Land, kind: Kind) -> Land:
            table = land.content.kinds
            return kind_edits.with_table(
                land, table.moved(kind.number, max(table.ranked.index(kind) + step, 0))
            )

        self._change(moved)

    def _remove(self) -> None:
        self._change(lambda land, kind: kind_edits.without_kind(land, kind.number))

    def _add(self) -> None:
        def added(land: Land) -> Land:
            table, kind = land.content.kinds.added(kind_edits.new_kind(land.content.kinds))
            self._number = kind.number
            return kind_edits.with_table(land, table)

        self._editor.change_land(added)

    def _change(self, change: Callable[[Land, Kind], Land], gesture: object = None) -> None:
        number = self._kind.number
        self._editor.change_land(
            lambda land: change(land, land.content.kinds[number]) if number in land.content.kinds else land,
            gesture,
        )

    def _choose_for_painting(self) -> None:
        self._editor.choose_kind(choice_of(self._table, self._kind.number))


def _drop_down(param: ChoiceParam, read: Callable[[], object], write: Callable[[str], object]) -> Js:
    return labelled(param.label, select(param, read, write))
