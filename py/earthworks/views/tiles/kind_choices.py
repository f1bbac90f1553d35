"""The kinds that can be painted on a Land: those of its table, and the built-in ones that it lacks."""

from earthworks.land.kinds.built_in import BUILT_IN
from earthworks.land.kinds.kind import MOST_KINDS, Kind
from earthworks.land.kinds.natural import GRASS, NATURAL
from earthworks.land.kinds.table import KindTable

KindChoice = int | str
"""The number of a kind in the table, or the name of a built-in kind, which joins it when first painted."""

_OFFERED = sorted(
    (kind for kind in BUILT_IN.values() if not kind.number), key=lambda kind: (kind.solid, kind.cost)
)
"""The easiest to cross come first, so that the keys reach the ways."""


def kind_choices(table: KindTable) -> dict[KindChoice, Kind]:
    """List the natural kinds, the user's own and the built-in ones, in an order that painting keeps."""
    if table.terrains.any():  # A map from Tiled has no tiles for the others.
        return {kind.number: kind for kind in table if kind.wang or kind.number not in NATURAL}
    built_in: dict[KindChoice, Kind] = {}
    for offered in _OFFERED:
        if len(table) < MOST_KINDS or table.named(offered.name):
            kind = table.with_built_in(offered.name)[1]
            if kind.number not in table:
                built_in[offered.name] = offered
            elif kind.number not in NATURAL and kind not in built_in.values():
                built_in[offered.name] = kind
    taken = {kind.number for kind in built_in.values()}
    return {**{kind.number: kind for kind in table if kind.number not in taken}, **built_in}


def chosen_kind(table: KindTable, choice: KindChoice) -> Kind:
    """Return the kind of a choice. Its number is 0 if the table has yet to take it in."""
    if isinstance(choice, int):
        return table[choice if choice in table else GRASS]
    kind = table.with_built_in(choice)[1]
    return kind if kind.number in table else BUILT_IN[choice]


def choice_of(table: KindTable, number: int) -> KindChoice:
    """Return the choice for a kind of the table. That of a built-in one outlasts its leaving by Undo."""
    return next((choice for choice, kind in kind_choices(table).items() if kind.number == number), GRASS)
