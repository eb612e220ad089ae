/*
 * A target with the mock LLM that is its alone. A target that has been replaced can therefore reach
 * nothing of its successor's.
 */
#ifndef TARGET_TESTBED_H
#define TARGET_TESTBED_H

#include "harness/target/target.h"
#include "mocks/llm/llm.h"

struct testbed {
    struct target *target;
    struct mock_llm *llm; /* it refuses every request until it is given an owner */
};

/* As target_start. */
struct testbed *testbed_start(const struct target_launch *launch, const json_t *setup,
                              loop_callback *changed, void *arg, struct error *error);
void testbed_free(struct testbed *testbed);

#endif
