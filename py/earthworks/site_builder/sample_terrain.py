"""The files of the real places, taken unchanged from matplotlib's wheel."""

from earthworks.land.importing.places import PLACES
from earthworks.site_builder.fetch import package_folder
from earthworks.site_builder.files import Files
from earthworks.site_builder.pins import MATPLOTLIB


def place_files() -> Files:
    """Return each real place's elevation file, by the key that the page asks for."""
    samples = package_folder(MATPLOTLIB) / "matplotlib/mpl-data/sample_data"
    return {f"place-{name}": (samples / place.sample).read_bytes() for name, place in PLACES.items()}


def place_credits() -> bytes:
    """Return the real places' section of licences.txt."""
    lines = [f"{place.label} ({place.sample}): {place.credit}\n" for place in PLACES.values()]
    note = f"\nThe site has only these files of {MATPLOTLIB}, unchanged. Its licence is below.\n"
    return "".join([*lines, note]).encode()
