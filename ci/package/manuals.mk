# Man pages and shell completion, made from what the programs print for --help.

.PHONY: manuals
manuals: $(BUILD)/manuals.done

$(BUILD)/manuals.done: $(PROGRAMS) $(wildcard ci/package/manuals/*)
	@echo "  GEN $(BUILD)/share"
	@ci/package/manuals/generate $(BUILD)/share $(PROGRAMS)
	@touch $@
