PYTHON ?= python3
BIN := .venv/bin
READY := .venv/installed
KILLS ?= 200
SEED ?= 1

.PHONY: demo test crash installs limits run lint docs bench

demo: $(READY)
	$(BIN)/wardroom demo

# Without bytecode, every worker and every child process would compile the whole project again.
test: $(READY)
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -q -n auto --maxprocesses 4 --dist worksteal

crash: $(READY)
	$(BIN)/python -m tests.crash --kills $(KILLS) --seed $(SEED)

installs: $(READY)
	$(BIN)/python -m tests.install

limits: $(READY)
	$(BIN)/pytest -q tests/limits/worst_cases.py

run: $(READY)
	$(BIN)/wardroom run

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

docs: $(READY)
	$(BIN)/python -m bot.reference docs/reference.md

bench: $(READY)
	$(BIN)/python -m tests.benchmarks $(PARTS)

$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e ".[demo,dev]"
	touch $@
