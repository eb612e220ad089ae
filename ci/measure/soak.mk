# Load, faults and limits. See docs/contributing.md.

SEED ?= 1
SOAK_PROGRAMS := $(PROGRAMS) $(BUILD)/assay-soak

# $(call soak,STREAMS,PLANS)
define soak
$(BUILD)/assay-soak --gateway-cmd "exec '$(abspath $(BUILD))/assay-gateway'" \
	--streams $(1) --plans $(2) --seed $(SEED)
@BUILD='$(abspath $(BUILD))' ci/measure/soak/nginx
@BUILD='$(abspath $(BUILD))' ci/measure/soak/refusals
endef

.PHONY: soak soak-short soak-mutants limits

soak: $(SOAK_PROGRAMS)
	$(call soak,5000,100000)
	@BUILD='$(abspath $(BUILD))' ci/measure/soak/growth

soak-short: $(SOAK_PROGRAMS)
	$(call soak,1000,3000)

limits: $(PROGRAMS)
	@BUILD='$(abspath $(BUILD))' ci/measure/soak/refusals
	@BUILD='$(abspath $(BUILD))' ci/measure/soak/growth

soak-mutants: $(SOAK_PROGRAMS)
	@$(MUTANT_SETTINGS) ci/measure/soak/mutants
