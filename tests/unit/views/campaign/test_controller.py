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
from earthworks.land.model import Land
from earthworks.turns.record import LinkSession, PlayerSlot
from earthworks.turns.replay import Replay
from earthworks.views.battle.aim_input import AimInput, handle_distance
from earthworks.views.campaign.board_input import LOWER, RAISE, BoardInput
from earthworks.views.campaign.camera import USUAL, BoardCamera, middle
from earthworks.views.campaign.controller import CampaignController
from earthworks.views.campaign.duel_controller import DuelController, SectionCamera
from earthworks.views.campaign.marks import field_marks, pointing_marks
from earthworks.views.campaign.rules.campaign import Campaign
from earthworks.views.campaign.rules.commands import Attack, Crew, End, Fire, Move, parse
from earthworks.views.campaign.rules.serialization import CampaignRecord
from earthworks.views.campaign.rules.settings import CampaignSettings
from earthworks.views.campaign.rules.state import state_hash
from earthworks.views.campaign.rules.units import ENGINEER, HOWITZER, SCOUT, TANK, Unit
from earthworks.views.campaign.tutorial import Tutorial

HERE, THERE = (10, 12), (13, 12)


@cache
def _opening(rival):
    plain = np.full((24, 24), 50, np.float32)
    land = Land("Plain", plain, *(np.zeros(plain.shape, dtype) for dtype in (np.uint8, np.uint16, np.uint8)))
    terms = CampaignSettings.agreed([PlayerSlot(""), PlayerSlot("", rival)], {"rounds": 3, "wind": 0})
    return CampaignRecord.of(finish(Campaign.begin(terms, 1, land)), "Test")


def staged(*pieces, rival="", ridge=False):
    """A plain with only these pieces, each a side, a kind and a cell. Flags and bases are in the corners."""
    war = _opening(rival).resume()
    war.bases, war.flags = {(2, 2): 0, (21, 21): 1}, {(2, 21): None, (21, 2): None}
    war.pieces = {id: Unit(id, *piece, piece[1].health) for id, piece in enumerate(pieces)}
    war.recruits = len(pieces)
    if ridge:
        war.land.height[14:16] = 550
    return CampaignRecord.of(war, "Test")


class Table:
    def __init__(self, record, size=(1280, 672), **how):
        self.camera = BoardCamera(record.land, USUAL, *size)
        self.controller = CampaignController(record, Effects(), self.camera, **how)
        self.war = self.controller.war
        self.camera.show(self.war.land)
        self.camera.set_out(self.war, *self.war.bases)
        self.orders = BoardInput(self.controller, self.camera)
        self.gestures = Gestures(self.camera, self.orders)
        self.screens = []

    def spot(self, cell, up=0):
        x, y = self.camera.pins([middle(cell)])[0]
        return x, y - up * self.camera.figure_scale * self.camera.upright

    def hover(self, cell, up=0):
        self.gestures.move(Pointer(*self.spot(cell, up)))

    def click(self, cell, up=0, touch=False):
        self.gestures.down(Pointer(*self.spot(cell, up), LEFT, touch=touch))
        self.gestures.up(Pointer(*self.spot(cell, up), touch=touch))

    def wait(self):
        for _ in range(20_000):
            if duel_controller := self.controller.duel_controller:
                duel_controller.painted = duel_controller.dressed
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
    "stance",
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
def test_a_click_on_a_figure_and_one_on_the_ground_move_it_in_any_stance(stance):
    table = Table(staged((0, TANK, HERE)))
    table.camera.adopt(**stance)
    table.click(HERE, up=25)
    table.hover((12, 13))
    assert table.orders.label == ["Move", f"Costs 3 of {TANK.moves}"]
    assert pointing_marks(table.orders, table.camera).route.count("L") == 3
    assert field_marks(table.orders, table.camera).reach.count("z") == len(
        table.war.routes(table.war.pieces[0])
    )
    table.click((12, 13))
    assert table.commands == [Move(0, 12, 13)]


def test_a_piece_walks_its_path_and_jumps_home_when_the_move_is_taken_back():
    table = Table(staged((0, SCOUT, HERE)))
    token = table.controller.animator.tokens[0]
    table.click(HERE, touch=True)
    table.click((16, 12), touch=True)
    for _ in range(4):
        table.controller.tick(0.1)
    assert 11 < token.place[0] < 16
    table.controller.undo()
    assert token.place == middle(HERE)
    assert not table.controller.can_undo


def test_a_drag_pans_the_board_and_gives_no_order():
    table = Table(staged((0, TANK, HERE)))
    table.click(HERE)
    x, y = table.spot(THERE)
    table.gestures.down(Pointer(x, y, LEFT))
    for step in (10, 40):
        table.gestures.move(Pointer(x + step, y, LEFT))
    table.gestures.up(Pointer(x + 40, y))
    assert table.spot(THERE) == pytest.approx((x + 40, y))
    assert (table.commands, table.orders.chosen.id) == ([], 0)


def test_a_foe_out_of_range_is_attacked_from_where_it_cannot_answer():
    table = Table(staged((0, HOWITZER, (4, 12)), (1, TANK, THERE)))
    table.click((4, 12))
    table.hover(THERE, up=20)
    assert table.orders.label == ["Move and attack", "It cannot answer"]
    table.click(THERE, up=20)
    assert [type(command) for command in table.commands] == [Move, Attack]
    assert not table.war.duel.answers


def test_an_attack_opens_the_section_and_a_dragged_shot_leaves_a_crater_on_the_board():
    table, dug = Table(staged((0, TANK, HERE), (1, ENGINEER, THERE))), []
    table.controller.on_dig = dug.append
    table.click(HERE)
    table.click(THERE, up=20)
    table.wait()
    duel_controller = table.controller.duel_controller
    camera = SectionCamera(duel_controller.field.ground.bounds, 390, 740)
    camera.pieces = duel_controller.field.tanks
    camera.fit()
    assert all(camera.visible.holds(*tank.pivot) for tank in duel_controller.field.tanks)
    sights = AimInput(camera)
    sights.gunner, gestures = duel_controller, Gestures(camera, sights)
    (x, y), reach = camera.to_screen(*duel_controller.tank.pivot), handle_distance(40) / math.sqrt(2)
    gestures.down(Pointer(x + reach, y - reach, LEFT))
    gestures.up(Pointer(x + reach, y - reach))
    table.controller.fire()
    table.wait()
    assert table.commands[-1] == Fire(45, 40)
    assert table.screens[-2:] == ["section", "board"]
    assert table.controller.record.land.height[dug[0].slices].min() < 50
    assert table.orders.chosen is None


def test_an_attack_can_be_called_off_and_crews_that_always_aim_need_no_click():
    table = Table(staged((0, TANK, HERE), (1, TANK, THERE)))
    table.controller.give(Attack(0, 1))
    table.wait()
    table.controller.undo()
    table.wait()
    assert table.controller.persons_turn
    table.controller.crew_aims, table.screens = True, []
    table.controller.toggle_pace()
    table.controller.give(Attack(0, 1))
    table.wait()
    assert (table.commands[-1], table.screens) == (Crew(), ["board"])


def test_a_reload_while_aiming_opens_the_section_again_and_one_in_mid_flight_lands_the_shot():
    table = Table(staged((0, TANK, HERE), (1, ENGINEER, THERE)))
    table.controller.give(Attack(0, 1))
    aiming = Table(table.controller.record)
    aiming.wait()
    aiming.controller.fire()
    flying = Table(aiming.controller.record)
    for each in (aiming, flying):
        each.wait()
    assert flying.war.duels == 1
    assert state_hash(flying.war) == state_hash(aiming.war)


def test_an_engineer_raises_a_cliff_and_lowers_a_cell_into_the_sea():
    table = Table(staged((0, ENGINEER, HERE), (0, ENGINEER, (5, 5)), (0, SCOUT, THERE)))
    for cell, mode, site in ((HERE, RAISE, (11, 12)), ((5, 5), LOWER, (5, 6))):
        table.click(cell)
        table.orders.dig(mode)
        table.click(site)
    assert (5, 6) not in table.war.board.levels
    table.click(THERE)
    table.hover((11, 12), up=-13)
    assert table.orders.label[0] == "Cliff"


def test_the_keyboard_alone_chooses_moves_buys_and_attacks():
    table = Table(staged((0, SCOUT, HERE), (0, TANK, (18, 5)), (1, TANK, (18, 7))))
    orders = table.orders
    orders.next_piece()
    before = table.spot(orders.cursor)
    orders.move_cursor(1, 0)
    assert table.spot(orders.cursor)[0] > before[0]
    assert orders.spoken.startswith("Move. Costs 1 of")
    orders.confirm()
    orders.buy(ENGINEER)
    orders.confirm()
    orders.next_piece()
    orders.next_goal()
    while not orders.plan.target:
        orders.next_goal()
    orders.confirm()
    assert [line[0] for line in table.war.log] == ["m", "b", "a"]


def test_the_key_for_the_next_target_says_when_there_is_none():
    table = Table(staged((0, TANK, HERE)))
    table.war.flags.clear()
    table.orders.next_goal()
    table.orders.next_piece()
    table.orders.next_goal()
    assert table.controller.animator.banners[-2:] == ["Choose a piece first", "No target or flag in reach"]


def test_what_cannot_be_bought_says_why():
    table = Table(staged())
    table.war.money[0] = 0
    table.orders.buy(TANK)
    assert (table.orders.mode, table.controller.animator.banners) == ("", [table.war.why_not_buy(TANK)])


def test_a_ridge_hides_a_figure_from_one_side_only():
    camera = Table(staged(ridge=True)).camera
    hidden = []
    for turn in (0, 180):
        camera.adopt(turn=turn, height=70)
        hidden.append(bool(camera.ridges([middle(HERE)], np.zeros(1)).item() > 40))
    assert hidden == [True, False]


def test_pieces_are_figures_when_fitted_and_on_a_phone_and_dots_from_afar():
    for size in ((390, 740), (1280, 672)):
        camera = Table(staged(), size).camera
        assert not camera.afar
        assert camera.figure_scale * 64 > 32
        camera.zoom_at(0, 0, 0.1)
        assert camera.afar


def test_each_hint_goes_once_it_has_been_followed():
    table, coach, hints = Table(staged((0, SCOUT, HERE))), Tutorial(), []
    for step in (lambda: None, lambda: table.click(HERE), lambda: table.click(THERE), table.orders.end_turn):
        step()
        hints.append(coach.hint(table.orders).split()[:3])
    assert hints[:3] == [["Click", "one", "of"], ["Click", "a", "lit"], ["Spend", "your", "coins"]]
    assert coach.learnt == {"move", "end"}
    table.orders.end_turn()
    assert coach.hint(table.orders) == ""


def test_a_bot_plays_to_the_result_and_the_replay_arrives_at_the_same_board():
    table = Table(_opening("easy"))
    table.controller.toggle_pace()
    while not table.war.over:
        table.orders.end_turn()
        assert not table.controller.persons_turn
        table.wait()
    assert table.screens[-1] == "result"
    assert table.war.outcome.text in table.controller.animator.lines
    replay = Table(finish(Replay(table.controller.record).wound_to(0)), replaying=True)
    replay.controller.toggle_pace()
    replay.wait()
    assert (state_hash(replay.war), replay.screens) == (state_hash(table.war), ["board"])


def test_a_replay_counts_rounds_as_the_panel_does():
    table, places = Table(staged()), []
    for turn in range(3):
        places.append(table.controller.place_in_replay(turn, 6))
        table.orders.end_turn()
    assert places == ["1 of 3 · Red", "1 of 3 · Blue", "2 of 3 · Red"]


def test_a_dressed_section_has_no_plant_left_to_rasterise_in_a_frame():
    vegetation._sprite.cache_clear()
    war = staged((0, TANK, HERE), (1, TANK, THERE)).resume()
    war.submit(Attack(0, 1))
    duel_controller = DuelController(war.duel, Effects(), lambda: True, watched=True)
    while not duel_controller.dressed:
        duel_controller.dress()
    field, ahead = duel_controller.field, vegetation._sprite.cache_info()
    Backdrop(field.ground, [tank.x for tank in field.tanks]).paint(field.ground.bounds, 0.5)
    assert vegetation._sprite.cache_info().hits > ahead.hits
    assert vegetation._sprite.cache_info().misses == ahead.misses


def test_a_friends_pieces_take_no_orders_here():
    table = Table(replace(staged((1, TANK, HERE)), post=LinkSession("id", (0,))))
    table.orders.end_turn()
    table.wait()
    table.click(HERE)
    table.click(THERE)
    assert (table.commands, table.screens[-1]) == ([End()], "post")
