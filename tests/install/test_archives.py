"""Which of the page's archives each of its parts needs, as worked out from the imports."""

import subprocess
import sys
from graphlib import TopologicalSorter

import grimp
import pytest

from earthworks.site_builder.archives import lazy_modules
from earthworks.site_builder.import_graph import import_graph, reachable
from earthworks.site_builder.sources import game_sources

GAMES = {"battle", "campaign", "games", "puzzles"}


@pytest.fixture(scope="module")
def archives_for():
    lazy = lazy_modules(game_sources())
    graph = {module: imported for module, (_, imported) in lazy.items()}
    return lambda module: {lazy[each][0] for each in reachable(graph, [f"earthworks.{module}"])}


@pytest.mark.parametrize(
    ("module", "unwanted"),
    [
        ("app.import_export.importing", GAMES | {"relief", "tiles"}),
        ("app.my_worlds.gallery", GAMES),
        ("app.open_link", {"battle", "campaign"}),
        ("views.battle.ui.view", {"campaign", "formats", "land"}),
        ("views.campaign.rules.serialization", {"games", "relief", "render3d"}),
        ("views.puzzles.ui.view", {"battle", "campaign", "relief", "render3d", "tiles"}),
        ("views.relief.ui.view", GAMES | {"formats", "tiles"}),
        ("views.tiles.ui.view", GAMES | {"formats", "relief", "render3d"}),
    ],
)
def test_a_part_of_the_page_loads_nothing_that_it_does_not_use(archives_for, module, unwanted):
    assert not archives_for(module) & unwanted


def test_the_start_has_no_other_view_no_land_and_no_format():
    sources = game_sources()
    start = import_graph(sources).keys() - lazy_modules(sources).keys()
    others = (
        "formats",
        "land",
        "turns",
        "views.battle",
        "views.puzzles",
        "views.tiles",
        "app.import_export",
        "app.my_worlds",
    )
    assert "earthworks.views.dig.ui.view" in start
    assert not [module for module in start if module.removeprefix("earthworks.").startswith(others)]


def test_imports_inside_functions_count_unless_they_are_lazy_or_for_types():
    source = b"""
if TYPE_CHECKING:
    import earthworks.types
def f():
    from earthworks import inner
    from earthworks.later import g  # lazy
"""
    others = {f"earthworks/{name}.py": b"" for name in ("__init__", "types", "inner", "later")}
    graph = import_graph(others | {"earthworks/a.py": source})
    assert graph["earthworks.a"] == {"earthworks", "earthworks.inner"}


def test_the_graph_has_the_modules_that_the_registry_of_formats_discovers():
    script = "import sys, earthworks.formats; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    ours = {module for module in imported if module.startswith("earthworks")}
    assert ours <= reachable(import_graph(game_sources()), ["earthworks.formats"])


def test_no_circle_runs_through_the_init_of_a_package():
    """import-linter compares only siblings, so it would miss one between a package and its own module."""
    graph = grimp.build_graph("earthworks", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    TopologicalSorter(imports).prepare()
