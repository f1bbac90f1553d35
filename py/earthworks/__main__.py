"""Lets `python -m earthworks` stand for the `earthworks` command."""

from earthworks.cli.main import main

main()
