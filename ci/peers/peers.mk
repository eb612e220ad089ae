# The targets that need Python, Node or Go. Building and testing use none. See docs/contributing.md.

PEERS := $(BUILD)/peers
PEERS_INSTALLED := $(patsubst %,$(PEERS)/%/installed,driver bindu python-0.3 python-1.0 js go)
DRIVER := $(PEERS)/driver/bin/python -B

.PHONY: peers interop interop-clients fixtures lint-python lint-js lint-go

peers: $(PEERS_INSTALLED)

$(BUILD)/codec: $(BUILD)/obj/mocks/grpc/codec/main.o $(BUILD)/harness.a
	@$(link_test)

interop: $(BUILD)/codec $(PROGRAMS) peers
	@$(DRIVER) ci/peers/interop.py $(BUILD) $(ONLY)

interop-clients: $(PROGRAMS) peers
	@$(DRIVER) ci/peers/interop.py $(BUILD) check-client-sweep

fixtures: $(BUILD)/assay peers
	$(DRIVER) ci/peers/record_fixtures.py $(BUILD) fixtures $(ONLY)

# Each file is checked against the packages that it runs with.
SDK_PEERS := $(wildcard ci/peers/sdk_agent_*.py ci/peers/sdk_client_*.py ci/peers/sdk_codec_*.py \
	ci/peers/drivers/*.py)
mypy = $(PEERS)/lint/bin/mypy --config-file ci/peers/pyproject.toml --cache-dir $(PEERS)/$(1)/mypy \
	--python-executable $(PEERS)/$(1)/bin/python

lint-python: $(patsubst %,$(PEERS)/%/installed,lint driver pytest python-0.3 python-1.0)
	$(PEERS)/lint/bin/ruff check --no-cache --config ci/peers/pyproject.toml ci/measure
	$(PEERS)/lint/bin/ruff format --no-cache --config ci/peers/pyproject.toml --check ci/measure
	$(PEERS)/lint/bin/ruff check --no-cache ci/peers
	$(PEERS)/lint/bin/ruff format --no-cache --check ci/peers
	$(call mypy,driver) $(filter-out $(SDK_PEERS),$(wildcard ci/peers/*.py ci/peers/tours/*.py))
	for app in ci/peers/examples/*/app.py; do $(call mypy,driver) $$app || exit; done
	$(call mypy,pytest) ci/measure/bench/pytest
	$(call mypy,python-0.3) $(filter %_0_3.py,$(SDK_PEERS))
	$(call mypy,python-1.0) $(filter %_1_0.py,$(SDK_PEERS))

lint-js: $(PEERS)/js/installed
	cd $(PEERS)/js && node_modules/.bin/tsc
	cd ci/peers && $(abspath $(PEERS))/js/node_modules/.bin/biome ci --error-on-warnings js examples/*/*.js*

lint-go: $(PEERS)/go/installed
	unformatted=$$(gofmt -d ci/peers/go) && test -z "$$unformatted" || { echo "$$unformatted"; exit 1; }
	go -C ci/peers/go vet ./...

# Installing

$(PEERS)/uv/installed: ci/peers/requirements/uv.txt
	python=$$(PYTHON='$(PYTHON)' ci/peers/find-python $(PEERS)/conda) && \
		"$$python" -m venv --clear $(@D)
	$(@D)/bin/pip install --quiet --disable-pip-version-check --requirement $<
	@touch $@

$(PEERS)/%/installed: ci/peers/requirements/%.txt $(PEERS)/uv/installed
	@rm -rf $(@D)
	$(PEERS)/uv/bin/python -m venv --without-pip $(@D)
	$(PEERS)/uv/bin/uv pip sync --quiet --system-certs --python $(@D)/bin/python $<
	@touch $@

$(PEERS)/js/node_modules/.package-lock.json: ci/peers/js/package.json ci/peers/js/package-lock.json
	@command -v npm >/dev/null || { echo "The peers need Node 20 or later, with npm." >&2; exit 1; }
	@mkdir -p $(PEERS)/js && cp $^ $(PEERS)/js
	cd $(PEERS)/js && npm ci --loglevel=error --ignore-scripts --no-audit --no-fund --no-update-notifier
	@touch $@

# Node looks for packages above a script, so the scripts are copied to where the packages are.
JS_SOURCES := $(wildcard ci/peers/js/*.js ci/peers/examples/*/*.js) ci/peers/js/tsconfig.json
$(PEERS)/js/installed: $(PEERS)/js/node_modules/.package-lock.json $(JS_SOURCES)
	@cp $(JS_SOURCES) $(@D) && touch $@

$(PEERS)/go/installed: $(wildcard ci/peers/go/* ci/peers/go/client/* ci/peers/go/driver/*)
	@command -v go >/dev/null || { echo "The peers need Go 1.26 or later." >&2; exit 1; }
	go -C ci/peers/go build -buildvcs=false -o $(abspath $(@D))/agent
	go -C ci/peers/go build -buildvcs=false -o $(abspath $(@D))/client ./client
	go -C ci/peers/go build -buildvcs=false -o $(abspath $(@D))/driver ./driver
	@touch $@
