"""Campaign's board and cross-section, driven by plain pointer events."""

import math
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from earthworks.core.work import finish
from earthworks.editor.effects import Effects
from earthworks.editor.gestures import LEFT, Gestures, Pointer
from earthworks.ground.render import Backdrop, vegetation
from earthworks.ground.squares import whole_squares
from earthworks.land.model import Land
from earthworks.turns.record import LinkSession
from earthworks.turns.replay import Replay
from earthworks.turns.settings import PlayerSlot
from earthworks.views.battle.aim_input import AimInput, handle_distance
from earthworks.views.campaign.board_input import LOWER, RAISE, BoardInput
from earthworks.views.campaign.camera import DEFAULT_VIEW, BoardCamera, cell_centre
from earthworks.views.campaign.controller import CampaignController
from earthworks.views.campaign.duel_controller import DuelController, SectionCamera
from earthworks.views.campaign.marks import cursor_marks, selection_marks
from earthworks.views.campaign.rules.campaign import Campaign
from earthworks.views.campaign.rules.commands import Attack, Crew, End, Fire, Move, parse
from earthworks.views.campaign.rules.serialization import CampaignRecord, state_hash
from earthworks.views.campaign.rules.settings import CampaignSettings
from earthworks.views.campaign.rules.units import ENGINEER, HOWITZER, SCOUT, TANK, Unit
from earthworks.views.campaign.tutorial import Tutorial
from tests.unit.views.campaign.test_lakes import by_a_lake

HERE, THERE = (10, 12), (13, 12)


@cache
def _opening(rival):
    plain = np.full((24, 24), 50, np.float32)
    land = Land("Plain", plain, *(np.zeros(plain.shape, dtype) for dtype in (np.uint8, np.uint16, np.uint8)))
    game_settings = CampaignSettings.create([PlayerSlot(""), PlayerSlot("", rival)], {"rounds": 3, "wind": 0})
    return CampaignRecord.of(finish(Campaign.begin(game_settings, 1, land)), "Test")


def staged(*pieces, rival="", ridge=False):
    """A plain with only these pieces, each a side, a kind and a cell. Flags and bases are in the corners."""
    campaign = _opening(rival).resume()
    campaign.bases, campaign.flags = {(2, 2): 0, (21, 21): 1}, {(2, 21): None, (21, 2): None}
    campaign.units = {id: Unit(id, *piece, piece[1].health) for id, piece in enumerate(pieces)}
    campaign.recruits = len(pieces)
    if ridge:
        campaign.land.height[14:16] = 550
    return CampaignRecord.of(campaign, "Test")


class Harness:
    def __init__(self, record, size=(1280, 672), **how):
        self.camera = BoardCamera(record.scene, DEFAULT_VIEW, *size)
        self.controller = CampaignController(record, Effects(), self.camera, **how)
        self.campaign = self.controller.campaign
        self.camera.show(self.campaign.land)
        self.camera.frame_campaign(self.campaign, *list(self.campaign.bases)[:2])
        self.board_input = BoardInput(self.controller, self.camera)
        self.gestures = Gestures(self.camera, self.board_input)
        self.screens = []

    def spot(self, cell, up=0):
        x, y = self.camera.to_window([cell_centre(cell)])[0]
        return x, y - up * self.camera.figure_scale * self.camera.upright

    def hover(self, cell, up=0):
        self.gestures.move(Pointer(*self.spot(cell, up)))

    def click(self, cell, up=0, touch=False):
        self.gestures.down(Pointer(*self.spot(cell, up), LEFT, touch=touch))
        self.gestures.up(Pointer(*self.spot(cell, up), touch=touch))

    def wait(self):
        for _ in range(20_000):
            if duel_controller := self.controller.duel_controller:
                duel_controller.painted = duel_controller.prepared
            lively = self.controller.tick(0.05)
            if self.screens[-1:] != [self.controller.screen]:
                self.screens.append(self.controller.screen)
            if not lively:
                return
        pytest.fail("It never comes to rest.")

    @property
    def commands(self):
        return [parse(line) for line in self.controller.record.commands]


@pytest.mark.parametrize(
    "view_settings",
    [
        {},
        {"turn": 135},
        {"projection": "left"},
        {"projection": "right", "turn": 200},
        {"skew": -60},
        {"style": "blocks"},
    ],
    ids=str,
)
def test_a_click_on_a_figure_and_one_on_the_ground_move_it_in_any_view_settings(view_settings):
    harness = Harness(staged((0, TANK, HERE)))
    harness.camera.change_settings(**view_settings)
    harness.click(HERE, up=25)
    harness.hover((12, 13))
    assert harness.board_input.label == ["Move", f"Costs 3 of {TANK.moves}"]
    assert cursor_marks(harness.board_input, harness.camera).route.count("L") == 3
    assert selection_marks(harness.board_input, harness.camera).reach.count("z") == len(
        harness.campaign.routes(harness.campaign.units[0])
    )
    harness.click((12, 13))
    assert harness.commands == [Move(0, 12, 13)]


def test_a_piece_walks_its_path_and_jumps_home_when_the_move_is_taken_back():
    harness = Harness(staged((0, SCOUT, HERE)))
    sprite = harness.controller.animator.sprites[0]
    harness.click(HERE, touch=True)
    harness.click((16, 12), touch=True)
    for _ in range(4):
        harness.controller.tick(0.1)
    assert 11 < sprite.place[0] < 16
    harness.controller.undo()
    assert sprite.place == cell_centre(HERE)
    assert not harness.controller.can_undo


def test_a_drag_pans_the_board_and_gives_no_order():
    harness = Harness(staged((0, TANK, HERE)))
    harness.click(HERE)
    x, y = harness.spot(THERE)
    harness.gestures.down(Pointer(x, y, LEFT))
    for step in (10, 40):
        harness.gestures.move(Pointer(x + step, y, LEFT))
    harness.gestures.up(Pointer(x + 40, y))
    assert harness.spot(THERE) == pytest.approx((x + 40, y))
    assert (harness.commands, harness.board_input.selected.id) == ([], 0)


def test_a_foe_out_of_range_is_attacked_from_where_it_cannot_answer():
    harness = Harness(staged((0, HOWITZER, (4, 12)), (1, TANK, THERE)))
    harness.click((4, 12))
    harness.hover(THERE, up=20)
    assert harness.board_input.label == ["Move and attack", "It cannot answer"]
    harness.click(THERE, up=20)
    assert [type(command) for command in harness.commands] == [Move, Attack]
    assert not harness.campaign.duel.answers


def test_an_attack_opens_the_section_and_a_dragged_shot_leaves_a_crater_on_the_board():
    harness, dug = Harness(staged((0, TANK, HERE), (1, ENGINEER, THERE))), []
    harness.controller.on_dig = dug.append
    harness.click(HERE)
    harness.click(THERE, up=20)
    harness.wait()
    duel_controller = harness.controller.duel_controller
    camera = SectionCamera(duel_controller.field.ground.bounds, 390, 740)
    camera.units = duel_controller.field.tanks
    camera.fit()
    assert all(camera.visible.holds(*tank.pivot) for tank in duel_controller.field.tanks)
    aim_input = AimInput(camera)
    aim_input.aim_state, gestures = duel_controller, Gestures(camera, aim_input)
    (x, y), reach = camera.to_screen(*duel_controller.tank.pivot), handle_distance(40) / math.sqrt(2)
    gestures.down(Pointer(x + reach, y - reach, LEFT))
    gestures.up(Pointer(x + reach, y - reach))
    harness.controller.fire()
    harness.wait()
    assert harness.commands[-1] == Fire(45, 40)
    assert harness.screens[-2:] == ["section", "board"]
    assert harness.controller.record.scene.height[dug[0].slices].min() < 50
    assert harness.board_input.selected is None


def test_an_attack_can_be_called_off_and_crews_that_always_aim_need_no_click():
    harness = Harness(staged((0, TANK, HERE), (1, TANK, THERE)))
    harness.controller.submit(Attack(0, 1))
    harness.wait()
    harness.controller.undo()
    harness.wait()
    assert harness.controller.persons_turn
    harness.controller.crew_aims, harness.screens = True, []
    harness.controller.toggle_fast_forward()
    harness.controller.submit(Attack(0, 1))
    harness.wait()
    assert (harness.commands[-1], harness.screens) == (Crew(), ["board"])


def test_a_reload_while_aiming_opens_the_section_again_and_one_in_mid_flight_lands_the_shot():
    harness = Harness(staged((0, TANK, HERE), (1, ENGINEER, THERE)))
    harness.controller.submit(Attack(0, 1))
    aiming = Harness(harness.controller.record)
    aiming.wait()
    aiming.controller.fire()
    flying = Harness(aiming.controller.record)
    for each in (aiming, flying):
        each.wait()
    assert flying.campaign.duels == 1
    assert state_hash(flying.campaign) == state_hash(aiming.campaign)


def test_an_engineer_raises_a_cliff_and_lowers_a_cell_into_the_sea():
    harness = Harness(staged((0, ENGINEER, HERE), (0, ENGINEER, (5, 5)), (0, SCOUT, THERE)))
    for cell, mode, site in ((HERE, RAISE, (11, 12)), ((5, 5), LOWER, (5, 6))):
        harness.click(cell)
        harness.board_input.dig(mode)
        harness.click(site)
    assert (5, 6) not in harness.campaign.board.levels
    harness.camera.show(harness.campaign.land.copy())
    harness.click(THERE)
    harness.hover((11, 12))
    assert harness.board_input.label[0] == "Cliff"


def test_the_keyboard_alone_chooses_moves_buys_and_attacks():
    harness = Harness(staged((0, SCOUT, HERE), (0, TANK, (18, 5)), (1, TANK, (18, 7))))
    board_input = harness.board_input
    board_input.next_unit()
    before = harness.spot(board_input.cursor)
    board_input.move_cursor(1, 0)
    assert harness.spot(board_input.cursor)[0] > before[0]
    assert board_input.spoken.startswith("Move. Costs 1 of")
    board_input.confirm()
    board_input.buy(ENGINEER)
    board_input.confirm()
    board_input.next_unit()
    board_input.next_goal()
    while not board_input.plan.target:
        board_input.next_goal()
    board_input.confirm()
    assert [line[0] for line in harness.campaign.log] == ["m", "b", "a"]


def test_the_key_for_the_next_target_says_when_there_is_none():
    harness = Harness(staged((0, TANK, HERE)))
    harness.campaign.flags.clear()
    harness.board_input.next_goal()
    harness.board_input.next_unit()
    harness.board_input.next_goal()
    assert harness.controller.animator.banners[-2:] == ["Choose a piece first", "No target or flag in reach"]


def test_what_cannot_be_bought_says_why():
    harness = Harness(staged())
    harness.campaign.money[0] = 0
    harness.board_input.buy(TANK)
    assert (harness.board_input.mode, harness.controller.animator.banners) == (
        "",
        [harness.campaign.why_not_buy(TANK)],
    )


def test_a_ridge_hides_a_figure_from_one_side_only():
    camera = Harness(staged(ridge=True)).camera
    hidden = []
    for turn in (0, 180):
        camera.change_settings(turn=turn, height=70)
        hidden.append(bool(camera.ridges([cell_centre(HERE)], np.zeros(1)).item() > 40))
    assert hidden == [True, False]


def test_pieces_are_figures_when_fitted_and_on_a_phone_and_dots_from_afar():
    for size in ((390, 740), (1280, 672)):
        camera = Harness(staged(), size).camera
        assert not camera.zoomed_out
        assert camera.figure_scale * 64 > 32
        camera.zoom_at(0, 0, 0.1)
        assert camera.zoomed_out


def test_each_hint_goes_once_it_has_been_followed():
    harness, tutorial, hints = Harness(staged((0, SCOUT, HERE))), Tutorial(), []
    for step in (
        lambda: None,
        lambda: harness.click(HERE),
        lambda: harness.click(THERE),
        harness.board_input.end_turn,
    ):
        step()
        hints.append(tutorial.hint(harness.board_input).split()[:3])
    assert hints[:3] == [["You", "are", "Red."], ["Click", "a", "lit"], ["You", "have", "5"]]
    assert tutorial.learnt == {"move", "end"}
    harness.board_input.end_turn()
    assert tutorial.hint(harness.board_input).startswith("You have 6 coins. Buy")
    assert Tutorial({"move", "buy", "dig"}).hint(harness.board_input) == ""


def test_a_first_piece_is_taught_to_move_before_it_is_told_of_a_lake():
    harness = Harness(CampaignRecord.of(by_a_lake((0, "tank", 11, 6)), ""))
    harness.click((11, 6))
    assert Tutorial().hint(harness.board_input).startswith("Click a lit cell")
    assert "Breach" in Tutorial({"move"}).hint(harness.board_input)


def test_digging_without_an_engineer_says_what_it_needs():
    harness = Harness(staged((0, TANK, HERE)))
    harness.click(HERE)
    harness.board_input.dig(RAISE)
    assert harness.controller.animator.banners[-1] == "Digging needs an engineer"


def test_a_bot_plays_to_the_result_and_the_replay_arrives_at_the_same_board():
    harness = Harness(_opening("easy"))
    harness.controller.toggle_fast_forward()
    while not harness.campaign.over:
        harness.board_input.end_turn()
        assert not harness.controller.persons_turn
        harness.wait()
    assert harness.screens[-1] == "result"
    assert harness.campaign.outcome.text in harness.controller.animator.lines
    replay = Harness(finish(Replay(harness.controller.record).seek(0)), replaying=True)
    replay.controller.toggle_fast_forward()
    replay.wait()
    assert (state_hash(replay.campaign), replay.screens) == (state_hash(harness.campaign), ["board"])


def test_a_replay_counts_rounds_as_the_panel_does():
    harness, places = Harness(staged()), []
    for turn in range(3):
        places.append(harness.controller.replay_position(turn, 6))
        harness.board_input.end_turn()
    assert places == ["1 of 3 · Red", "1 of 3 · Blue", "2 of 3 · Red"]


def test_a_dressed_section_has_no_plant_left_to_rasterise_in_a_frame():
    vegetation._sprite.cache_clear()
    campaign = staged((0, TANK, HERE), (1, TANK, THERE)).resume()
    campaign.submit(Attack(0, 1))
    duel_controller = DuelController(campaign.duel, Effects(), lambda: True, watched=True)
    while not duel_controller.prepared:
        duel_controller.prepare()
    field, queued = duel_controller.field, vegetation._sprite.cache_info()
    Backdrop(field.ground, [tank.x for tank in field.tanks]).paint(field.ground.bounds, 0.5)
    assert vegetation._sprite.cache_info().hits > queued.hits
    assert vegetation._sprite.cache_info().misses == queued.misses


def test_a_friends_pieces_take_no_orders_here():
    harness = Harness(replace(staged((1, TANK, HERE)), session=LinkSession("id", (0,))))
    harness.board_input.end_turn()
    harness.wait()
    harness.click(HERE)
    harness.click(THERE)
    assert (harness.commands, harness.screens[-1]) == ([End()], "link")


def beside_the_sea():
    """A howitzer faces a scout that stands on a low shore."""
    record = staged((0, HOWITZER, (9, 12)), (1, SCOUT, THERE))
    record.scene.height[...] = 3
    record.scene.height[8:17, 14:] = -60
    return record


def test_a_duel_shows_its_sea_and_a_crater_under_the_water_line_fills():
    game = Harness(beside_the_sea())
    game.controller.submit(Attack(0, 1))
    game.wait()
    duel_controller = game.controller.duel_controller
    ground = duel_controller.field.ground
    earth, sea = ground.cells != 0, ground.mask("water")
    assert sea.any()
    game.controller.let_crew_aim()
    game.wait()
    assert (ground.mask("water") & earth).sum() > 1000
    assert ground.squares(whole_squares(ground.bounds))[ground.sea_row :].all()
    assert duel_controller.flowed
