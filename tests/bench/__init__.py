"""Benches in the real browser. Each bench_*.py has a `measure(browser, url)` that yields Figures."""

from tests.bench.figure import Figure

__all__ = ["Figure"]
