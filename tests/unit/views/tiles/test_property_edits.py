import pytest

from earthworks.core.errors import UserError
from earthworks.land.properties import Property, checked_property
from earthworks.views.tiles import property_edits as edits


def one(type_name, value):
    return (Property("gold", type_name, value),)


@pytest.mark.parametrize("text", ["007", "true", " 1e3 ", "<b>x</b>", ""])
def test_text_stays_as_it_was_typed(text):
    assert edits.with_value(one("string", "a"), 0, text) == one("string", text)


@pytest.mark.parametrize(
    ("type_name", "text"),
    [("int", "1.5"), ("int", "1e99"), ("float", "nan"), ("float", "x"), ("color", "red"), ("object", "-1")],
)
def test_a_value_of_another_type_is_refused(type_name, text):
    with pytest.raises(UserError, match="gold must be"):
        edits.with_value(one(type_name, 0), 0, text)


def test_a_new_type_keeps_the_value_where_it_can():
    assert edits.retyped(one("string", "12"), 0, "int") == one("int", 12)
    assert edits.retyped(one("string", "#FF8800"), 0, "color") == one("color", "#ffff8800")
    for type_name in edits.TYPE_LABELS:
        [changed] = edits.retyped(one("string", "many"), 0, type_name)
        assert checked_property(*changed).type == type_name


def test_names_are_never_empty_or_shared():
    two = edits.added(edits.added(()))
    assert [each.name for each in two] == ["property", "property2"]
    for name in (" ", "property"):
        with pytest.raises(UserError):
            edits.renamed(two, 1, name)
    assert edits.removed(edits.renamed(two, 1, " key "), 0) == (Property("key", "string", ""),)
