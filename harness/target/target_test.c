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
    struct gateway_launch launch = {.loop = loop_new(),
                                    .command = "while echo starting; do sleep 0.001; done",
                                    .api_key = "a",
                                    .llm_key = "b",
                                    .timeout_scale = 10};
    json_t *setup = json_object();
    struct gateway *gateway = gateway_start(&launch, setup, stop, launch.loop, &error);
    assert_non_null(gateway);
    while (gateway->early_probes < GATEWAY_MAX_EARLY_PROBES && !gateway_has_ended(gateway))
        loop_run(launch.loop);
    for (int i = 0; i < 50 && !gateway_has_ended(gateway); i++)
        loop_run(launch.loop);
    assert_int_equal(gateway->state, GATEWAY_STARTING);
    assert_int_equal(gateway->early_probes, GATEWAY_MAX_EARLY_PROBES);
    gateway_free(gateway);
    json_decref(setup);
    loop_free(launch.loop);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(output_brings_only_so_many_probes_forward),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
