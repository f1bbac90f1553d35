"""Links of worlds, replays, and matches played by link."""

import base64
import io
import json
import zlib
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from earthworks.core.edit import Edit
from earthworks.core.errors import NewerError, UserError
from earthworks.core.params import IntParam
from earthworks.core.shapes import Line, box
from earthworks.core.work import finish
from earthworks.core.world import same
from earthworks.editor.effects import Effects
from earthworks.formats import links
from earthworks.formats.links import array_diff, codec
from earthworks.formats.world.kinds import GENERATORS
from earthworks.ground import styling as ground_styling
from earthworks.ground.catalogue import MATERIALS
from earthworks.ground.edit.building import lay
from earthworks.ground.edit.carving import carve
from earthworks.ground.flow.simulation import Flow
from earthworks.ground.generators import DEFAULT
from earthworks.land import styling as land_styling
from earthworks.land.cut import ground_of
from earthworks.land.edit.reshaping import resample_land
from earthworks.turns.hashes import DivergenceError
from earthworks.turns.record import LinkSession
from earthworks.turns.replay import Replay
from earthworks.views.battle.bots import BOTS
from earthworks.views.battle.controller import BattleController
from earthworks.views.battle.rules.commands import Fire
from earthworks.views.battle.rules.serialization import BattleRecord, state_hash
from tests.helpers.dig_harness import DigHarness, make
from tests.helpers.format_helpers import mutated
from tests.helpers.old_worlds import first_version
from tests.unit.views.battle.test_saves import begin, run, through_a_file

ADDRESS = "https://someone.github.io/earthworks/#"
BY_NAME = {
    generator.name: generator for generators in GENERATORS.values() for generator in generators.values()
}


def link_of(world):
    return ADDRESS + finish(links.write(world))


def opened(link):
    return finish(links.read(link))


def island(size=(40, 30)):
    return finish(BY_NAME["island"].make(5, size=size))


@pytest.mark.parametrize("name", BY_NAME)
def test_an_unedited_world_is_a_short_link(name):
    generator = BY_NAME[name]
    unusual = {
        param.name: (param.default + param.high) // 2
        for param in generator.params
        if isinstance(param, IntParam)
    }
    world = finish(generator.make(2**31 - 1, unusual, (201, 113)))
    if world.kind == "land":
        world = land_styling.styled(world, {"theme": "autumn", "sea": 33})
    else:
        world = ground_styling.styled(world, {"theme": "night", "water": 12})
    assert len(link := link_of(world)) < 210
    assert same(opened(link), world)


def test_a_few_tunnels_and_craters_fit_a_chat():
    harness = DigHarness(first_version("rolling-hills", 1, (1920, 1080)))
    harness.stroke((300, 500), (600, 900))
    harness.stroke((600, 900), (900, 700))
    harness.choose("blast")
    harness.stroke((1300, 700))
    world = replace(harness.ground, name='<b>"Dug" & déjà</b>')
    assert 200 < len(link := link_of(world)) < links.LONGEST_FOR_CHAT
    assert same(opened(link), world)


def test_the_first_world_fits_a_chat_after_its_lake_has_run_onto_its_lava():
    ground = finish(DEFAULT.make(1))
    flow, (rows, columns) = Flow(ground), ground.mask("lava").nonzero()
    lava, x = len(rows), float(columns.mean())
    carve(flow.begin_edit(), Line((x - 120, 400), (x, float(rows.min())), 30))
    flow.play(60)
    assert same(opened(link_of(ground)), ground)
    assert flow.play(3000)
    assert ground.mask("lava").sum() < lava / 2
    assert len(link := link_of(ground)) < links.LONGEST_FOR_CHAT
    assert same(opened(link), ground)


def test_a_link_holds_the_outline_of_a_solid_and_not_its_pattern():
    ground = make("flat")
    for x, name in enumerate(["rock", "stone", "ice", "wood"]):
        lay(Edit(ground), box(100 * x, 10, 100 * x + 90, 150), MATERIALS[name])
    assert len(link := link_of(ground)) < 300
    assert same(opened(link), ground)


def test_a_sculpted_painted_or_resized_land_comes_back_exactly():
    land = island()
    land.height[3:9, 4:20] *= np.float32(-1.37)
    land.water[0, 0], land.paint[-5:, -3:] = 65535, 4
    for world in land, finish(resample_land(land, (17, 23))), replace(land, origin=None):
        assert same(opened(link_of(world)), world)


def test_a_cut_has_no_generator_and_is_still_a_link():
    ground = finish(ground_of(island(), (1, 15), (39, 15))).resized((480, 270))
    assert same(opened(link_of(ground)), ground)


def test_noise_is_too_much_for_a_link():
    ground = make(size=(800, 200))
    ground.cells[...] = np.random.default_rng(1).integers(0, 256, ground.cells.shape)
    with pytest.raises(links.TooLongError):
        link_of(ground)


@given(
    st.sampled_from([np.uint8, np.uint16, np.float32]),
    st.integers(0, 99),
    st.integers(1, 150),
    st.floats(0, 1),
)
def test_any_change_to_an_array_is_kept_bit_for_bit(dtype, seed, width, share):
    rng = np.random.default_rng(seed)
    old, other = (rng.choice([0, 1, 200, 255], (6, width)).astype(dtype) for _ in range(2))
    new = np.where(rng.random(old.shape) < share, other, old)
    data = io.BytesIO(finish(array_diff.diff(old, new)))
    finish(array_diff.apply(old, data))
    assert (old.tobytes(), data.read()) == (new.tobytes(), b"")


def test_a_link_survives_wrapping_and_a_full_stop():
    world = island((9, 7))
    link = link_of(world)
    assert same(opened(f"<{link[:60]}\r\n {link[60:]}>."), world)


ADDITIONS = [
    *("?utm_source=chat.example&utm_medium=w2.x", "&fbclid=IwAR0.deadbeef", "#_=_", "?a=1#top", "/"),
    *('"', "”", "»", ">", "。", "）", ")", "|my island>", " and a face", "&gt;", "\u200b"),
]


@pytest.mark.parametrize("spell", [str, lambda text: "".join(f"%{byte:02X}" for byte in text.encode())])
@pytest.mark.parametrize("addition", ADDITIONS)
def test_what_follows_a_link_neither_spoils_a_whole_one_nor_hides_a_cut(addition, spell):
    world = island((9, 7))
    link = link_of(world)
    own = link.removeprefix(ADDRESS)
    for text in link, own, f"“{own}", f"Map #1: {ADDRESS[:-1]}?from=w3.org{spell('#')}{own}":
        assert links.fragment_of(text + spell(addition)) == own
    assert same(opened(link + spell(addition)), world)
    for lost in 3, 8, 9, 30:
        with pytest.raises(UserError, match="cut off"):
            opened(link[:-lost] + spell(addition))


def test_every_cut_and_every_changed_letter_is_noticed():
    link = link_of(island((9, 7)))
    for at in range(len(ADDRESS) + 3, len(link)):
        with pytest.raises(UserError, match="cut off"):
            opened(link[:at])
        with pytest.raises(UserError, match=r"changed on the way|cut off"):
            opened(link[:at] + "xy"[link[at] == "x"] + link[at + 1 :])


def forged(content):
    packer = zlib.compressobj(wbits=-15)
    body = base64.urlsafe_b64encode(packer.compress(content) + packer.flush()).decode().rstrip("=")
    return f"w1.{body}.{zlib.crc32(body.encode()):08x}"


def content_of(world):
    description, data = codec.decode(link_of(world))
    return json.dumps(description).encode() + b"\0" + data.read()


@pytest.mark.parametrize(
    "content",
    [
        b'["land",["island",1,1,[],90000,90000],0,{},{}]',
        b'["ground",null,0,{"format":1},{"cells":[99999,99999]}]',
        b'["battle","",{},"' + b"drive 1;" * 6000 + b'",null,null]',
        bytes(50 << 20),
    ],
    ids=["size", "array", "commands", "bomb"],
)
def test_a_link_that_asks_for_too_much_is_refused_before_any_work(content):
    with pytest.raises(UserError, match="too much work"):
        next(links.read(forged(content)))


@pytest.mark.parametrize(
    "link",
    [
        "w2.abc.00000000",
        forged(b'["land",["island",99,1,[]],0,{},{}]'),
        forged(b'["race","",{},"",null,null]'),
    ],
)
def test_a_link_from_a_newer_version_says_so(link):
    with pytest.raises(NewerError):
        opened(link)


def test_a_nesting_that_would_overflow_the_browsers_stack_is_refused():
    with pytest.raises(UserError, match="nesting"):
        opened(forged(b"[" * 100_000))


@cache
def contents():
    land = island((9, 7))
    land.paint[2:4, 3:6], land.height[1, 1] = 2, 7
    match = begin(home=make("flat", size=(320, 200)))
    return content_of(land), content_of(
        replace(BattleRecord.of(match, ""), queued=("drive 1",), session=LinkSession("a", (0,)))
    )


@settings(max_examples=80)
@given(st.data())
def test_a_forged_link_opens_or_gets_our_own_error(data):
    try:
        found = opened(forged(data.draw(mutated(data.draw(st.sampled_from(contents()))))))
        world = finish(found.replay()) if isinstance(found, links.IncomingGame) else found
    except UserError:
        return
    assert world.bounds.area


@cache
def finished():
    home = make("flat", size=(640, 360))
    controller = BattleController(
        BattleRecord.of(begin(("ace", "mortar"), home, rounds=2, money=1500), "Two"), Effects()
    )
    while not controller.match.over:
        controller.skip()
        run(controller).leave_scores()
    return controller.record


def test_a_replay_by_link_or_by_file_ends_as_the_match_did():
    record = finished()
    assert len(record.hashes) == record.state["turns"] > 5
    assert same(finish(opened(link_of(record)).replay()), record)
    assert same(finish(finish(through_a_file(record).rewind()).play_queued()), record)


def test_a_replay_winds_both_ways_and_plays_on_to_the_end():
    record = finished()
    replay = Replay(record)
    first = finish(replay.seek(2))
    for turn in (replay.turns - 1, 0, 4):
        assert finish(replay.seek(turn)).state["turns"] == turn
    controller = BattleController(finish(replay.seek(2)), Effects(), replaying=True)
    assert same(controller.record, first)
    controller.speed = 0
    assert not controller.tick(1)
    controller.speed = 4
    assert state_hash(run(controller).match) == state_hash(record.resume())
    assert same(finish(replay.seek(2)), first)


def test_a_turn_that_plays_out_differently_is_named():
    record = finished()
    shots = [index for index, line in enumerate(record.commands) if line.startswith("fire")]
    commands = list(record.commands)
    commands[shots[2]] = "fire shell 90 5"
    with pytest.raises(DivergenceError, match="Turn 3 "):
        finish(opened(link_of(replace(record, commands=tuple(commands)))).replay())


def take_turns(record, bot):
    """Watch what came, and play until it is the friend's turn."""
    controller = BattleController(through_a_file(record), Effects())
    controller.speed = 4
    while run(controller, 15).screen != "link" and not controller.match.over:
        if controller.screen == "scores":
            controller.leave_scores()
        else:
            assert controller.command_source == "person"
            controller.submit(finish(BOTS[bot].decide(controller.match)))
    return controller.record


@pytest.mark.slow
def test_a_duel_of_three_rounds_goes_by_links_that_fit_a_chat():
    here = take_turns(
        replace(
            BattleRecord.of(begin(seed=1, terrain="any"), "Red v Blue"), session=LinkSession("0123abcd", (0,))
        ),
        "ace",
    )
    first, there, lengths = opened(link_of(here)), None, []
    while there is None or there.commands != here.commands:
        lengths.append(len(link := link_of(here)))
        incoming = opened(link)
        assert incoming.commands_beyond(here.commands) == 0
        arrived = finish(incoming.add_to(there) if there else incoming.join())
        assert arrived.queued
        here, there = take_turns(arrived, "ace"), here
    assert (here.state["phase"], here.state["round"], here.state) == ("over", 3, there.state)
    assert {here.session.mine, there.session.mine} == {(0,), (1,)}
    assert any(line.startswith("buy") for line in here.commands)
    assert max(lengths) < links.LONGEST_FOR_CHAT
    assert first.commands_beyond(here.commands) < 0
    assert first.commands_beyond(["fire shell 1 1"]) is None


def test_nobody_can_shoot_for_the_friend_until_they_change_seats():
    controller = BattleController(
        replace(BattleRecord.of(begin(), ""), session=LinkSession("a", (0,))), Effects()
    )
    controller.submit(Fire("shell", 80, 30))
    run(controller).fire()
    assert (controller.screen, len(controller.match.log)) == ("link", 1)
    controller.change_seats()
    controller.fire()
    assert len(controller.match.log) == 2
