#include "harness/run/schedule.h"

#include "src/base/testkit.h"

TEST(early_scenarios_are_given_out_before_any_other)
{
    struct scenario quick = {0}, slow[2] = {{0}};
    struct schedule schedule = {0};
    struct schedule_group *first = NULL, *second = NULL;
    schedule_add(&schedule, &quick);
    schedule_add_early(&schedule, &slow[0]);
    schedule_add_early(&schedule, &slow[1]);
    assert_ptr_equal(schedule_next(&schedule, &first), &slow[0]);
    assert_ptr_equal(schedule_next(&schedule, &second), &slow[1]);
    assert_ptr_equal(schedule_next(&schedule, &first), &quick);
    assert_null(schedule_next(&schedule, &second));
    schedule_release(&schedule);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
