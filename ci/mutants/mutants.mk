# Does the suite notice a broken gateway? See docs/contributing.md.

MUTANT_SETTINGS = BUILD='$(BUILD)' COMPILE='$(CC) $(COMPILE_FLAGS) -O0' LINK='$(CC) $(LDFLAGS) -Wl,-S' \
	OBJECTS='$(call objects,src/gateway/main.c) $(GATEWAY) $(SHARED)' LIBS='$(LIBS)' ONLY='$(ONLY)'

.PHONY: mutants mutants-replay
mutants: $(PROGRAMS)
	@$(MUTANT_SETTINGS) ci/mutants/run ci/mutants/*.txt

mutants-replay: $(PROGRAMS)
	@$(MUTANT_SETTINGS) ci/mutants/run --replay ci/mutants/*.txt

$(BUILD)/flawed-client: $(call objects,$(filter ci/mutants/client/%,$(C_FILES))) $(SHARED)
	@echo "  LD  $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBS) -o $@

.PHONY: mutants-client
mutants-client: $(BUILD)/assay $(BUILD)/flawed-client
	@BUILD='$(BUILD)' ONLY='$(ONLY)' ci/mutants/client/run
