"""A match keeps the rules that it began with, whatever becomes of the current ones."""

import json
from contextlib import suppress
from dataclasses import replace
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from earthworks import formats
from earthworks.core.errors import NewerError, OlderError, UserError
from earthworks.core.work import finish
from earthworks.core.world import arrays, header
from earthworks.formats import links
from earthworks.migrations import matches, upgrade
from earthworks.migrations.rulesets import RELEASED
from earthworks.turns.hashes import DivergenceError
from earthworks.views.battle.bots import BOTS
from earthworks.views.battle.rules import ruleset as battle
from earthworks.views.battle.rules.behaviours.blasts import Blast
from earthworks.views.battle.rules.behaviours.flying import Lob
from earthworks.views.battle.rules.commands import Fire, Use
from earthworks.views.battle.rules.match import Match
from earthworks.views.battle.rules.serialization import BattleRecord, restore
from earthworks.views.battle.rules.weapons import WEAPONS
from earthworks.views.campaign.rules import ruleset as campaign
from earthworks.views.campaign.rules.units import TANK, UNIT_TYPES
from tests.helpers.battle_harness import BattleHarness
from tests.helpers.paths import SAMPLES

FINAL_HASHES = {
    "link-1-replay.txt": "2766a83215644e15",
    "link-1-every-weapon.txt": "6b31ac565e953d53",
    "link-1-any-landscape.txt": "cd37d8bed5830ffa",
    "link-1-every-unit.txt": "c556f799b54bdab0",
    "campaign-1.earthworks": "8dd09315c1090b69",
    "link-3-hazards.txt": "dce63819b7f13542",
    "link-3-campaign.txt": "20fe6380e747c875",
    "link-4-toss.txt": "e20a9c325a8b3e72",
}
GAMES = {"battle": battle, "campaign": campaign}


def read(data):
    return finish(formats.read("it", data))


def sample(name):
    if name.endswith(".txt"):
        return finish(links.read((SAMPLES / name).read_text())).start
    return read((SAMPLES / name).read_bytes())


def final_hash(record):
    return record.state_hash(finish(record.play_queued()).resume())


def replayed_hash(record):
    return final_hash(finish(record.rewind()))


@pytest.fixture
def retuned(monkeypatch):
    """The current rules, as if the source gave the Shell a wider blast and the Tank a lower price."""
    monkeypatch.setitem(WEAPONS, "shell", replace(WEAPONS["shell"], behaviour=Lob(Blast(47, 30))))
    monkeypatch.setitem(UNIT_TYPES, "tank", replace(TANK, price=4))
    for game in GAMES.values():
        game.current_rules.cache_clear()
    yield
    for game in GAMES.values():
        game.current_rules.cache_clear()


@pytest.mark.parametrize("kind", GAMES)
def test_the_current_ruleset_only_adds_weapons_and_items_to_the_latest_released_one(kind):
    """If this fails, follow "Changing a rule" in docs/extending.md."""
    rules = GAMES[kind].current_rules()
    assert rules.version == max(RELEASED[kind])
    data, released = json.loads(json.dumps(rules.data)), RELEASED[kind][rules.version]
    for table in {"weapons", "items"} & data.keys():
        data[table] = {name: row for name, row in data[table].items() if name in released[table]}
    assert data == released


@pytest.mark.parametrize("name", FINAL_HASHES)
def test_samples_replay_the_same_on_every_machine_after_the_rules_change(retuned, name):
    assert replayed_hash(sample(name)) == FINAL_HASHES[name]


def test_the_samples_that_are_not_pinned_here_replay_after_the_rules_change_too(retuned):
    assert finish(sample("link-1-turn.txt").play_queued()).state["turns"] == 1
    record = sample("battle-1.earthworks")
    assert replayed_hash(record) == final_hash(record)


@pytest.mark.parametrize("name", ["every-weapon", "every-unit"])
def test_files_resume_where_their_links_end_after_the_rules_change(retuned, name):
    assert final_hash(sample(f"{name}-1.earthworks")) == FINAL_HASHES[f"link-1-{name}.txt"]


@pytest.mark.parametrize("name", ["link-1-replay.txt", "link-1-every-unit.txt"])
def test_those_changes_would_break_a_sample_that_did_not_keep_its_rules(retuned, name):
    record = sample(name)
    current = GAMES[record.kind].current_rules()
    # Only the balance changes here, and the map stays the same.
    tables = {table: current.data[table] for table in ("weapons", "units") if table in current.data}
    # The recorded prices stay, or a purchase would be refused before any hash differs.
    tables["weapons"] = {
        name: [price, tables["weapons"][name][1]] for name, (price, _) in record.rules.data["weapons"].items()
    }
    rules = type(current)(current.version, {**record.rules.data, **tables})
    with pytest.raises(DivergenceError):
        replayed_hash(replace(record, rules=rules))


def test_the_samples_use_every_weapon_item_unit_and_command_of_ruleset_1():
    lines, rules = sample("every-weapon-1.earthworks").commands, RELEASED["battle"][1]
    words = {tuple(line.split()[:2]) for line in lines}
    assert {
        ("buy", name) for name, (price, _) in (rules["weapons"] | rules["items"]).items() if price
    } <= words
    assert {("fire", name) for name in rules["weapons"]} <= words
    assert {("use", name) for name in rules["items"] if name != "parachute"} <= words
    assert {line.split()[0] for line in lines} == {"buy", "sell", "done", "drive", "use", "fire"}
    lines = sample("every-unit-1.earthworks").commands
    assert {line[0] for line in lines} == set("mafcrlbue")
    assert {line[1] for line in lines if line[0] == "b"} == set("sthe")


def test_a_match_of_unreleased_rules_carries_them_in_its_file_and_its_link(retuned):
    match = Match.simulate([BOTS["cadet"]] * 2, 1, {"terrain": "flat", "rounds": 1})
    record = BattleRecord.of(match, "Retuned")
    file, link = finish(formats.write(record, formats.named("earthworks"))), finish(links.write(record))
    for again in read(file), finish(links.read(link)).start:
        assert again.rules.weapons["shell"].behaviour.then.radius == 47
        assert replayed_hash(again) == BattleRecord.state_hash(match)


def test_a_new_weapon_travels_in_a_link_as_one_row_and_reaches_no_older_match(retuned, monkeypatch):
    record = sample("link-4-toss.txt")

    def link_of(rules):
        return finish(links.write(replace(record, rules=rules)))

    monkeypatch.setitem(
        WEAPONS, "novelty", replace(WEAPONS["nuke"], name="novelty", behaviour=Lob(Blast(9, 9)))
    )
    battle.current_rules.cache_clear()
    old, new = battle.BattleRuleset(4, RELEASED["battle"][4]), battle.current_rules()
    old_link, new_link = link_of(old), link_of(new)
    assert len(new_link) < len(old_link) + 150
    # Whatever becomes of the row later, the link has its own.
    monkeypatch.setitem(WEAPONS, "novelty", replace(WEAPONS["novelty"], behaviour=Lob(Blast(99, 9))))
    battle.current_rules.cache_clear()
    assert finish(links.read(new_link)).start.rules.data == new.data
    assert finish(links.read(old_link)).start.rules.data == old.data
    assert "novelty" not in sample("link-4-toss.txt").rules.weapons


def test_a_ruleset_that_lacks_a_released_row_goes_into_a_link_whole():
    released = RELEASED["battle"][4]
    fewer = released | {"items": {name: row for name, row in released["items"].items() if name != "fuel"}}
    assert (
        matches.upgrade("battle", matches.abbreviate("battle", {"rules": 4, "ruleset": fewer}))["ruleset"]
        == fewer
    )


def test_a_link_names_a_released_ruleset_by_its_number():
    link = (SAMPLES / "link-1-every-unit.txt").read_text().strip()
    assert len(finish(links.write(sample("every-unit-1.earthworks")))) <= len(link)


def test_a_constant_that_a_file_lacks_has_its_released_value():
    stored = {"format": 1, "kind": "battle", "rules": 1, "ruleset": {"constants": {"wage": 7}}}
    constants = upgrade(stored)["ruleset"]["constants"]
    assert (constants["wage"], constants["prize"]) == (7, 600)


@pytest.mark.parametrize("kind", GAMES)
def test_rules_that_are_too_new_and_too_old_are_different_errors(kind):
    with pytest.raises(NewerError, match="newer rules"):
        upgrade({"format": 1, "kind": kind, "rules": max(RELEASED[kind]) + 1})
    with pytest.raises(OlderError, match="too old"):
        upgrade({"format": 1, "kind": kind, "rules": min(RELEASED[kind]) - 1})


@cache
def armed_record():
    return BattleRecord.of(BattleHarness().match, "")


def with_ruleset(change):
    stored = json.loads(json.dumps(header(armed_record())))
    change(stored["ruleset"])
    return restore(stored, arrays(armed_record()))


@pytest.mark.parametrize(
    "behaviour",
    [
        ["blast", 0, 30],
        ["blast", 10**6, 30],
        ["lob", None],
        ["lob", ["beam", 6, 34, 200]],
        ["lob", ["blast", 5, 5], "no such drawing"],
        ["cluster", 20, 1, ["cluster", 20, 1, ["blast", 5, 5]]],
        ["no such behaviour"],
    ],
)
def test_a_weapon_that_could_not_be_played_is_refused(behaviour):
    with pytest.raises(UserError):
        with_ruleset(lambda ruleset: ruleset["weapons"].update(nuke=[1, behaviour]))


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.data(), st.sampled_from([None, True, -1, 0, 1, 0.5, 1e400, "", "blast", [], ["tracer"], {}]))
def test_a_damaged_ruleset_is_refused_or_plays(data, junk):
    name = data.draw(st.sampled_from(list(battle.current_rules().shop_items)))

    def damage(ruleset):
        row = (ruleset["weapons"] | ruleset["items"])[name]
        found = [*places(row), *list(places(ruleset["constants"]))[:9]]
        holder, key = found[data.draw(st.integers(0, len(found) - 1))]
        holder[key] = junk

    with suppress(UserError):
        match = with_ruleset(damage).resume()
        match.submit(Fire(name, 50, 60) if name in WEAPONS else Use(name))
        finish(match.run_to_rest())
