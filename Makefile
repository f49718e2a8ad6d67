# Every target sets up what it needs in $(VENV); only Python 3.11 or later and make are required.
PYTHON ?= python3
VENV ?= .venv
RLLIB_VENV ?= .venv-rllib
INTEGRATIONS_VENV ?= .venv-integrations
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
# A test that is stuck inside an emulator shows where, and fails.
NO_HANGS := -o faulthandler_timeout=900 -o faulthandler_exit_on_timeout=true
PYTEST := $(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal $(NO_HANGS)
# With the compiler and the flags that users get, and any more in the arguments.
COMPILE_ENGINE := import pathlib, sys; from pokegym.emulators.native import compiler; \
	compiler.compile_library(compiler.sources("**/*.c"), pathlib.Path("build/engine.so"), *sys.argv[1:])

.PHONY: demo docs test test-slow test-games test-rllib test-integrations lint

demo: $(VENV)/.demo  ## Train PPO on the practice game, and show it beside random play
	$(BIN)/pokegym demo

test: $(VENV)/.dev  ## The main suite; what needs a ROM or a system program skips without it
	$(PYTEST)

test-slow: $(VENV)/.dev  ## The browser, the manual's examples, trainings and killed processes
	$(PYTEST) -m 'slow and not games and not models and not rllib'

test-games: $(VENV)/.dev  ## The long checks on the imported games
	$(BIN)/pytest -n auto --dist worksteal -m games

# RLlib pins an older gymnasium, so it gets an environment of its own, and that version is tested too.
test-rllib:  ## RLlib, locally and on a two-node cluster on this machine
	$(MAKE) VENV=$(RLLIB_VENV) $(RLLIB_VENV)/.rllib
	$(RLLIB_VENV)/bin/pytest $(NO_HANGS) -m rllib tests/train tests/examples
	$(RLLIB_VENV)/bin/pytest tests/envs/test_registry.py tests/vector/test_env.py

# OpenEnv pins an older mcp than the server's, so it too gets an environment of its own.
test-integrations:  ## The adapters for OpenEnv and Inspect AI, with those projects' own packages
	$(MAKE) VENV=$(INTEGRATIONS_VENV) $(INTEGRATIONS_VENV)/.integrations
	$(INTEGRATIONS_VENV)/bin/python -m pip install --quiet --no-deps --force-reinstall .
	$(INTEGRATIONS_VENV)/bin/pytest $(NO_HANGS) -m integrations tests/integrations

lint: $(VENV)/.dev  ## Style, types, the order of imports, and the engine's format and warnings
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/clang-format --dry-run --Werror $(shell find engine -name '*.[ch]')
	@mkdir -p build
	$(BIN)/python -c '$(COMPILE_ENGINE)' -Wall -Wextra -Werror

docs: $(VENV)/.docs  ## The manual as a site, in build/site; any warning fails it
	$(BIN)/mkdocs build --strict

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.demo: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e '.[train]'
	@touch $@

$(VENV)/.docs: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e '.[docs,server,train]'
	@touch $@

$(VENV)/.rllib: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e '.[gba,rllib]' onnx psutil pytest
	@touch $@

# The constraints would hold mcp at the server's version. Inspect finds no task of an editable install.
$(VENV)/.integrations: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check '.[inspect,openenv]' pytest
	@touch $@

$(VENV)/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e '.[dev]'
	@touch $@
