#include "harness/target/target.h"

#include "src/base/testkit.h"

static void stop(void *arg)
{
    loop_stop(arg);
}

/* It never listens, and prints as a gateway would that logged each probe. */
TEST(output_brings_only_so_many_probes_forward)
{
    struct error error;
    struct target_launch launch = {.loop = loop_new(),
                                   .front = &plan_front,
                                   .command = "while echo starting; do sleep 0.001; done",
                                   .api_key = "a",
                                   .llm_key = "b",
                                   .timeout_scale = 10};
    json_t *addresses = target_addresses("http://127.0.0.1:1/v1");
    struct target *target = target_start(&launch, NULL, addresses, stop, launch.loop, &error);
    assert_non_null(target);
    while (target->early_probes < TARGET_MAX_EARLY_PROBES && !target_has_ended(target))
        loop_run(launch.loop);
    for (int i = 0; i < 50 && !target_has_ended(target); i++)
        loop_run(launch.loop);
    assert_int_equal(target->state, TARGET_STARTING);
    assert_int_equal(target->early_probes, TARGET_MAX_EARLY_PROBES);
    target_free(target);
    json_decref(addresses);
    loop_free(launch.loop);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
