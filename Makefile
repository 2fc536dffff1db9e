PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip --disable-pip-version-check --quiet
RECENT := import sys; sys.exit(sys.version_info < (3, 11))
NODE_TOOLS := axe-core@4.14.1 @biomejs/biome@2.6.12 typescript@7.1.2

.PHONY: run install test quick check format bench art screenshots axe lock environment app app-windows try-app try-windows check-workflow

run: .venv/runnable
	$(BIN)/tablee serve $(ARGS)

install: .venv/complete

test: .venv/complete
	$(BIN)/python -m pytest -n 2 --dist worksteal $(ARGS)

quick: .venv/complete
	$(BIN)/python -m pytest -n 2 --dist worksteal -q -m "not slow" $(addprefix --ignore tests/,browser discord store) $(ARGS)

check: .venv/complete .venv/node-tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo
	$(BIN)/python tools/check_front_end.py

format: .venv/complete
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

bench: .venv/complete
	status=0; for benchmark in benchmarks/bench_*.py; do $(BIN)/python $$benchmark || status=1; done; exit $$status

# Every screen goes to build/screenshots/, and the pictures of the docs and the manual are made again.
screenshots: .venv/complete
	$(BIN)/python -m pytest -n 2 --dist worksteal -q tests/screenshots/tour_*.py $(ARGS)

# It renders the drawings of art/ into the starter adventures.
art: .venv/complete
	$(BIN)/python tools/render_art.py $(ARGS)

app:
	PYTHON=$(PYTHON) packaging/native.sh dist

app-windows:
	PYTHON=$(PYTHON) packaging/windows.sh

# Both need Xvfb, xdotool and Chromium. The first also plays in WebKitGTK, and installs with uv.
try-app: app .venv/complete
	xvfb-run --auto-servernum $(BIN)/python -m pytest -s $(addprefix tests/app/try_,linux.py webkit.py uv_tool.py)

try-windows: app-windows .venv/complete
	xvfb-run --auto-servernum $(BIN)/python -m pytest -s tests/app/try_windows.py

# Needs micromamba, since actionlint comes from conda-forge.
check-workflow: .venv/actionlint
	.venv/actionlint/bin/actionlint .github/workflows/*.yml

.venv/actionlint: | .venv/pyvenv.cfg
	micromamba create --quiet --yes --prefix "$(CURDIR)/$@" --channel conda-forge actionlint

# Once axe is there, the browser tests check each screen's accessibility.
axe: .venv/node-tools

# Needs uv, which nothing else does.
lock:
	uv pip compile pyproject.toml --all-extras --group dev --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file requirements.lock

# An environment made by a Python that is too old would fail every later try, so it is made again.
environment:
	@$(BIN)/python -c '$(RECENT)' 2>/dev/null || { \
		$(PYTHON) -c '$(RECENT)' || { \
			echo "Tablée needs Python 3.11 or later, and $(PYTHON) is not. Name another: make PYTHON=python3.13" >&2; \
			exit 1; }; \
		$(PYTHON) -m venv --clear .venv; }

.venv/pyvenv.cfg: environment ;

# Needs npm, which playing never does.
.venv/node-tools: Makefile .venv/pyvenv.cfg
	npm install --prefix .venv --no-save --ignore-scripts --silent $(NODE_TOOLS)
	touch $@

# Playing needs none of the development tools, so `make run` waits neither for them nor for bytecode.
.venv/runnable: pyproject.toml requirements.lock .venv/pyvenv.cfg
	$(PIP) install --no-compile --constraint requirements.lock --editable ".[discord,pdf]"
	touch $@

.venv/complete: .venv/runnable
	$(PIP) install --no-compile --requirement requirements.lock
	-$(BIN)/python -m compileall -qq -j0 src .venv/lib
	touch $@
