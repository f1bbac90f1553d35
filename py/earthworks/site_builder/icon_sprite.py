"""Builds an SVG sprite of the Lucide icons that the game's code names."""

import re

from earthworks.core.errors import UserError
from earthworks.site_builder.fetch import package_folder
from earthworks.site_builder.files import Files
from earthworks.site_builder.pins import LUCIDE

ICON_USE = re.compile(r'icon[=(]"([a-z0-9-]+)"')
SHAPE = re.compile(r"<[^<>]+/>")


def icon_sprite(modules: Files) -> str:
    """Return a sprite with a symbol for each `icon="NAME"` or `icon("NAME"` in these sources."""
    users = {icon: name for name, source in modules.items() for icon in ICON_USE.findall(source.decode())}
    symbols = "".join(_symbol(icon, users[icon]) for icon in sorted(users))
    return f'<svg id="icons" aria-hidden="true">{symbols}</svg>'


def _symbol(icon: str, user: str) -> str:
    path = package_folder(LUCIDE) / "icons" / f"{icon}.svg"
    if not path.is_file():
        raise UserError(f'{user} names the icon "{icon}", which {LUCIDE} does not have.')
    shapes = "".join(SHAPE.findall(path.read_text("utf-8")))
    return f'<symbol id="icon-{icon}" viewBox="0 0 24 24">{shapes}</symbol>'
