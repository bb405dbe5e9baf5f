PYTHON ?= python3
Q ?= Mina has 4 baskets with 12 peaches in each. She gives 9 peaches to Joel. How many peaches does Mina have left?
# Passed through the environment, unexpanded, so that dollar signs and quotes in a problem stay text.
export QUOD_QUESTION := $(value Q)
unexport Q
LEAN_PACKAGES := lean4=4.33 $(if $(filter Linux,$(shell uname)),bubblewrap)

.PHONY: run test setup lint lean llama mcp-client

run: setup
	@.venv/bin/quod solve -- "$$QUOD_QUESTION"

test: setup lean llama mcp-client
	.venv/bin/pytest

lint: setup
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy --strict
	.venv/bin/lint-imports

# Installs Lean (a download of about 780 MB) unless there is one already. Without it, Lean's tests skip.
lean:
	@if [ -n "$$QUOD_LEAN" ] || command -v lean >/dev/null || [ -e .tools/lean/installed ]; then :; \
	elif command -v micromamba >/dev/null; then \
		echo "Installing Lean into .tools/lean (about 780 MB to download)"; \
		rm -rf .tools/lean; \
		micromamba create --yes --quiet --prefix "$$PWD/.tools/lean" \
			--override-channels --channel conda-forge $(LEAN_PACKAGES) && touch .tools/lean/installed \
			|| echo "Lean could not be installed."; \
	else echo "Lean is missing. Install elan, or install micromamba and run make lean."; fi

# Installs llama.cpp and a small language model (270 MB to download). Without them, their tests skip.
llama: setup
	@if [ -e .tools/llama/installed ]; then :; \
	elif command -v micromamba >/dev/null; then \
		echo "Installing llama.cpp and a small model into .tools/llama"; \
		rm -rf .tools/llama; \
		micromamba create --yes --quiet --prefix "$$PWD/.tools/llama" \
			--override-channels --channel conda-forge 'llama.cpp=*=cpu*' \
			&& .venv/bin/python tests/models/fetch_model.py HuggingFaceTB/SmolLM2-135M-Instruct .tools/llama/small.gguf \
			&& touch .tools/llama/installed || echo "llama.cpp or its model could not be installed."; \
	else echo "llama.cpp is missing. Install micromamba and run make llama."; fi

# Installs the independent client that tests the MCP server. Without Node.js, those tests skip.
mcp-client: tests/mcp_server/client/node_modules/installed

tests/mcp_server/client/node_modules/installed: tests/mcp_server/client/package.json
	@if command -v npm >/dev/null; then \
		npm install --prefix $(<D) --no-package-lock --no-audit --no-fund --silent && touch $@ \
			|| echo "The MCP client could not be installed."; \
	else echo "Node.js is missing, so the MCP server's tests will skip."; fi

setup: .venv/installed

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	.venv/bin/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@
