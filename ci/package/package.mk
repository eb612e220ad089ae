# Installing and packaging. See docs/reference/command-line.md.

PREFIX ?= /usr/local
VERSION = $(shell sed -n 's/.*ASSAY_VERSION "\(.*\)"/\1/p' src/base/version.h)
ACTIONLINT_VERSION := v1.7.7
ACTIONLINT := $(BUILD)/tools/$(ACTIONLINT_VERSION)/actionlint

.PHONY: manuals install uninstall dist deb test-install lint-workflow

destination = PREFIX=$(call quoted,$(PREFIX)) DESTDIR=$(call quoted,$(DESTDIR))

# Man pages and an archive's files bear the time of the last commit, or else that of this file.
dated = SOURCE_DATE_EPOCH=$${SOURCE_DATE_EPOCH:-$$([ -e .git ] && git log -1 --format=%ct || \
	date -r ci/package/package.mk +%s)}

# Copies of the programs that write manuals in place of their --help: see manuals/manuals.h.
MANUAL_WRITERS := $(PROGRAMS:$(BUILD)/%=$(BUILD)/manuals/%)
$(MANUAL_WRITERS): $(filter-out %/base/help.o,$(SHARED)) $(call objects,$(filter ci/package/%,$(C_FILES)))
	@mkdir -p $(@D) && $(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBS) -o $@

manuals: $(BUILD)/manuals/done
$(BUILD)/manuals/done: $(MANUAL_WRITERS)
	@echo "  GEN $(BUILD)/share"
	@rm -rf $(BUILD)/share && mkdir $(BUILD)/share
	@$(dated) && export SOURCE_DATE_EPOCH && cd $(BUILD)/share && \
		for writer in $(^F); do ../manuals/$$writer --help || exit; done
	@touch $@

install: $(PROGRAMS) manuals
	@BUILD='$(BUILD)' $(destination) ci/package/install add

uninstall:
	@$(destination) ci/package/install remove

dist:
	@$(dated) ci/package/dist '$(BUILD)/assay-$(VERSION).tar.gz'

deb: $(PROGRAMS) manuals
	@ci/prerequisites check deb
	@BUILD='$(BUILD)' $(dated) ci/package/debian/pack $(VERSION)

test-install: $(PROGRAMS)
	@BUILD='$(abspath $(BUILD))' ci/run-tests ci/tests/install.sh

# The workflow is linted in a project of the kind that it makes, so that actionlint finds the action
# and holds the workflow to its inputs.
lint: lint-workflow
lint-workflow: $(ACTIONLINT)
	@rm -rf $(BUILD)/workflow && mkdir -p $(BUILD)/workflow/.git $(BUILD)/workflow/.assay/ci
	@cp -R ci/action $(BUILD)/workflow/.assay/ci
	@mkdir -p $(BUILD)/workflow/.github/workflows
	@cp ci/templates/github.yml $(BUILD)/workflow/.github/workflows
	cd $(BUILD)/workflow && $(abspath $(ACTIONLINT))

$(ACTIONLINT):
	@command -v go >/dev/null || { echo "actionlint is built with Go, which is missing." >&2; exit 1; }
	GOBIN=$(abspath $(@D)) go install github.com/rhysd/actionlint/cmd/actionlint@$(ACTIONLINT_VERSION)
