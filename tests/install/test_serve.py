"""`earthworks serve`."""

import json
import re
import socket
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest

from earthworks.site_builder.bundles import unbundled
from tests.install.command import error_line, run, serving


@pytest.fixture
def url(checkout):
    with serving(PYTHONPATH=str(checkout / "py")) as url:
        yield url


def text_at(url):
    with urlopen(url) as response:
        return response.read().decode()


def refusal_at(url):
    with pytest.raises(HTTPError) as refusal:
        urlopen(url)
    return refusal.value.code, refusal.value.read().decode()


def eager_modules(url):
    downloads = json.loads(re.search(r'id="downloads">(.*?)<', text_at(url))[1])
    [bundle] = [name for name in downloads if name.endswith(".bundle")]
    return unbundled(urlopen(url + bundle).read())


def test_a_reload_shows_an_edit_to_a_module_a_stylesheet_or_an_icon(checkout, url):
    assert 'id="icon-anvil"' not in text_at(url)
    with (checkout / "py/earthworks/core/rect.py").open("a") as module:
        module.write('TOOL = dict(icon="anvil")\n')
    (checkout / "static/css").mkdir(exist_ok=True)
    (checkout / "static/css/added.css").write_text(".added { color: red }\n")

    page = text_at(url)

    assert '<symbol id="icon-anvil" viewBox="0 0 24 24"><path' in page
    assert ".added { color: red }" in text_at(url + re.search(r"static/game\.\w+\.css", page)[0])
    assert b"anvil" in eager_modules(url)["earthworks/core/rect.pyc"]


@pytest.mark.slow
def test_a_broken_source_is_explained_in_place_of_the_old_game_until_it_is_mended(checkout, url):
    module = checkout / "py/earthworks/core/added.py"
    module.write_text("\ndef broken(:\n")
    status, text = refusal_at(url)
    assert status == 500
    assert "earthworks/core/added.py, line 2" in text

    module.write_text('TOOL = dict(icon="no-such-icon")\n')
    assert 'added.py names the icon "no-such-icon"' in refusal_at(url)[1]

    module.unlink()
    assert "<title>Earthworks</title>" in text_at(url)


@pytest.mark.slow
def test_an_edit_to_the_build_itself_asks_for_a_restart(checkout, url):
    with (checkout / "py/earthworks/site_builder/archives.py").open("a") as table:
        table.write("# edited\n")
    assert "restarted" in refusal_at(url)[1]


def test_only_the_site_is_served_and_the_command_is_not_in_it(url):
    assert url.startswith("http://127.0.0.1:")
    assert refusal_at(url + "pyproject.toml")[0] == 404
    packages = {name.split("/")[1] for name in eager_modules(url)}
    assert "core" in packages
    assert not packages & {"cli", "formats"}


def test_no_browser_is_asked_to_keep_a_copy_and_an_earlier_worker_is_retired(checkout, url):
    assert 'data-release=""' in text_at(url)
    assert text_at(url + "sw.js") == (checkout / "static/sw-retire.js").read_text("utf-8")


def test_a_busy_port_gets_a_plain_message():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in error_line(run("serve", "--port", port, "--no-browser"))


@pytest.mark.parametrize("arguments", [["serve", "--port", "high"], ["sevre"], ["build"]])
def test_a_usage_mistake_gets_one_line(arguments):
    assert error_line(run(*arguments)).startswith("earthworks: ")
