"""The site of an early release, which the benches run in turn with today's."""

import os
import pickle
import subprocess
import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

BASELINE = "f94cfa7"
_BUILD = """
import pickle
from earthworks.cli.site.assemble import assemble_site
with open("site.pickle", "wb") as file:
    pickle.dump(assemble_site(), file)
"""


@cache
def baseline_site():
    """Build it from Git's history, and return its files by path."""
    with TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", BASELINE], cwd=Path(__file__).parents[2])
        subprocess.run(["tar", "x"], input=archive, cwd=folder, check=True)
        environment = os.environ | {"PYTHONPATH": "py"}
        subprocess.run([sys.executable, "-c", _BUILD], cwd=folder, env=environment, check=True)
        return pickle.loads(Path(folder, "site.pickle").read_bytes())
