PYTHON_VERSION := $(shell cat .python-version)
PYTHON ?= python$(PYTHON_VERSION)
BIN := .venv/bin
# Through the environment, a path needs no quoting.
ifdef DUMP
export ASKGRADE_DUMP := $(value DUMP)
endif

.PHONY: build install test lint lint-python lint-sql format docs dashboard bench

build: install
	$(BIN)/dbt build
	@echo
	@$(BIN)/askgrade summary
	@echo "(Run 'make dashboard', or '. $(BIN)/activate' for the askgrade and dbt commands.)"

install: .venv/.installed

# An environment of another version of Python is replaced, once this one is known to be there.
.venv/.installed: pyproject.toml .python-version
	@$(PYTHON) -V | grep -F "Python $(PYTHON_VERSION)." || { \
		echo "askgrade needs Python $(PYTHON_VERSION). Install it, or run: make PYTHON=its/path"; exit 1; }
	test -x $(BIN)/python$(PYTHON_VERSION) || $(PYTHON) -m venv --clear .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.installed-dev: .venv/.installed
	$(BIN)/pip install --quiet --editable ".[dev,dask]"
	touch $@

test: .venv/.installed-dev
	$(BIN)/pytest --numprocesses 3 --dist worksteal

lint: lint-python lint-sql

lint-python: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy python_models app benchmarks tools

lint-sql: .venv/.installed-dev
	$(BIN)/sqlfluff lint --processes 0 --disable-progress-bar dbt_project

format: .venv/.installed-dev
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	$(BIN)/sqlfluff fix --processes 0 dbt_project

docs: install
	$(BIN)/python -m tools.reference

dashboard: install
	$(BIN)/askgrade dashboard

bench: .venv/.installed-dev
	$(BIN)/python -m benchmarks $(if $(SIZES),--sizes $(SIZES))
