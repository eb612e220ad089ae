#include "harness/run/parking.h"

struct parking *parking_new(void)
{
    struct parking *parking = mem_alloc(sizeof *parking);
    parking->loop = loop_new();
    return parking;
}

void parking_free(struct parking *parking)
{
    if (!parking)
        return;
    testbed_free(parking->testbed);
    loop_free(parking->loop);
    free(parking);
}

static void ignore_change(void *arg)
{
    (void)arg;
}

bool parking_put(struct parking *parking, struct testbed *testbed)
{
    struct target *target = testbed->target;
    if (parking->testbed || !target->front->terms || !target->ready_path ||
        target->state != TARGET_READY)
        return false;
    parking->testbed = testbed;
    parking->launch = (struct target_launch){parking->loop, target->front};
    target_hand_over(target, &parking->launch, ignore_change, NULL);
    return true;
}

struct testbed *parking_take(struct parking *parking, const struct target_launch *launch,
                             loop_callback *changed, void *arg)
{
    struct testbed *testbed = parking->testbed;
    parking->testbed = NULL;
    if (testbed)
        target_hand_over(testbed->target, launch, changed, arg);
    return testbed;
}
