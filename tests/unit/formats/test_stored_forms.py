"""A sample of every stored form, which every later version must open. Files and codes are elsewhere."""

import io
import json
import zipfile
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from earthworks.core.errors import UserError
from earthworks.core.rect import Rect
from earthworks.core.work import finish
from earthworks.core.world import same
from earthworks.formats import links
from earthworks.formats.world import backup
from earthworks.ground.flow.simulation import Flow
from earthworks.ground.serialization import restore
from earthworks.land.collision import solid_cells
from earthworks.land.stack.objects import SHAPES
from earthworks.storage.chunks import Batch, unpack
from earthworks.views.battle.rules.serialization import state_hash
from earthworks.views.campaign.rules import serialization as campaigns
from earthworks.views.campaign.rules.campaign import Campaign
from earthworks.views.campaign.rules.spawning import fit_to_board
from tests.helpers.campaign_harness import game_settings
from tests.helpers.format_helpers import mutated, read, write
from tests.helpers.paths import SAMPLES

BACKUP = (SAMPLES / "backup-1.zip").read_bytes()


def link(name):
    return finish(links.read((SAMPLES / f"link-1-{name}.txt").read_text()))


def test_links_of_worlds_keep_opening():
    ground, land = link("ground"), link("land")
    assert (ground.name, ground.style.theme, ground.size, ground.cells[250, 200]) == (
        "Dug",
        "night",
        (400, 300),
        0,
    )
    assert (land.style.theme, land.paint[3, 4], land.height[9, 9]) == ("autumn", 5, 123.25)


def test_a_link_of_format_1_with_painted_water_has_water_in_its_sealed_caves():
    ground = link("flooded")
    assert zlib.crc32(ground.cells.tobytes()) == 654229237
    assert ground.mask("water")[918, 960]
    assert Flow(ground).play(1)


def test_a_world_of_format_2_in_mid_flow_keeps_opening_from_a_file_an_autosave_and_a_link():
    ground = read((SAMPLES / "ground-2.earthworks").read_bytes())
    autosave = json.loads((SAMPLES / "autosave-2.json").read_text())
    chunks = {key: bytes.fromhex(data) for key, data in autosave["chunks"].items()}
    assert same(restore(*finish(unpack(autosave["record"], chunks))), ground)
    linked = finish(links.read((SAMPLES / "link-2-ground.txt").read_text()))
    for world in ground, linked:
        checksums = [zlib.crc32(layer.tobytes()) for layer in world.layers.values()]
        assert (checksums, world.clock.tick) == ([605561973, 3007780920, 860629913, 371479365], 6)
    assert [ground.mask(name).sum() for name in ("water", "oil", "sand", "lava")] == [960] * 4
    assert ground.mask("wood")[:40, 168:].any()
    assert Flow(ground).play(5000)
    assert not ground.mask("wood")[:40, 168:].any()


def test_a_sculpted_desert_with_live_rivers_keeps_opening_from_a_file_and_a_link():
    land = read((SAMPLES / "land-3-live-rivers.earthworks").read_bytes())
    assert (land.live_rivers, land.climate.desert, land.style.theme) == (60, 12, "desert")
    checksums = [zlib.crc32(layer.tobytes()) for layer in land.layers.values()]
    assert checksums == [3397817617, 2439520092, 156439698, 159384075]
    assert same(finish(links.read((SAMPLES / "link-3-live-rivers.txt").read_text())), land)


def land_of_format_3():
    return read((SAMPLES / "land-3.earthworks").read_bytes())


def test_a_land_of_format_3_keeps_all_its_content_in_a_file_and_a_link():
    for land in land_of_format_3(), finish(links.read((SAMPLES / "link-3-land.txt").read_text())):
        content, corner = land.content, Rect(0, 0, 32, 16)
        assert zlib.crc32(land.kinds().tobytes()) == 2354697267
        assert zlib.crc32(solid_cells(land, land.bounds).tobytes()) == 2800110804
        heather, tundra, cliff = map(content.kinds.named, ("heather", "tundra", "cliff"))
        assert (heather.art.match, heather.properties[0].value) == ("corners", 3)
        assert (tundra.art.match, tundra.colour, tundra.wang) == ("blob", (1, 2, 3), (33, 0, 1, 1))
        assert cliff.steeper_than == 2
        assert [zlib.crc32(each.sheet.tobytes()) for each in content.tilesets] == [
            1537254769,
            2855977447,
            4071055191,
        ]
        props, _, terrain = content.tilesets
        assert (props.tiles[1].solid, props.tiles[2].animation) == (True, ((2, 200), (3, 200)))
        assert terrain.wang_sets[0].tiles == {15: (0, 1) * 4}
        tiles, things, group, image = content.stack
        assert tiles.tiles.read(Rect(2, 2, 5, 3)).tolist() == [[8, 2, 8 | 1 << 31]]
        assert {item.shape for item in things.objects} == set(SHAPES)
        assert things.objects.get(2).name == '<shop> & "inn"'
        assert (group.opacity, group.offset, group.tint, group.locked) == (0.5, (1, 0.5), "#ff8080", True)
        assert (image.group, image.gid, image.repeats, image.visible) == (group.id, 16, (True, False), False)
        assert (content.cleared.read(corner)[1, 3], content.bridged.read(corner)[12, 20]) == (1, 3)
        assert [each.value for each in content.properties] == [
            "a",
            1,
            0.5,
            True,
            "#ff102030",
            "a.ogg",
            2,
            {"b": 1},
        ]
        assert (content.tile_size, content.extra) == ((16, 16), {"backgroundcolor": "#102030"})


def test_a_backup_holds_a_land_with_content_whole():
    land = land_of_format_3()
    item = backup.BackupItem("1", land.kind, land.name, 1000, write(land))
    (again,) = finish(backup.read(finish(backup.write(backup.Backup([item]))))).items
    assert same(read(again.content), land)


def test_a_code_of_version_2_keeps_its_kinds():
    land = read((SAMPLES / "code-2.txt").read_bytes(), "code.txt")
    assert zlib.crc32(land.kinds().tobytes()) == 2354697267
    assert land.content.kinds.names == land_of_format_3().content.kinds.names
    assert land.content.kinds.named("road").over_water == "bridge"


def test_a_campaign_on_a_land_with_content_replays_from_a_file_and_a_link():
    settings = game_settings(board=32)
    campaign = finish(Campaign.begin(settings, 3, finish(fit_to_board(land_of_format_3(), settings))))
    record = read(write(campaigns.CampaignRecord.of(campaign, "War")))
    again = finish(finish(links.read(finish(links.write(record)))).replay()).resume()
    assert campaigns.state_hash(again) == campaigns.state_hash(campaign)
    assert again.land.content.kinds == campaign.land.content.kinds


def test_a_match_on_a_ground_of_format_2_keeps_its_water():
    record = read((SAMPLES / "battle-2.earthworks").read_bytes())
    assert record.resume().scene.mask("water")[205, 200]
    assert record.source_world.mask("water")[205, 200]


def test_a_replay_and_a_turn_by_link_keep_playing_the_same():
    assert state_hash(finish(link("replay").replay()).resume()) == "2766a83215644e15"
    record = finish(link("turn").join())
    assert (record.session.mine, record.commands, record.queued) == ((1,), (), ("fire shell 50 60",))


def test_a_match_from_before_hashes_gains_them_and_replays():
    record = read((SAMPLES / "battle-1.earthworks").read_bytes())
    again = finish(finish(links.read(finish(links.write(record)))).replay())
    assert state_hash(again.resume()) == state_hash(finish(record.play_queued()).resume())
    assert len(again.hashes) == again.state["turns"]


def test_a_backup_keeps_opening_also_when_zipped_again_in_a_folder():
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(BACKUP)) as old, zipfile.ZipFile(file, "w") as new:
        for name in reversed(old.namelist()):
            new.writestr(f"My backup/{name}", old.read(name))
    for data in BACKUP, file.getvalue():
        assert backup.is_backup(data)
        whole, stored = finish(backup.read(data)).items
        assert (whole.name, whole.saved) == ("Sample ground", 1000)
        assert same(read(whole.content), restore(*finish(unpack(*stored.content))))


@given(st.data())
def test_a_damaged_backup_opens_or_gets_our_own_error(data):
    try:
        items = finish(backup.read(data.draw(mutated(BACKUP)))).items
    except UserError:
        return
    assert len(items) == 2


def test_two_batches_in_one_drop_what_the_later_replaces():
    earlier = Batch("1", ["wall"], {"wall/0/0": b"a", "cells/0/0": b"b", "cells/0/1": b"c"})
    later = Batch("2", ["cells"], {"cells/0/0": b"d"})
    assert earlier.then(later) == Batch("2", ["cells", "wall"], {"wall/0/0": b"a", "cells/0/0": b"d"})


def test_a_stored_copy_that_claims_an_absurd_size_is_refused():
    with pytest.raises(UserError, match="damaged"):
        finish(unpack('{"header": {"format": 1}, "arrays": {"cells": ["|u1", [999999, 999999]]}}', {}))
