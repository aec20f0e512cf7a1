# Each target fetches uv into .tools/ if this machine has none; uv then installs the rest.
PYTHON ?= python3
HOST := 127.0.0.1
PORT ?= 8000
UV := $(or $(shell command -v uv),.tools/bin/uv)
RUN := $(UV) run --frozen
# Compiling every dependency afresh would double the time of each start.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run demo test test-slow lint bench wheel

run: | $(UV) ## Serve the real site
	$(RUN) --no-dev nightledger serve --host $(HOST) --port $(PORT)

demo: | $(UV) ## Serve a throw-away site with sample campaigns
	$(RUN) --no-dev nightledger demo --port $(PORT)

test: | $(UV) ## Run the tests; ARGS go to pytest
	$(RUN) pytest --numprocesses 2 --dist loadfile $(ARGS)

test-slow: | $(UV) ## Kill servers and databases under load, for some minutes
	$(RUN) pytest -m slow $(ARGS)

lint: | $(UV)
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) mypy
	$(RUN) lint-imports
	$(RUN) django-admin makemigrations --check --dry-run --settings tests.settings --pythonpath .

bench: | $(UV) ## Time every page and action; ARGS go to the benchmarks
	$(RUN) python -m benchmarks $(ARGS)

wheel: | $(UV)
	$(UV) build --wheel

# Some systems ship Python without venv, and others without pip.
.tools/bin/uv:
	($(PYTHON) -m venv .tools && .tools/bin/python -m pip install --quiet uv) \
		|| $(PYTHON) -m pip install --quiet --upgrade --target .tools uv
