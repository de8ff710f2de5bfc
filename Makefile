PYTHON ?= python3
VENV ?= .venv
PORT ?= 8767
BIN = $(VENV)/bin

.PHONY: run test lint benchmark schemas

run: $(VENV)/.core
	$(BIN)/ovon serve examples/pythonanywhere --port $(PORT)

test: $(VENV)/.test
	$(BIN)/pytest -n 4 $(ARGS)

lint: $(VENV)/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmark: $(VENV)/.test
	$(BIN)/python benchmarks/turn.py

schemas: $(VENV)/.core
	$(BIN)/python schemas/generate.py

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.core: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	touch $@

$(VENV)/.%: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable '.[$*]'
	touch $@
