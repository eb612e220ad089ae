# The targets that judge: the suite, the tests and the linters.

# The command reaches the recipe through the environment, exactly as typed.
override GATEWAY_CMD := $(value GATEWAY_CMD)
unexport GATEWAY_CMD
export ASSAY_GATEWAY_CMD := $(GATEWAY_CMD)

# A build that fails must not leave the last run's report to be read as this one's.
.PHONY: discard-report
discard-report:
	@rm -f $(BUILD)/results/junit.xml $(BUILD)/results/client-junit.xml

run_suite = $(BUILD)/assay run --report junit=$(BUILD)/results/junit.xml

# Judges the reference gateway as a client while the command $(1) runs, since both mostly wait.
with_client_cases = mkdir -p $(BUILD)/results; ASSAY_BUILD='$(abspath $(BUILD))' \
	$(BUILD)/assay check-client --target ci/tests/gateway-as-client.yaml --strict --quiet \
	--profile ci/tests/gateway-as-client-baseline.yaml --failure-text 'transport: ' \
	--results $(BUILD)/results --report junit=$(BUILD)/results/client-junit.xml \
	>$(BUILD)/results/client.txt 2>&1 & \
	trap 'kill $$!' INT TERM; $(1); suite=$$?; wait $$!; cases=$$?; \
	printf '\nThe gateway as a client of agents:\n'; cat $(BUILD)/results/client.txt; \
	exit $$((suite ? suite : cases))

conformance: discard-report $(PROGRAMS)
ifeq ($(GATEWAY_CMD)$(PROFILE)$(ARGS),)
	@$(call with_client_cases,$(run_suite))
else
	@$(run_suite) $(ARGS) \
		$(if $(GATEWAY_CMD),--gateway-cmd "$$ASSAY_GATEWAY_CMD") $(if $(PROFILE),--profile '$(PROFILE)')
endif

unit: $(TESTS) $(PROPERTY_TESTS)
	@ci/run-tests $(TESTS) $(PROPERTY_TESTS)

test: $(PROGRAMS) manuals $(BUILD)/assay-load $(BUILD)/assay-soak $(BUILD)/flawed-client \
		$(TESTS) $(PROPERTY_TESTS)
	@BUILD='$(abspath $(BUILD))' ci/run-tests $(TESTS) $(PROPERTY_TESTS) \
		$(filter-out %/docs_test.sh,$(wildcard ci/tests/*_test.sh))
	@$(call with_client_cases,$(run_suite) --openapi docs/openapi.yaml)

.PHONY: test-browser
test-browser: $(PROGRAMS)
	@BUILD='$(abspath $(BUILD))' ci/run-tests ci/tests/browser.sh

.PHONY: test-docs
test-docs: $(PROGRAMS) manuals deb
	@BUILD='$(abspath $(BUILD))' ci/run-tests ci/tests/docs_test.sh

memcheck: $(PROGRAMS) $(TESTS)
	@BUILD='$(abspath $(BUILD))' ci/tests/memcheck $(TESTS)

.PHONY: lint lint-format lint-layers lint-warnings lint-clang lint-tidy lint-shell
lint: lint-format lint-layers lint-warnings lint-clang lint-tidy lint-shell lint-python lint-js lint-go

lint-format: | packages
	@clang-format --dry-run --Werror $(C_FILES) $(H_FILES)

lint-layers:
	ci/check-layers

# These two share nothing with the other targets, so .ci/run can run them beside the tests.
STRICT = --no-print-directory BUILD=$(BUILD)/strict CFLAGS='-O2 -Werror'

lint-warnings: | packages
	@$(MAKE) $(STRICT) $(patsubst %.c,$(BUILD)/strict/obj/%.o,$(C_FILES))

lint-tidy: lint-warnings
	@$(MAKE) $(STRICT) $(patsubst %.c,$(BUILD)/strict/tidy/%.ok,$(C_FILES))

lint-clang: | packages
	@clang -fsyntax-only -Werror $(COMPILE_FLAGS) $(C_FILES)

# The object file stands for the source and every header that it includes.
$(BUILD)/tidy/%.ok: $(BUILD)/obj/%.o .clang-tidy
	@echo "  TIDY  $*.c"
	@mkdir -p $(@D)
	@clang-tidy --quiet $*.c -- $(COMPILE_FLAGS) >$@.log 2>&1 || { cat $@.log; exit 1; }
	@mv $@.log $@

lint-shell: | packages
	shellcheck -x $$(grep -rlE '^#!(/bin/sh|/usr/bin/env bash)' ci .ci fixtures)
