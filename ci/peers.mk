# The targets that need Python. Building and testing use neither.

PYTHON ?= python3
PEERS_VENV := $(BUILD)/venv/peers
LINT_VENV := $(BUILD)/venv/lint

.PHONY: fixtures lint-python

# Records fixtures/ again from a real agent.
fixtures: $(BUILD)/assay $(PEERS_VENV)/installed
	$(PEERS_VENV)/bin/python ci/peers/record_fixtures.py $(BUILD)/assay fixtures

lint-python: $(LINT_VENV)/installed
	$(LINT_VENV)/bin/ruff check --no-cache ci/peers
	$(LINT_VENV)/bin/ruff format --no-cache --check ci/peers
	$(LINT_VENV)/bin/mypy --config-file ci/peers/pyproject.toml --cache-dir $(BUILD)/mypy ci/peers

$(PEERS_VENV)/installed: OLDEST_MINOR := 12
$(LINT_VENV)/installed: OLDEST_MINOR := 10
$(PEERS_VENV)/installed: ci/peers/requirements.txt
$(LINT_VENV)/installed: ci/peers/requirements-lint.txt
$(PEERS_VENV)/installed $(LINT_VENV)/installed:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, $(OLDEST_MINOR)))' || \
		{ echo "This needs Python 3.$(OLDEST_MINOR) or later: name one with PYTHON=..." >&2; exit 1; }
	$(PYTHON) -m venv --clear $(@D)
	$(@D)/bin/pip install --quiet --disable-pip-version-check --no-compile --requirement $<
	@touch $@
