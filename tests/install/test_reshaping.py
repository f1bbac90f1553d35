"""Resampling with detail, the actions and live rivers, in the command and the library."""

import json

import numpy as np
import pytest
from click.testing import CliRunner

import earthworks
from earthworks.cli.listing import list_all
from earthworks.cli.worlds import convert, new
from earthworks.core.world import same
from earthworks.land.edit.reshaping import ACTIONS


@pytest.fixture
def sketch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    z, x = np.mgrid[-1:1:21j, -1:1:40j]
    earthworks.save(earthworks.from_heights(900 * np.exp(-3 * (x * x + z * z)), (90, 90)), "in.earthworks")
    return earthworks.load("in.earthworks")


def run(line):
    name, *arguments = line.split()
    return CliRunner().invoke(
        {"new": new, "convert": convert, "list": list_all}[name], arguments, catch_exceptions=False
    )


def test_the_command_takes_its_steps_in_order_and_agrees_with_the_library(sketch):
    run(
        "convert in.earthworks out.earthworks --live-rivers 70 --reshape rain --reshape thermal"
        " --resample 120x63 --set detail=60"
        " --set strength=30 --set crumble.strength=80 --set scale=20 --set sediment=90"
    )
    land = earthworks.resize(sketch, (120, 63), detail=60)
    land = earthworks.reshape(earthworks.reshape(land, "hydraulic", 30, scale=20, sediment=90), "crumble", 80)
    assert same(earthworks.load("out.earthworks"), earthworks.with_live_rivers(land, 70))


def test_new_takes_the_same_steps_and_size_on_convert_takes_detail(sketch):
    run("new island a.earthworks --size 40x30 --resample 80x60 --reshape smooth --live-rivers off")
    land = earthworks.reshape(earthworks.resize(earthworks.generate_land(size=(40, 30)), (80, 60)), "smooth")
    assert same(earthworks.load("a.earthworks"), earthworks.with_live_rivers(land, None))
    run("convert in.earthworks b.earthworks --size 120x63 --set detail=60")
    assert same(earthworks.load("b.earthworks"), earthworks.resize(sketch, (120, 63), detail=60))
    assert not same(earthworks.load("b.earthworks"), earthworks.resize(sketch, (120, 63)))


@pytest.mark.parametrize(
    ("action", "param"), [(action.name, param) for action in ACTIONS for param in action.params], ids=str
)
def test_every_setting_of_an_action_is_listed_and_changes_the_result(sketch, action, param):
    listed = {entry["name"]: entry["params"] for entry in json.loads(run("list --json").stdout)["actions"]}
    assert param.name in [each["name"] for each in listed[action]]
    land = earthworks.resize(sketch, (120, 63))
    low, high = (earthworks.reshape(land, action, **{param.name: value}) for value in (param.low, param.high))
    assert not same(low, high)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("convert in.earthworks out.npy --reshape melt", "no action 'melt'.*hydraulic, rain"),
        ("convert in.earthworks out.npy --reshape rain --set scale=101", "scale must be a whole number"),
        ("convert in.earthworks out.npy --reshape rain --set rain.size=1", "no setting 'rain.size'"),
        ("convert in.earthworks out.npy --reshape crumble --set scale=10", "Add --reshape hydraulic"),
        ("convert in.earthworks out.npy --set detail=10", "Add --resample"),
        ("convert in.earthworks out.npy --resample big", "--resample must be a width and a height"),
        ("convert in.earthworks out.npy --resample 9999x9", "4097"),
        ("convert in.earthworks out.npy --live-rivers lots", "from 0 to 100, or off"),
        ("convert in.earthworks in.earthworks --reshape smooth", "--force"),
        ("new hills out.png --reshape rain", "Only a Land can be reshaped"),
        ("new hills out.png --live-rivers 50", "Only a Land can have live rivers"),
        ("new hills out.png --resample 90x90 --set detail=5", "no setting 'detail'"),
    ],
)
def test_a_mistake_is_explained_and_nothing_is_written(sketch, tmp_path, line, words):
    with pytest.raises(earthworks.UserError, match=words):
        run(line)
    assert [path.name for path in tmp_path.iterdir()] == ["in.earthworks"]
    assert same(earthworks.load("in.earthworks"), sketch)


def test_the_library_refuses_settings_that_do_not_apply(sketch):
    with pytest.raises(earthworks.UserError, match="no setting 'scale'"):
        earthworks.reshape(sketch, "smooth", scale=5)
    with pytest.raises(earthworks.UserError, match="no setting 'detail'"):
        earthworks.resize(earthworks.generate_ground("flat", size=(64, 64)), (90, 90), detail=5)
    with pytest.raises(earthworks.UserError, match="from 0 to 100"):
        earthworks.with_live_rivers(sketch, 101)


def test_live_rivers_follow_sculpting_until_they_are_switched_off(sketch):
    live = earthworks.with_live_rivers(earthworks.resize(sketch, (120, 63)))
    still = earthworks.with_live_rivers(live, None)
    assert np.array_equal(live.water, still.water)
    for land in (live, still):
        earthworks.sculpt(land, (60, 31), 15, -600)
    assert live.water[31, 60] > 1000 > still.water[31, 60]
    assert np.array_equal(live.height, still.height)
