#include "harness/target/testbed.h"

struct testbed *testbed_start(const struct target_launch *launch, const json_t *setup,
                              loop_callback *changed, void *arg, struct error *error)
{
    struct testbed *testbed = mem_alloc(sizeof *testbed);
    testbed->llm = mock_llm_new(launch->loop, launch->llm_port, (struct mock_tls){0}, error);
    if (testbed->llm)
        testbed->target =
            target_start(launch, setup, mock_llm_url(testbed->llm), changed, arg, error);
    else if (launch->llm_port)
        error_prefix(error, "the mock LLM cannot have its port");
    if (testbed->target)
        return testbed;
    testbed_free(testbed);
    return NULL;
}

void testbed_free(struct testbed *testbed)
{
    if (!testbed)
        return;
    target_free(testbed->target);
    if (testbed->llm)
        mock_llm_free(testbed->llm);
    free(testbed);
}
