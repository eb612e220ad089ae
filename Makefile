# make setup         install the distribution packages that are missing
# make               build/assay and build/assay-gateway
# make install       below PREFIX, within DESTDIR; make uninstall removes it
# make dist, deb     a source tarball, a Debian package; make test-install tries them
# make conformance   the scenario suite; GATEWAY_CMD='...' judges a gateway of your own
# make manuals       man pages and shell completion, in build/share
# make test          unit tests, command-line tests and the suite
# make coverage      which lines make test runs; fails below 90%
# make test-docs     every example and link in README.md and docs/
# make test-browser  the HTML report in headless Chromium
# make memcheck      unit tests and the suite under valgrind
# make sanitize      unit tests and the suite under ASan and UBSan
# make fuzz          each parser under libFuzzer; FUZZ_SECONDS=10 and ONLY=sse shorten it
# make mutants       break the gateway in many small ways, and see that the suite notices each
# make mutants-replay  the same for the replay of one recorded session
# make mutants-client  break an A2A client in many ways, and see each case of check-client notice
# make bench         speed and memory beside the peers' (needs Node 20 and Python 3.12); BINDU_CMD='...' adds Bindu
# make soak          5,000 streams, 100,000 plans with faults, two gateways behind nginx, and the limits
# make lint          format, layers, warnings as errors, clang-tidy (make setup-dev installs them)
# make format        rewrite the C files in the project's format
# make interop       the gateway and the mocks against real peers (needs Python 3.12, Node 20 and Go)
# make interop-clients  every case of check-client against each official client
# make fixtures      record fixtures/ again from those peers

BUILD ?= build
CFLAGS ?= -O2 -g

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wundef -Wvla \
	-Wstrict-prototypes -Wmissing-prototypes -Wno-missing-field-initializers -Wno-overlength-strings
COMPILE_FLAGS = -std=c11 -D_GNU_SOURCE -I. $(WARNINGS) $(CPPFLAGS)
# The loader searches them in this order at every start, and most symbols are in the first two.
LIBS := -Wl,--as-needed -lcrypto -lgnutls -lcurl -lmicrohttpd -lnghttp2 -luv -ljansson -lyaml -lpcre2-8 -lm

ifeq ($(filter clean,$(MAKECMDGOALS)),)
MAKEFLAGS += -j$(shell getconf _NPROCESSORS_ONLN)
endif

C_FILES := $(sort $(shell find src harness mocks ci/package ci/mutants -name '*.c' 2>/dev/null))
H_FILES := $(sort $(shell find src harness mocks ci/package ci/mutants -name '*.h' 2>/dev/null))
TEST_FILES := $(filter %_test.c,$(C_FILES))
TESTKIT_FILES := $(filter %testkit.c,$(C_FILES))
FUZZ_FILES := $(filter %_fuzz.c,$(C_FILES))
LIBRARY_FILES := $(filter-out %_test.c %_fuzz.c %testkit.c %/main.c,$(C_FILES))

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
SHARED := $(call objects,$(filter src/base/% src/net/%,$(LIBRARY_FILES)))
GATEWAY := $(filter-out $(SHARED),$(call objects,$(filter src/%,$(LIBRARY_FILES))))
LOAD := $(call objects,$(filter harness/load/%,$(LIBRARY_FILES)))
HARNESS := $(filter-out $(LOAD),$(call objects,$(filter harness/% mocks/%,$(LIBRARY_FILES))))
PROGRAMS := $(BUILD)/assay $(BUILD)/assay-gateway
TESTS := $(patsubst %.c,$(BUILD)/tests/%,$(TEST_FILES))
PROPERTY_TESTS := $(patsubst %.c,$(BUILD)/tests/%,$(FUZZ_FILES))

.PHONY: all setup setup-dev packages conformance test unit memcheck format clean
.SECONDARY:
.DELETE_ON_ERROR:

all: $(PROGRAMS)

# Packages

# A value as one word for sh, whatever it holds.
quoted = '$(subst ','\'',$(1))'
packages = CC=$(call quoted,$(CC) $(CPPFLAGS) $(filter -I%,$(CFLAGS))) ci/prerequisites

setup:
	@$(packages) install build test

setup-dev: | $(filter setup,$(MAKECMDGOALS))
	@$(packages) install build test deb dev

# Nothing is compiled until this has passed, so a missing package gives an install line and not a
# compiler error, and `make setup conformance` installs before it builds.
packages: | $(filter setup setup-dev,$(MAKECMDGOALS))
	@$(packages) check build $(if $(filter test unit memcheck,$(MAKECMDGOALS)),test)

# Programs. The two share only src/base and src/net: the judge cannot call the gateway's code.

$(BUILD)/obj/%.o: %.c | packages
	@mkdir -p $(@D)
	@echo "  CC  $<"
	@$(CC) $(COMPILE_FLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/assay $(BUILD)/manuals/assay: $(call objects,harness/cli/main.c) $(HARNESS)
$(BUILD)/assay-gateway $(BUILD)/manuals/assay-gateway: $(call objects,src/gateway/main.c) $(GATEWAY)
$(PROGRAMS): $(SHARED)
$(BUILD)/assay-load: $(call objects,harness/load/main.c) $(LOAD) $(HARNESS) $(SHARED)
$(BUILD)/assay-soak: $(call objects,harness/load/soak/main.c) $(LOAD) $(HARNESS) $(SHARED)
$(PROGRAMS) $(BUILD)/assay-load $(BUILD)/assay-soak:
	@echo "  LD  $@"
	@mkdir -p $(@D)
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBS) -o $@

# Tests. Each links against an archive, so it takes in only what it uses.

$(BUILD)/gateway.a: $(GATEWAY) $(SHARED) $(call objects,$(filter src/%,$(TESTKIT_FILES)))
$(BUILD)/harness.a: $(HARNESS) $(LOAD) $(SHARED) \
	$(call objects,$(filter src/base/% src/net/% harness/% mocks/%,$(TESTKIT_FILES)))
$(BUILD)/gateway.a $(BUILD)/harness.a:
	@rm -f $@ && $(AR) qcs $@ $^

link_test = mkdir -p $(@D) && $(CC) $(CFLAGS) $(LDFLAGS) $(filter %.o,$^) $(filter %.a,$^) \
	$(LIBS) -lcmocka -o $@

$(BUILD)/tests/src/%: $(BUILD)/obj/src/%.o $(BUILD)/gateway.a
	@$(link_test)

$(BUILD)/tests/%: $(BUILD)/obj/%.o $(BUILD)/harness.a
	@$(link_test)

include ci/tests/tests.mk
include ci/tests/coverage.mk
include ci/tests/fuzz.mk
include ci/peers/peers.mk
include ci/mutants/mutants.mk
include ci/measure/bench.mk
include ci/package/package.mk
include ci/measure/soak.mk

format:
	@clang-format -i $(C_FILES) $(H_FILES)

clean:
	rm -rf $(BUILD)

-include $(patsubst %.o,%.d,$(call objects,$(C_FILES)))
