PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: run install test test-quick lint format bench screenshots

run: .venv/.runtime  ## Serve on SQLite, or on DATABASE_URL. Pass flags as ARGS="--lan".
	$(BIN)/tableside serve $(ARGS)

install: .venv/.tools

# On two cores, a third process uses the time that the others spend waiting for a page or a server.
test: install  ## Pass pytest's flags as ARGS="-k luck".
	$(BIN)/pytest --numprocesses 3 --dist loadgroup $(ARGS)

test-quick: install  ## The rules and the web app, with no browser and no server.
	$(BIN)/pytest --numprocesses 2 --dist worksteal -m "not slow" tests/rules tests/sheets $(ARGS)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/djlint templates --lint --check
	$(BIN)/lint-imports
	$(BIN)/tableside makemigrations --check --dry-run --settings tests.settings

format: install
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	-$(BIN)/djlint templates --reformat --quiet

bench: install
	$(BIN)/python -m tests.benchmarks $(ARGS)

screenshots: install  ## Redraw the pictures in docs/images.
	$(BIN)/python -m tests.screenshots

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Tableside needs Python 3.11 or later.")'
	$(PYTHON) -m venv .venv

.venv/.runtime: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) --editable .
	@touch $@

.venv/.tools: pyproject.toml constraints.txt | $(BIN)/python
	$(PIP) --editable '.[dev]'
	@touch $@ .venv/.runtime
