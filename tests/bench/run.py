"""Runs the benches whose names contain one of the arguments, or all of them, and prints their figures."""

import importlib
import sys
from pathlib import Path

from rich import box
from rich.console import Console
from rich.markup import escape
from rich.table import Table

from tests.helpers.browser import chromium
from tests.helpers.hosting import served_site


def row(figure):
    verdict = ("[green]met" if figure.met else "[red]missed") if figure.target else ""
    value = f"{figure.value:,.0f}" if abs(figure.value) >= 1000 else f"{figure.value:.3g}"
    return escape(figure.name), value, figure.unit, figure.target, verdict


def main(filters):
    benches = [path.stem for path in sorted(Path(__file__).parent.glob("bench_*.py"))]
    chosen = [name for name in benches if not filters or any(word in name for word in filters)]
    if not chosen:
        sys.exit(f"No bench has such a name. There are: {', '.join(benches)}")
    figures = []
    with served_site() as url, chromium() as browser:
        for name in chosen:
            print(f"Running {name} in Chromium {browser.version}", flush=True)
            figures += importlib.import_module(f"tests.bench.{name}").measure(browser, url)
    table = Table("Figure", "Value", "Unit", "Target", "Result", box=box.MARKDOWN)
    for figure in figures:
        table.add_row(*row(figure))
    Console(width=140).print(table)
    sys.exit(not all(figure.met for figure in figures))


if __name__ == "__main__":
    main(sys.argv[1:])
