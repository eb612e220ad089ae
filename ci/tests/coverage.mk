# Line coverage under `make test`. See docs/contributing.md.
#
# With clang, set GCOV='llvm-cov gcov'. Some code counts as missed although it is tested: the soak,
# which `make test` only builds, and src/net/keeper.c and `--watch`, whose processes end without
# writing their counts.

GCOV ?= gcov
MIN_COVERAGE := 90
MEASURED_FILES := $(filter-out $(TEST_FILES) $(TESTKIT_FILES) $(FUZZ_FILES) src/base/fuzz/% mocks/grpc/codec/%,$(C_FILES))

# Every process adds to the counts on disk, so those of the last run go first.
.PHONY: coverage
coverage:
	@[ ! -d '$(BUILD)/coverage' ] || find '$(BUILD)/coverage' -name '*.gcda' -delete
	@$(MAKE) --no-print-directory BUILD='$(BUILD)/coverage' CFLAGS='-O0 -g --coverage' test
	@BUILD='$(BUILD)/coverage' GCOV=$(call quoted,$(GCOV)) ci/tests/coverage $(MIN_COVERAGE) $(MEASURED_FILES)
