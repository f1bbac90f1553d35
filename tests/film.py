"""Films the README's animation on the built site, a frame at a time, so that any machine gives the same."""

import math

from PIL import Image

from tests.helpers.browser import chromium
from tests.helpers.campaign_page import attacks_in, click_cell, point_at
from tests.helpers.hosting import served_site
from tests.helpers.pages import VIEWPORT, wait_until_ready
from tests.helpers.player import SEEDED, click
from tests.screenshots import PICTURES, open_campaign, photograph

_RATE, _SIZE = 15, (800, 450)
# While it is held, the page gets a frame only from `step`, and always a sixtieth of a second after the last.
_CLOCK = """{
    const request = requestAnimationFrame.bind(window), waiting = [];
    let now = 0;
    window.held = false;
    window.step = (frames) => {
        for (; frames--; now += 1000 / 60) waiting.splice(0).forEach((draw) => draw(now));
    };
    window.idle = () => !waiting.length;
    window.requestAnimationFrame = (draw) => waiting.push(draw);
    (function run() { held || step(1); request(run); })();
}"""


class Film:
    def __init__(self, page):
        self.page, self.frames = page, []

    def shoot(self, count=1):
        for _ in range(count):
            self.page.evaluate(f"held = true; step({60 // _RATE})")
            self.frames.append(photograph(self.page).convert("RGB").resize(_SIZE, Image.LANCZOS))

    def drag(self, points, button="left"):
        self.page.mouse.move(*points[0])
        self.page.mouse.down(button=button)
        for point in points:
            self.page.mouse.move(*point)
            self.shoot()
        self.page.mouse.up(button=button)

    def cut(self, *buttons, view=""):
        """Let the page run unfilmed, until it rests."""
        page = self.page
        page.evaluate("held = false")
        if view:
            page.get_by_role("link", name=view).click()
            page.locator(f".panels > .{view.lower()}").wait_for(state="attached")
        for name in buttons:
            click(page, name)
        page.wait_for_timeout(2500)
        page.wait_for_function("idle()", polling=100, timeout=90_000)


def dig(film):
    film.cut()
    film.shoot(4)
    film.drag([(740 - step * 17, 545 - step * 3 - step * step * 0.55) for step in range(14)])
    film.page.mouse.move(700, 20)
    film.shoot(44)
    click(film.page, "Sand")
    film.drag([(250 - step * 5, 200) for step in range(14)])
    film.shoot(8)


def battle(film):
    page = film.page
    film.cut("Set up a match", "Add a player", "Add a player", "Start", view="Battle")
    film.cut("Weapons: *", "Cluster *")
    film.shoot(3)
    click(page, "Fire")
    page.mouse.move(700, 20)
    film.shoot(50)


def relief(film):
    film.cut(view="Relief")
    for _ in range(2):
        film.page.keyboard.press("]")
    film.drag([(390 + step * 3, 400 + step * 2) for step in range(14)])
    film.drag([(500 + step * 12, 560) for step in range(10)], button="right")
    film.cut()
    film.shoot(5)


def tiles(film):
    film.cut(view="Tiles")
    film.page.mouse.move(450, 380)
    film.page.mouse.wheel(0, -200)
    film.cut("Road")
    film.drag([(260 + step * 28, 380 + 80 * math.sin(step / 3)) for step in range(22)])
    film.shoot(4)


def campaign(film):
    page = film.page
    film.cut(view="Campaign")
    piece, foe = attacks_in(open_campaign(page))[0]
    film.cut()
    film.shoot(3)
    click_cell(page, piece.cell)
    point_at(page, foe.cell)
    film.shoot(20)


def main():
    with served_site() as url, chromium() as browser:
        context = browser.new_context(service_workers="block", viewport=VIEWPORT, bypass_csp=True)
        context.add_init_script(_CLOCK + SEEDED)
        page = context.new_page()
        page.goto(url)
        wait_until_ready(page)
        page.add_style_tag(content=".notices { display: none }")
        film = Film(page)
        for scene in (dig, battle, relief, tiles, campaign):
            scene(film)
    first, *rest = film.frames
    first.save(
        PICTURES / "tour.webp",
        save_all=True,
        append_images=rest,
        duration=1000 // _RATE,
        quality=62,
        method=5,
    )


if __name__ == "__main__":
    main()
