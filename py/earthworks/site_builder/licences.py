"""The licences of everything that the site includes."""

from pathlib import Path

from earthworks.site_builder.fetch import package_folder
from earthworks.site_builder.files import read_folder
from earthworks.site_builder.pins import LUCIDE, MATPLOTLIB, NUMPY, NUNITO, PYPNG, PYSCRIPT, TIFFFILE
from earthworks.site_builder.sample_terrain import place_credits

LICENCE_FILES = {
    PYSCRIPT: "LICENSE",
    NUMPY: "*.dist-info/licenses/**/*",
    PYPNG: "*.dist-info/LICENCE",
    TIFFFILE: "*.dist-info/licenses/LICENSE",
    LUCIDE: "LICENSE",
    NUNITO: "LICENSE",
    MATPLOTLIB: "*.dist-info/LICENSE",
}
# Pyodide's package holds no licence file, for itself or for what is compiled into it, so these are kept here.
KEPT_NOTICES = Path(__file__).with_name("notices")


def licences(own_licence: bytes) -> bytes:
    """Return the text of licences.txt: each licence and credit under its own heading."""
    texts = {"Earthworks": own_licence, "Real places": place_credits()}
    texts |= {name.removesuffix(".txt"): text for name, text in read_folder(KEPT_NOTICES).items()}
    for pin, pattern in LICENCE_FILES.items():
        for name, text in read_folder(package_folder(pin), pattern).items():
            texts[f"{pin}: {name.rpartition('/licenses/')[2]}"] = text
    rule = "=" * 78
    return b"\n\n".join(f"{rule}\n{title}\n{rule}\n\n".encode() + text for title, text in texts.items())
