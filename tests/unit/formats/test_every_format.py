"""What holds for every format, from its declaration."""

from dataclasses import replace
from functools import cache

import pytest

from earthworks.core.errors import UserError
from earthworks.core.params import validate
from earthworks.core.work import finish
from earthworks.formats import FORMATS
from earthworks.formats.destinations import DESTINATIONS, destinations
from earthworks.formats.reading import READERS
from earthworks.formats.world.kinds import GENERATORS
from earthworks.ground import styling as ground_styling
from earthworks.land import styling as land_styling
from tests.helpers.format_helpers import files_of, opened, write
from tests.unit.formats.test_world_land import painted
from tests.unit.land.test_map_code import scattered

SIZES = {"ground": (160, 120), "land": (9, 6)}


def names(*groups):
    return {param.name for group in groups for param in group}


def test_one_name_never_sets_two_things_in_one_command():
    reading = names(*(format.read_params for format in READERS))
    for kind, style in (("ground", ground_styling.STYLE), ("land", land_styling.STYLE)):
        writing = names(*(format.params for format in FORMATS.values() if kind in format.kinds))
        making = names(*(maker.params for maker in GENERATORS[kind].values()))
        assert not writing & (reading | making | names(style))
        assert not names(style) & (reading | making)


@cache
def small(kind):
    return finish(GENERATORS[kind]["flat" if kind == "ground" else "island"].make(3, size=SIZES[kind]))


@pytest.mark.parametrize(
    ("name", "kind"), [(name, kind) for name in FORMATS for kind in FORMATS[name].kinds if kind in SIZES]
)
def test_a_world_is_written_and_what_can_be_read_opens_again(name, kind):
    format = FORMATS[name]
    assert format.destination in [each.label for each in DESTINATIONS]
    file, data = next(iter(files_of(small(kind), name).items()))
    assert data
    if format.read:
        world, _ = opened(file, data, name, SIZES[kind])
        assert (world.kind, world.size) == (kind, SIZES[kind])


def test_every_destination_names_real_formats_and_settings():
    options = [option for each in DESTINATIONS for option in each.options if option.format != "relief-png"]
    for option in options:
        assert option.settings.items() <= validate(FORMATS[option.format].params, option.settings).items()


def test_a_format_that_no_destination_names_is_still_offered():
    picture, other = destinations({"png": FORMATS["png"], "new": FORMATS["svg"]})
    assert (picture.label, other.label, other.options[0].format) == ("Picture", "Other", "new")


def test_a_format_may_name_its_own_destination():
    [godot] = destinations({"new": replace(FORMATS["svg"], destination="Godot")})
    assert (godot.label, godot.options[0].format) == ("Godot", "new")


@pytest.mark.parametrize("format", READERS, ids=lambda format: format.name)
@pytest.mark.parametrize("data", [b"", b"%PDF-1.7 not terrain at all"], ids=["empty", "foreign"])
def test_an_empty_or_foreign_file_is_refused_by_name(format, data):
    for told in None, format.name:
        with pytest.raises(UserError, match=f"Cannot open it{format.extension}: "):
            opened(f"it{format.extension}", data, told)


LAND_EXPORTS = [name for name, format in FORMATS.items() if name != "earthworks" and "land" in format.kinds]


@pytest.mark.parametrize("name", LAND_EXPORTS)
@pytest.mark.parametrize("size", [(3, 2), (80, 42), (4097, 40)])
def test_an_export_has_a_summary_and_a_small_true_preview(name, size):
    land, format = painted(scattered(*size)), FORMATS[name]
    preview = format.preview(land, format.settings(land))
    assert format.summary(land, format.settings(land))
    if isinstance(preview, str):
        assert len(preview) < 1000
        assert write(land, name).decode().startswith(preview.splitlines()[0].rstrip("…"))
    else:
        assert max(preview.shape) <= 700
