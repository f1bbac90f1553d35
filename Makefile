# ARGS goes to the command, pytest or the benches: make test-browser ARGS="-k undo", make bench ARGS=start
PYTHON ?= python3
BIN := .venv/bin
GAME := .venv/game-installed
TOOLS := .venv/tools-installed

# How many processes share a suite's tests. WORKERS=0 runs them in pytest's own, as -s and --pdb need.
WORKERS ?= auto
PYTEST := $(BIN)/pytest --numprocesses $(WORKERS) --maxprocesses 4 --dist worksteal

.PHONY: run site check test test-essential test-others test-remaining lint test-unit test-pyodide test-browser
.PHONY: test-install test-readers test-engines test-godot soak bench screenshots browser engines

run: $(GAME)
	$(BIN)/earthworks serve $(ARGS)

site: $(GAME)
	$(BIN)/earthworks build site

# For every edit: a few minutes, and no browser.
check: lint
	$(PYTEST) tests/unit -m "not slow" --quiet $(ARGS)

# Every suite, in two halves of about equal length. Each page takes seconds to start, so most browser tests
# are left to test-remaining.
test: browser
	$(MAKE) -j2 test-essential test-others WORKERS=0

test-essential: engines
	$(PYTEST) tests/browser -m essential
	$(MAKE) -j1 test-engines test-readers

test-others:
	$(MAKE) -j1 lint test-unit test-pyodide
	$(MAKE) -j1 test-install ARGS='-m "not slow"'

# The browser and install tests that `test` leaves out. A process can drive only one Playwright at a time, so
# each suite has its own.
test-remaining: browser
	$(PYTEST) tests/browser -m "not essential"
	$(PYTEST) tests/install -m slow

lint: $(TOOLS)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

test-unit: $(TOOLS)
	$(PYTEST) tests/unit $(ARGS)

test-pyodide: $(TOOLS)
	$(BIN)/python -m tests.pyodide.run $(ARGS)

test-browser: browser
	$(PYTEST) tests/browser $(ARGS)

test-install: browser
	$(PYTEST) tests/install $(ARGS)

test-readers: browser
	$(BIN)/python -m tests.helpers.external_tools tmxrasterizer gdal_translate godot3-server
	$(BIN)/pytest tests/readers $(ARGS)

test-engines: engines
	$(BIN)/pytest tests/engines $(ARGS)

# Godot 4 comes from Debian's unstable suite, which moves, so `test` leaves this out.
test-godot: $(TOOLS)
	$(BIN)/pytest tests/godot $(ARGS)

soak: browser
	$(BIN)/pytest tests/soak $(ARGS)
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
