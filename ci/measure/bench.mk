# Speed and memory, beside the peers'. See docs/evidence.md.

# The command reaches the script through the environment, exactly as typed.
override BINDU_CMD := $(value BINDU_CMD)
unexport BINDU_CMD
export ASSAY_BINDU_CMD := $(BINDU_CMD)

AIMOCK := $(BUILD)/aimock/node_modules/.bin/llmock
BENCH_PYTHON := $(PEERS)/driver/installed $(PEERS)/pytest/installed

.PHONY: bench bench-sources

bench: $(PROGRAMS) $(BUILD)/assay-load $(AIMOCK) $(if $(filter target,$(or $(ONLY),target)),$(BENCH_PYTHON))
	@ci/prerequisites install bench
	@BUILD='$(abspath $(BUILD))' PEERS='$(abspath $(PEERS))' \
		BUILT_WITH='$(strip $(CC) $(CFLAGS))' ci/measure/bench/run $(ONLY)

bench-sources: $(PROGRAMS)
	@BUILD='$(abspath $(BUILD))' ci/measure/bench/sources

$(AIMOCK): ci/measure/bench/aimock/package.json ci/measure/bench/aimock/package-lock.json
	@command -v npm >/dev/null || { echo "aimock needs Node 20.15 or later, with npm." >&2; exit 1; }
	@mkdir -p $(BUILD)/aimock && cp $^ $(BUILD)/aimock
	cd $(BUILD)/aimock && npm ci --ignore-scripts --no-audit --no-fund --no-update-notifier
	@touch $@
