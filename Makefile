PYTHON ?= python3
Q ?= Mina has 4 baskets with 12 peaches in each. She gives 9 peaches to Joel. How many peaches does Mina have left?
# Passed through the environment, unexpanded, so that dollar signs and quotes in a problem stay text.
export QUOD_QUESTION := $(value Q)
unexport Q

.PHONY: run test setup lint

run: setup
	@.venv/bin/quod solve -- "$$QUOD_QUESTION"

test: setup
	.venv/bin/pytest

lint: setup
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy --strict
	.venv/bin/lint-imports

setup: .venv/installed

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	.venv/bin/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@
