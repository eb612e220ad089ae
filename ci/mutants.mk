# Does the suite notice a broken gateway? See docs/mutants.md.

.PHONY: mutants
mutants: $(PROGRAMS)
	@BUILD='$(BUILD)' COMPILE='$(CC) $(COMPILE_FLAGS) -O0' LINK='$(CC) $(LDFLAGS) -Wl,-S' \
		OBJECTS='$(call objects,src/gateway/main.c) $(GATEWAY) $(SHARED)' LIBS='$(LIBS)' \
		ONLY='$(ONLY)' ci/mutants/run ci/mutants/*.txt
