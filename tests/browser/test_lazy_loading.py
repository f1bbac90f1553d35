"""What the page fetches after it has started, and what it does without."""

import io

from PIL import Image
from playwright.sync_api import expect

from tests.helpers.paths import SAMPLES
from tests.helpers.player import click, open_file
from tests.helpers.probe import run_python

# Preloading stalls on a withheld archive, and so would anything else that asked for one.
WITHHOLD = """
window.withheld = /static\\/(battle|campaign|games|puzzles|relief|render3d|tiles)\\./;
const realFetch = window.fetch;
window.fetch = (url, ...rest) => (withheld.test(url) ? new Promise(() => {}) : realFetch(url, ...rest));
"""


def test_a_png_loads_no_game_and_a_stored_battle_loads_no_other_view(open_page):
    page, picture = open_page(init_script=WITHHOLD), io.BytesIO()
    image = Image.new("RGBA", (320, 200))
    image.paste((200, 90, 30, 255), (0, 120, 320, 200))
    image.save(picture, "PNG")
    open_file(page, "level.png", picture.getvalue())
    expect(page.get_by_role("textbox", name="World's name")).to_have_value("level")
    click(page, "My worlds")
    expect(page.get_by_role("button", name="Open level").locator("canvas")).to_be_visible()
    for view in ("battle", "puzzles"):
        assert not run_python(page, f"import sys; result = 'earthworks.views.{view}' in sys.modules")

    page.evaluate(r"withheld = /static\/(campaign|relief|render3d|tiles)\./")
    open_file(page, "match.earthworks", (SAMPLES / "battle-1.earthworks").read_bytes())
    expect(page.get_by_role("link", name="Battle")).to_have_attribute("aria-current", "true")
