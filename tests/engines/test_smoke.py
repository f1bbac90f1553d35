import numpy as np
from selenium.common.exceptions import WebDriverException
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait

from tests.helpers.paths import SAMPLES
from tests.helpers.player import image
from tests.helpers.tiles_page import sheet_file


class Visitor:
    def __init__(self, driver):
        self.driver = driver

    def until(self, condition, what):
        return WebDriverWait(self.driver, 90, 0.2).until(lambda _: condition(), what)

    def text(self, selector):
        return self.driver.execute_script(
            "return document.querySelector(arguments[0])?.innerText ?? ''", selector
        )

    def control(self, name):
        script = """return [...document.querySelectorAll("a, button:enabled")].find((each) =>
            each.getClientRects().length
            && (each.getAttribute("aria-label") ?? each.innerText.trim().split("\\n")[0]) === arguments[0])"""
        return self.until(lambda: self.driver.execute_script(script, name), f"No {name}")

    def click(self, name):
        ActionChains(self.driver, 0).click(self.control(name)).perform()

    def open(self, path, data):
        path.write_bytes(data)
        self.driver.find_element(By.CSS_SELECTOR, "input[type=file]").send_keys(str(path))

    def visit(self, view, control):
        self.click(view)
        self.control(control)

    def picture(self):
        """Of the middle of the window, where there are no panels."""
        return image(self.driver.get_screenshot_as_png())[150:560, 300:900]

    def colourful_picture(self):
        self.until(
            lambda: len(np.unique(self.picture()[::4, ::4] // 16 @ [256, 16, 1])) > 40, "Nothing is drawn"
        )
        return self.picture()

    def stroke(self, down):
        """It must show, and be something to undo."""
        before, stage = self.colourful_picture(), self.driver.find_element(By.ID, "stage")
        hand = ActionChains(self.driver, 0).move_to_element_with_offset(stage, -200, down).click_and_hold()
        for _ in range(6):
            hand.move_by_offset(40, 0).pause(0.05)
        hand.release().perform()
        self.control("Undo")
        self.until(lambda: (self.picture() != before).any(axis=2).mean() > 0.01, "The stroke does not show")

    def start(self):
        state = "return document.documentElement?.dataset.state ?? 'loading'"
        # WebKit's driver fails a script that is caught by a navigation.
        waiting = WebDriverWait(self.driver, 90, 0.2, ignored_exceptions=[WebDriverException])
        waiting.until(lambda driver: driver.execute_script(state) != "loading", "It does not start")
        assert self.driver.execute_script(state) == "ready", self.text("body")


def test_every_view_plays_and_the_work_is_kept(driver, site_url, tmp_path):
    visitor = Visitor(driver)
    driver.get(site_url)
    visitor.start()
    visitor.stroke(100)
    visitor.visit("Puzzles", "Retry")
    visitor.stroke(-40)
    visitor.click("Map")
    visitor.click("Close the map")
    visitor.visit("Dig", "Terrain")
    visitor.click("Terrain")
    visitor.click("Make a puzzle")
    visitor.control("Seedling")
    visitor.colourful_picture()
    visitor.visit("Relief", "Raise")
    visitor.stroke(-40)
    for name in ("Shape", "Crumble", "Apply Crumble"):
        visitor.click(name)
    visitor.visit("Tiles", "Fill all")
    visitor.click("Snow")
    visitor.stroke(40)
    visitor.open(tmp_path / "town.png", sheet_file())
    for name in ("Use this art", "Objects", "House", "Layers", "Walk", "Stop"):
        visitor.click(name)
    visitor.open(tmp_path / "polder.npy", (SAMPLES / "misread" / "polder.npy").read_bytes())
    visitor.click("Sea bed, under water")
    visitor.click("Close")
    visitor.click("Battle")
    visitor.click("The ladder")
    visitor.control("Fight")
    visitor.click("Campaign")
    visitor.click("Quick campaign")
    visitor.control("End turn")
    visitor.colourful_picture()

    # A turn that was played in CPython must come out the same here, or its hash would refuse it.
    driver.get(f"{site_url}#{(SAMPLES / 'link-1-turn.txt').read_text().strip()}")
    visitor.click("Fire")
    visitor.control("Copy your link")
    visitor.until(lambda: visitor.text(".status") == "saved", "It is not saved")
    assert not visitor.text(".alerts")

    driver.execute_script("document.documentElement.dataset.state = 'loading'")  # until the new page is there
    driver.refresh()
    visitor.start()
    visitor.control("Copy your link")
    visitor.click("My worlds")
    thumbnails = "return document.querySelectorAll('.gallery canvas').length"
    visitor.until(lambda: driver.execute_script(thumbnails) == 5, "The five worlds are not listed")
