PYTHON ?= python3
BIN := .venv/bin
# uv is much the faster, and pip knows the mirror of those who have one.
INSTALL = $(BIN)/uv pip install -q --compile-bytecode -p .venv -c constraints.txt -e '$(1)' \
	|| $(BIN)/python -m pip install -q -c constraints.txt -e '$(1)'
EVERYTHING := .[review,ray,inspect,dev]

.PHONY: demo test test-train check lint browser spreadsheet generated

demo: .venv/.core  ## Build, verify and score a small release of every family
	$(BIN)/curate demo

test: .venv/.dev browser spreadsheet  ## The tests, with a real Label Studio, Oxigraph, Ray, Chromium and LibreOffice
	$(BIN)/pytest -q -n auto --dist loadgroup

test-train: .venv-train/.done  ## The tests of training, with torch and TRL in an environment of their own
	.venv-train/bin/pytest -q tests/training/with_torch

check: lint  ## The quick loop
	$(BIN)/pytest -q -n auto --dist loadgroup -m "not slow"

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

generated: .venv/.dev  ## Write schemas/ and the reference pages again from the code
	$(BIN)/python -m tests.generated

browser: .venv/.dev
	@command -v chromium || command -v chromium-browser || command -v google-chrome \
		|| { [ "$$(id -u)" = 0 ] && apt-get update -qq && apt-get install -y -qq chromium; } \
		|| $(BIN)/playwright install chromium

spreadsheet:
	@command -v soffice \
		|| { [ "$$(id -u)" = 0 ] && apt-get update -qq && apt-get install -y -qq --no-install-recommends libreoffice-calc; } \
		|| echo "Without LibreOffice, the tests of edits that it saves are skipped."

$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -q -c constraints.txt uv

.venv/.core: pyproject.toml constraints.txt | $(BIN)/uv
	$(call INSTALL,.)
	@touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/uv
	$(call INSTALL,$(EVERYTHING))
	@touch $@ .venv/.core

# pip takes a build of torch for the CPU where its settings offer one, which saves gigabytes.
.venv-train/.done: pyproject.toml constraints.txt | $(BIN)/uv
	$(PYTHON) -m venv .venv-train
	.venv-train/bin/python -m pip install -q --no-compile --no-deps -c constraints.txt torch
	$(BIN)/uv pip install -q -p .venv-train -c constraints.txt -e '.[train]' trl pytest pytest-xdist hypothesis
	@touch $@
