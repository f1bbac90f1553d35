"""Playing a campaign with the real pointer. The page is asked only where things are."""

from earthworks.views.campaign.plans import unit_plans
from tests.helpers.probe import run_python

_PIN = "result = app.view.gestures.camera.to_window([({0} + 0.5, {1} + 0.5)])[0]"


def in_window(page, point):
    stage = page.locator("#stage").bounding_box()
    return stage["x"] + point[0], stage["y"] + point[1]


def point_at(page, cell):
    """Says whether the cursor is on it. A ridge or a figure may be in the way."""
    x, y = in_window(page, run_python(page, _PIN.format(*cell)))
    for up in (0, 14):
        page.mouse.move(x, y - up)
        if run_python(page, "result = app.view._board_input.cursor") == list(cell):
            return True
    return False


def click_cell(page, *cells):
    """The first of these that can be pointed at."""
    cell = next(cell for cell in cells if point_at(page, cell))
    page.mouse.down()
    page.mouse.up()
    return cell


def attacks_in(war):
    """Each piece that could attack in this turn, with a foe."""
    plans = ((piece, plan) for piece in war.army(war.turn) for plan in unit_plans(war, piece).values())
    return [(piece, plan.target) for piece, plan in plans if plan.target]
