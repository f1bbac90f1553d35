"""The game's one stylesheet, and the font that it names."""

import json

from earthworks.site_builder.fetch import package_folder
from earthworks.site_builder.files import Files, hashed_name, matches
from earthworks.site_builder.pins import NUNITO

# Where ranges overlap, a browser takes the later face.
FONT_SUBSETS = ["latin-ext", "latin"]
FONT_FACE = """@font-face {{
  font-family: Nunito;
  font-weight: 200 1000;
  font-display: swap;
  src: url({url}) format("woff2");
  unicode-range: {characters};
}}
"""


def stylesheet_and_fonts(page: Files) -> tuple[bytes, Files]:
    """Join static/css into one stylesheet after the font's rules, and return it with the font's files."""
    nunito = package_folder(NUNITO)
    ranges = json.loads((nunito / "unicode.json").read_bytes())
    fonts: Files = {}
    faces = []
    for subset in FONT_SUBSETS:
        font = (nunito / "files" / f"nunito-{subset}-wght-normal.woff2").read_bytes()
        url = hashed_name(f"nunito-{subset}.woff2", font)
        fonts[f"static/{url}"] = font
        faces.append(FONT_FACE.format(url=url, characters=ranges[subset]).encode())
    sheets = [page[name] for name in sorted(page) if matches(name, ["static/css/*.css"])]
    return b"\n".join(faces + sheets), fonts
