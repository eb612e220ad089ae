# Does the suite notice a broken gateway? See docs/mutants.md.

MUTANT_SETTINGS = BUILD='$(BUILD)' COMPILE='$(CC) $(COMPILE_FLAGS) -O0' LINK='$(CC) $(LDFLAGS) -Wl,-S' \
	OBJECTS='$(call objects,src/gateway/main.c) $(GATEWAY) $(SHARED)' LIBS='$(LIBS)' ONLY='$(ONLY)'

.PHONY: mutants mutants-replay
mutants: $(PROGRAMS)
	@$(MUTANT_SETTINGS) ci/mutants/run ci/mutants/*.txt

mutants-replay: $(PROGRAMS)
	@$(MUTANT_SETTINGS) ci/mutants/run --replay ci/mutants/*.txt
