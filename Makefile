# Each target sets up what it needs. The machine must have Python 3.11 or later, Rust and make.

PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
RUST := .cargo/config.toml Cargo.toml Cargo.lock $(shell find rust -name Cargo.toml -o -name '*.rs' -path '*/src/*')

export VIRTUAL_ENV := $(abspath $(VENV))
export PYO3_PYTHON := $(VIRTUAL_ENV)/bin/python

.PHONY: solve build test test-slow test-peers lint format docs bench wheel check-wheel check-install clean

solve: build
	@$(BIN)/blockgames paikau solve

build: $(VENV)/.built

test: build $(VENV)/.group-test
	cargo test --locked --package blockgames-core
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile

test-slow: build $(VENV)/.group-test
	$(BIN)/pytest -m slow

# Slow the first time, since pygambit is compiled from C++.
test-peers: build $(VENV)/.group-peers
	$(BIN)/pytest -m peers

lint: build $(VENV)/.group-lint
	$(BIN)/ruff check
	cargo clippy --locked --workspace --all-targets -- --deny warnings
	$(BIN)/ruff format --check
	cargo fmt --all --check
	$(BIN)/mypy
	$(BIN)/python -m mypy.stubtest blockgames._native

format: $(VENV)/.group-lint
	cargo fmt --all
	$(BIN)/ruff check --fix-only --quiet
	$(BIN)/ruff format --quiet

# A broken link, or a page that nothing leads to, fails the build.
docs: build $(VENV)/.group-docs
	rm -rf site docs/reference/api
	$(BIN)/sphinx-build --quiet --fail-on-warning docs site
	@echo 'Open site/index.html'

# Commands are timed with compiled modules, as pip installs them.
bench: build $(VENV)/.group-bench target/released
	$(BIN)/python -m compileall -q python
	$(BIN)/pytest benches --benchmark-columns=min,median,max,rounds --benchmark-sort=name

# The release that built every rule's set at each auction, against which whole deals are timed.
target/released: | $(VENV)/.tools
	$(BIN)/python -m pip install --quiet --no-deps --target $@ "git+file://$(CURDIR)@8909cf2"

wheel: $(VENV)/.tools
	rm -rf dist
	$(BIN)/maturin build --locked --release --out dist

check-wheel: wheel
	$(PYTHON) tests/installation.py dist/*.whl

# The sdist and the last commit are each compiled from nothing, which takes minutes.
check-install: check-wheel
	$(BIN)/maturin sdist --out dist
	$(PYTHON) tests/installation.py dist/*.tar.gz
	$(PYTHON) tests/installation.py git+file://$(CURDIR)

clean:
	rm -rf $(VENV) target dist site docs/reference/api python/blockgames/_native.*.so

$(VENV)/.tools:
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet 'pip>=25.1' 'maturin>=1.9,<2'
	@touch $@

$(VENV)/.built: $(VENV)/.tools pyproject.toml $(RUST)
	@echo 'Building blockgames in release mode'
	@PIP_QUIET=1 $(BIN)/maturin develop --locked --release --quiet
	@touch $@

$(VENV)/.group-%: $(VENV)/.tools pyproject.toml
	$(BIN)/python -m pip install --quiet --group $*
	@touch $@
