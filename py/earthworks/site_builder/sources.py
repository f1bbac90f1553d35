"""Finds the site's sources, in a checkout or in an installed wheel."""

from pathlib import Path

from earthworks.site_builder.files import Files, digest, read_folder

PACKAGE = Path(__file__).parents[1]
# A wheel carries a copy of the checkout's page files inside the package (see pyproject.toml).
PAGE = PACKAGE / "site_builder/page" if (PACKAGE / "site_builder/page").is_dir() else PACKAGE.parents[1]
PAGE_PATTERNS = ["index.html", "pyscript.toml", "LICENSE", "py/main.py", "static/**/[!.]*"]


def page_sources() -> Files:
    """Read index.html, main.py and the other sources of the page that lie outside the package."""
    return {name: data for pattern in PAGE_PATTERNS for name, data in read_folder(PAGE, pattern).items()}


def game_sources() -> Files:
    """Read the modules that run in the browser, by their path from the folder that holds the package."""
    modules = read_folder(PACKAGE, "**/[!.]*.py")
    return {
        f"earthworks/{name}": source
        for name, source in modules.items()
        if not name.startswith(("api/", "cli/", "site_builder/", "__main__.py"))
    }


def shader_sources() -> Files:
    """Read the views' shaders, by the same paths as their modules."""
    shaders = read_folder(PACKAGE, "views/**/[!.]*.glsl")
    return {f"earthworks/{name}": source for name, source in shaders.items()}


def sources_digest() -> str:
    """Return a hash that changes with any edit to the page or the game."""
    return digest(page_sources() | game_sources() | shader_sources())


def build_digest() -> str:
    """Return a hash that changes with any edit to the site builder itself."""
    return digest(read_folder(Path(__file__).parent, "[!.]*.py"))
