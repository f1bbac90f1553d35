"""Runs the `earthworks` command as a user would, in a process of its own."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]
EARTHWORKS = [sys.executable, "-m", "earthworks"]


def run(*arguments, command=EARTHWORKS, cwd=None, **environment):
    env = os.environ | environment
    return subprocess.run([*command, *map(str, arguments)], capture_output=True, text=True, cwd=cwd, env=env)


def error_line(result):
    """Check that a command failed with one line on standard error, and return that line."""
    assert result.returncode != 0
    assert len(result.stderr.splitlines()) == 1, result.stderr
    return result.stderr


@contextmanager
def serving(command=EARTHWORKS, cwd=None, **environment):
    """Gives the URL of `earthworks serve` on a free port."""
    arguments = [*command, "serve", "--port", "0", "--no-browser"]
    env = os.environ | environment
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True, cwd=cwd, env=env) as server:
        try:
            announcement = next(line for line in server.stdout if "http://" in line)
            yield re.search(r"http://\S+", announcement)[0]
        finally:
            server.terminate()
