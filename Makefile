# ARGS goes to the command, pytest or the benches: make test-browser ARGS="-k undo", make bench ARGS=start
PYTHON ?= python3
BIN := .venv/bin
GAME := .venv/game-installed
TOOLS := .venv/tools-installed

.PHONY: run site test test-essential test-rest lint test-unit test-pyodide test-browser test-install test-readers test-engines bench screenshots soak browser engines

run: $(GAME)
	$(BIN)/earthworks serve $(ARGS)

site: $(GAME)
	$(BIN)/earthworks build site

# Each page takes seconds to start, so this runs the essential browser tests, and `soak` runs them all.
test: $(TOOLS)
	$(MAKE) -j2 test-essential test-rest

# It installs the other engines too, which evens out the two halves.
test-essential: engines
	$(BIN)/pytest tests/browser -m essential

test-rest:
	$(MAKE) -j1 lint test-unit test-pyodide
	$(MAKE) -j1 test-install test-readers test-engines ARGS='-m "not long"'

lint: $(TOOLS)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

test-unit: $(TOOLS)
	$(BIN)/pytest tests/unit $(ARGS)

test-pyodide: $(TOOLS)
	$(BIN)/python -m tests.pyodide.run $(ARGS)

test-browser: browser
	$(BIN)/pytest tests/browser $(ARGS)

test-install: browser
	$(BIN)/pytest tests/install $(ARGS)

test-readers: browser
	$(BIN)/python -m tests.helpers.external_tools tmxrasterizer gdal_translate godot3-server
	$(BIN)/pytest tests/readers $(ARGS)

test-engines: engines
	$(BIN)/pytest tests/engines $(ARGS)

# A process can drive only one Playwright at a time, so each suite has its own.
soak: browser
	$(BIN)/pytest tests/soak $(ARGS)
	$(if $(ARGS),,$(MAKE) test-browser test-install)
	$(if $(ARGS),,$(BIN)/python -m tests.pyodide.run --whole)

bench: browser
	$(BIN)/python -m tests.bench.run $(ARGS)

screenshots: browser
	$(BIN)/python -m tests.screenshots $(ARGS)
	$(if $(ARGS),,$(BIN)/python -m tests.film)

browser: $(TOOLS)
	$(BIN)/python -c "from tests.helpers.browser import install_chromium; install_chromium()"

engines: browser
	$(BIN)/python -m tests.helpers.external_tools firefox-esr geckodriver WebKitWebDriver Xvfb

$(BIN)/pip:
	@$(PYTHON) -c "import sys; sys.exit('Earthworks needs Python 3.11 or newer: make PYTHON=python3.11' if sys.version_info < (3, 11) else 0)"
	$(PYTHON) -m venv .venv

$(GAME): pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

$(TOOLS): pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable ".[dev]"
	touch $(GAME) $@
