"""Firefox and WebKit, which Selenium drives on a virtual screen."""

import subprocess

import pytest
from selenium import webdriver
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from tests.helpers.external_tools import found, program
from tests.helpers.hosting import served_site


@pytest.fixture(scope="session")
def site_url():
    with served_site() as url:
        yield url


@pytest.fixture
def screen(monkeypatch):
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        settings = {
            "DISPLAY": f":{server.stdout.readline().strip()}",
            "SE_OFFLINE": "true",
            "SE_AVOID_STATS": "true",
        }
        for name, value in settings.items():
            monkeypatch.setenv(name, value)
        yield
        server.terminate()


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = found("firefox") or program("firefox-esr")
    options.set_preference("webgl.force-enabled", True)
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit():
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), WebKitService(program("WebKitWebDriver")))


@pytest.fixture(params=[firefox, webkit])
def driver(request, screen):
    driver = request.param()
    try:
        driver.set_window_size(1300, 820)
        yield driver
    finally:
        driver.quit()
