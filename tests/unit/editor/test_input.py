"""Second presses, keyboard layouts, held keys and changing seats."""

from dataclasses import replace

import pytest

from earthworks.editor.effects import Effects
from earthworks.editor.keystrokes import HeldKeys, Keystroke
from earthworks.editor.presses import KeyPresses, PointerPresses, Press
from earthworks.turns.record import LinkSession
from earthworks.views.battle.controller import BattleController
from earthworks.views.battle.rules.commands import Fire
from earthworks.views.battle.rules.serialization import BattleRecord
from tests.unit.views.battle.test_saves import begin, run


def acted(targets, *, mouse, gap=0.15, drift=2, counted=None):
    """Say which presses act. Like iOS, it counts no taps."""
    presses, results = PointerPresses(), []
    for index, target in enumerate(targets):
        down = presses.ignores_down(Press(target, index * gap, index * drift, 0, mouse))
        click = presses.ignores_click(index + 1 if (mouse if counted is None else counted) else 1)
        results.append(not (click if target in ("button", "repeating") else down))
    return results


@pytest.mark.parametrize("mouse", [True, False])
@pytest.mark.parametrize(
    "targets",
    [
        "button button button",
        "button repeating repeating",
        "button other other",
        "button backdrop",
        "backdrop other",
        "repeating button",
        "repeating other",
        "other button",
    ],
)
def test_only_the_first_of_several_quick_presses_acts(targets, mouse):
    first, *others = acted(targets.split(), mouse=mouse)
    assert first
    assert not any(others)


@pytest.mark.parametrize("mouse", [True, False])
@pytest.mark.parametrize("target", ["repeating", "other"])
def test_steppers_and_the_stage_take_every_press(target, mouse):
    assert all(acted([target] * 4, mouse=mouse))


def test_a_later_press_or_one_elsewhere_acts():
    assert all(acted(["button", "button", "other"], mouse=False, gap=0.6))
    assert all(acted(["button", "button", "other"], mouse=False, drift=40))
    assert all(acted(["button", "button"], mouse=True, counted=False))


def test_a_slow_double_click_is_one_press_if_the_system_counts_it():
    assert acted(["button", "button"], mouse=True, gap=0.9) == [True, False]


def test_a_click_by_key_or_screen_reader_acts_after_an_ignored_tap():
    presses = PointerPresses()
    assert [presses.ignores_down(Press("button", time, 0, 0, False)) for time in (0, 0.1)] == [False, True]
    assert not presses.ignores_click(0)


def test_a_key_is_repeated_if_it_is_held_or_was_just_pressed():
    keys, found = KeyPresses(), []
    for key, time, held in (
        ("e", 0, False),
        ("e", 0.2, False),
        ("e", 1, False),
        ("n", 1.1, False),
        ("n", 3, True),
    ):
        keys.record(key, time, held=held)
        found.append(keys.repeated)
    assert found == [False, True, False, False, True]


@pytest.mark.parametrize(
    ("layout", "key", "code", "modifiers", "names"),
    [
        ("US", "Z", "KeyZ", "meta shift", ["ctrl+shift+z"]),
        ("US", " ", "Space", "", ["space"]),
        ("US", "ArrowUp", "ArrowUp", "shift", ["shift+arrowup"]),
        ("US", "#", "Digit3", "shift", ["#"]),
        ("US", "1", "Digit1", "alt", []),
        ("US", "d", "KeyD", "alt", []),
        ("AZERTY", "z", "KeyW", "ctrl", ["ctrl+z"]),
        ("AZERTY", "é", "Digit2", "", ["2", "é"]),
        ("AZERTY", "2", "Digit2", "shift", ["2"]),
        ("AZERTY", "-", "Digit6", "", ["6", "-"]),
        ("AZERTY", "à", "Digit0", "ctrl", ["ctrl+0", "ctrl+à"]),
        ("AZERTY", ",", "KeyM", "", [","]),
        ("AZERTY", "[", "Digit5", "alt_graph", ["["]),
        ("QWERTZ", "z", "KeyY", "ctrl", ["ctrl+z"]),
        ("QWERTZ", "]", "Digit9", "ctrl alt", ["]"]),
        ("QWERTZ", "€", "KeyE", "alt_graph", ["€"]),
        ("Polish", "ż", "KeyZ", "ctrl alt", []),
        ("Turkish F", "ğ", "KeyE", "", ["ğ"]),
        ("Dvorak", ";", "KeyZ", "ctrl", ["ctrl+;"]),
        ("Dvorak", ".", "KeyE", "", ["."]),
        ("Russian", "Я", "KeyZ", "ctrl shift", ["ctrl+shift+z", "ctrl+shift+я"]),
        ("Russian", "х", "BracketLeft", "", ["[", "х"]),
        ("Russian", "№", "Digit3", "shift", ["#"]),
        ("Greek", "σ", "KeyS", "ctrl", ["ctrl+s", "ctrl+σ"]),
        ("Greek", ";", "KeyQ", "", ["q", ";"]),
    ],
)
def test_a_keystroke_is_named_on_any_layout(layout, key, code, modifiers, names):
    assert Keystroke(key, code, **dict.fromkeys(modifiers.split(), True)).names() == names


def test_each_held_key_is_released_once():
    held, released = HeldKeys(), []
    held.hold("Enter", lambda: released.append("Enter"))
    held.hold("KeyD", lambda: released.append("KeyD"))
    held.release("KeyD")
    held.release("KeyA")
    assert released == ["KeyD"]
    held.release_all()
    held.release("Enter")
    assert released == ["KeyD", "Enter"]


def test_a_tank_drives_on_until_its_own_lever_is_released():
    controller = BattleController(BattleRecord.of(begin(), ""), Effects())
    controller.start_driving(-1)
    controller.start_driving(1)
    controller.stop_driving(-1)
    assert controller.driving == 1
    controller.stop_driving(1)
    assert not controller.driving


def test_a_change_of_seats_can_be_undone_until_a_command_is_given():
    controller = BattleController(
        replace(BattleRecord.of(begin(), ""), session=LinkSession("a", (0,))), Effects()
    )
    controller.submit(Fire("shell", 80, 30))
    assert not run(controller).can_restore_seats
    controller.change_seats()
    controller.change_seats()
    controller.restore_seats()
    assert (controller.record.session.mine, controller.screen, controller.can_restore_seats) == (
        (0,),
        "link",
        False,
    )
    controller.change_seats()
    controller.fire()
    controller.restore_seats()
    assert controller.record.session.mine == (1,)
