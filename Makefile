PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
RUNTIME := .venv/installed-runtime
DEMO := .venv/installed-demo
READY := .venv/installed
# The simulated Discord needs a release of `av` that has no wheel for later Pythons.
CHECK_PYTHON := $(BIN)/python -c 'import sys; sys.version_info < (3, 15) or sys.exit( \
	"The demo and the tests need Python 3.11 to 3.14. Delete .venv, and add PYTHON=python3.14 to the command.")'
KILLS ?= 200
SEED ?= 1

.PHONY: demo setup test test-slow crash installs limits run lint docs screenshot bench

demo: $(DEMO)
	$(BIN)/wardroom demo

# Without bytecode, every worker and every child process would compile the whole project again.
PYTEST := PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -q -n auto --maxprocesses 4 --dist worksteal

test: $(READY)
	$(PYTEST) -m "not slow"

test-slow: $(READY)
	$(PYTEST) -m slow

crash: $(READY)
	$(BIN)/python -m tests.crash --kills $(KILLS) --seed $(SEED)

installs: $(READY)
	$(BIN)/python -m tests.install

limits: $(READY)
	$(BIN)/pytest -q tests/limits/worst_cases.py

setup: $(RUNTIME)
	$(BIN)/wardroom setup

run: $(RUNTIME)
	$(BIN)/wardroom run

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

docs: $(READY)
	$(BIN)/python -m bot.reference_docs docs/reference.md

screenshot: $(READY)
	$(BIN)/python -m tests.browser.screenshot docs/screenshot.png

bench: $(READY)
	$(BIN)/python -m tests.benchmarks $(PARTS)

$(RUNTIME): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(PIP) -c constraints.txt -e .
	touch $@

$(DEMO): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	@$(CHECK_PYTHON)
	$(PIP) -c constraints.txt -e ".[demo]"
	touch $@ $(RUNTIME)

$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	@$(CHECK_PYTHON)
	$(PIP) -c constraints.txt -e ".[demo,dev]"
	touch $@ $(DEMO) $(RUNTIME)
