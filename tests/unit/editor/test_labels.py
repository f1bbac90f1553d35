"""What the page calls a generator or a theme is what the command calls it."""

import pytest

from earthworks.ground import generators as ground_generators
from earthworks.ground import styling as ground_styling
from earthworks.land import generators as land_generators
from earthworks.land import styling as land_styling

LABELS = {
    "ground generators": {name: each.label for name, each in ground_generators.GENERATORS.items()},
    "land generators": {name: each.label for name, each in land_generators.GENERATORS.items()},
    "ground themes": ground_styling.THEME.options,
    "palettes": ground_styling.PALETTE.options,
    "land themes": land_styling.THEME.options,
}


@pytest.mark.parametrize("table", LABELS)
def test_a_label_is_its_name_in_words(table):
    assert [label.lower().replace(" ", "-") for label in LABELS[table].values()] == list(LABELS[table])
