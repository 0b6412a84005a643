PYTHON ?= python3
BIN := .venv/bin
WORKFLOWS := $(wildcard .github/workflows/*.yml site_plugins/skeleton/dot-github/workflows/*.yml)
export NO_MKDOCS_2_WARNING := 1

.PHONY: serve test test-engine setup lint build bench fuzz

serve: setup
	$(BIN)/honk serve

test: lint build
	node --test "tests/storage/**/*.test.js"
	$(BIN)/pytest --numprocesses=2 --dist=worksteal --require-all-actions

test-engine: setup
	$(BIN)/pytest --numprocesses=2 --dist=worksteal --require-all-actions -m "not crawls" tests/engine

setup: .venv/installed node_modules/.package-lock.json

lint: setup
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/python -m site_plugins.action_check
	$(BIN)/lint-imports --no-cache
	npx biome ci
	npx tsc
	$(BIN)/check-jsonschema --builtin-schema vendor.github-workflows $(WORKFLOWS)
	$(BIN)/check-jsonschema --builtin-schema vendor.dependabot .github/dependabot.yml

build: setup
	$(BIN)/honk build

bench: setup
	$(BIN)/python -m compileall -q engine
	$(BIN)/python -m bench $(if $(PEER),--peer $(PEER)) $(PARTS)

fuzz: setup
	FUZZ_EXAMPLES=$(or $(EXAMPLES),3000) $(BIN)/pytest --numprocesses=2 tests/engine/test_fuzz_*.py

.venv/installed: pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 14) or sys.exit("HoNK needs Python 3.14 or later. Install it, or name it: make PYTHON=python3.14")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable . --group dev
	$(BIN)/python -m compileall -q engine
	touch $@

node_modules/.package-lock.json: package-lock.json
	@command -v npm >/dev/null || { echo "HoNK needs Node.js 26 or later: https://nodejs.org"; exit 1; }
	npm ci --ignore-scripts --no-audit --no-fund
