# Fuzzers, property tests and sanitizers. See docs/contributing.md.

# Each x_fuzz.c makes two programs: a fuzzer with libFuzzer, and a property test with our own main.
FUZZERS := $(patsubst %.c,$(BUILD)/fuzzers/%,$(FUZZ_FILES))

$(PROPERTY_TESTS): $(call objects,src/base/fuzz/main.c)

link_fuzzer = mkdir -p $(@D) && $(CC) $(CFLAGS) $(LDFLAGS) -fsanitize=fuzzer $^ $(LIBS) -o $@

$(BUILD)/fuzzers/src/%: $(BUILD)/obj/src/%.o $(BUILD)/gateway.a
	@$(link_fuzzer)

$(BUILD)/fuzzers/%: $(BUILD)/obj/%.o $(BUILD)/harness.a
	@$(link_fuzzer)

# Chooses the compiler of `make fuzz` and `make sanitize`, as in CLANG=clang-16.
CLANG ?= clang
FUZZ_SECONDS ?= 120
SANITIZERS := -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all

# One instrumented build serves both. It is not position-independent because clang 14's ASan can
# crash at start-up on a kernel that places such programs with 32 random bits.
INSTRUMENTED = --no-print-directory BUILD='$(BUILD)/sanitize' CC='$(CLANG)' \
	CFLAGS='-O1 -g -fno-omit-frame-pointer $(SANITIZERS)' LDFLAGS=-no-pie

.PHONY: fuzz sanitize instrumented-fuzz instrumented-sanitize
fuzz sanitize:
	@$(MAKE) $(INSTRUMENTED) instrumented-$@

instrumented-fuzz: $(FUZZERS) $(PROPERTY_TESTS)
	@BUILD='$(BUILD)' FUZZ_SECONDS='$(FUZZ_SECONDS)' ONLY='$(ONLY)' ci/tests/fuzz $(FUZZ_FILES:.c=)

instrumented-sanitize: $(PROGRAMS) $(TESTS) $(PROPERTY_TESTS)
	@BUILD='$(abspath $(BUILD))' ci/tests/sanitize $(TESTS) $(PROPERTY_TESTS)
