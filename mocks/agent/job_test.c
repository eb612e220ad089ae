#include "mocks/agent/engine.h"
#include "src/base/testkit.h"

static void free_jobs(struct reference *agent)
{
    while (!TAILQ_EMPTY(&agent->jobs))
        job_free(TAILQ_FIRST(&agent->jobs));
    assert_null(agent->jobs_by_id);
    assert_int_equal(agent->job_bytes, 0);
}

TEST(the_stalest_tasks_are_forgotten_at_either_limit)
{
    struct reference agent = {.name = "shop", .jobs = TAILQ_HEAD_INITIALIZER(agent.jobs)};
    struct job *first = job_new(&agent, 0, NULL);
    for (size_t i = 1; i < TASK_STORE_MAX_TASKS; i++)
        job_charge(job_new(&agent, 0, NULL));
    job_set_status(first, "working", NULL);
    job_charge(job_new(&agent, 0, NULL));
    assert_int_equal(agent.job_count, TASK_STORE_MAX_TASKS);
    assert_ptr_equal(job_find(&(struct call){&agent}, json_object_get(first->task, "id")), first);

    struct job *stalest = TAILQ_LAST(&agent.jobs, job_list);
    json_t *message = json_pack("{so}", "load", jsonx_format("%*s", (int)TASK_STORE_MAX_BYTES, ""));
    job_add_message(stalest, message);
    job_charge(stalest);
    assert_int_equal(agent.job_count, 1);
    assert_ptr_equal(TAILQ_FIRST(&agent.jobs), stalest);
    json_decref(message);
    free_jobs(&agent);
}

TEST(a_task_that_is_charged_again_weighs_no_more)
{
    struct reference agent = {.name = "shop", .jobs = TAILQ_HEAD_INITIALIZER(agent.jobs)};
    struct job *job = job_new(&agent, 0, NULL);
    json_t *message = json_object();
    size_t bytes = 0;
    for (int i = 0; i <= TASK_MAX_HISTORY; i++) {
        bytes = agent.job_bytes;
        job_add_message(job, message);
        job_charge(job);
    }
    assert_int_equal(agent.job_bytes, bytes);
    json_decref(message);
    free_jobs(&agent);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_stalest_tasks_are_forgotten_at_either_limit),
        cmocka_unit_test(a_task_that_is_charged_again_weighs_no_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
