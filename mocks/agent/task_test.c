#include "mocks/agent/task.h"

#include "mocks/agent/engine.h"
#include "mocks/mock_testkit.h"

#define MIB ((size_t)1024 * 1024)

static struct task *find(const struct bench *bench, const char *id)
{
    return task_find(bench->agent, span_of(id));
}

/* Takes `load`, which may be NULL. */
static void send_to(struct bench *bench, int number, json_t *load)
{
    json_t *id = jsonx_format("%d", number), *message = json_pack("{so*}", "load", load);
    if (!bench->agent)
        bench_agent(bench, "{'kind': 'echo'}");
    struct task *task = find(bench, json_string_value(id));
    if (!task)
        task = task_new(bench->agent, 0, id, NULL);
    task_add_message(task, message);
    task_charge(task);
    json_decref(message);
    json_decref(id);
}

/* Takes `item`. */
static json_t *repeat(json_t *item, size_t count)
{
    json_t *list = json_array();
    while (count--)
        json_array_append(list, item);
    json_decref(item);
    return list;
}

static json_t *mebibytes(size_t count)
{
    return repeat(jsonx_format("%*s", (int)MIB, ""), count);
}

static const json_t *history_of(const struct bench *bench, const char *id)
{
    return json_object_get(find(bench, id)->json, "history");
}

BENCH_TEST(the_task_whose_status_is_oldest_makes_room)
{
    for (int i = 0; i < TASK_STORE_MAX_TASKS; i++)
        send_to(bench, i, NULL);
    task_set_status(find(bench, "0"), "working", NULL);
    assert_non_null(find(bench, "1"));
    send_to(bench, -1, NULL);
    assert_null(find(bench, "1"));
    assert_non_null(find(bench, "0"));
    assert_int_equal(bench->agent->tasks.count, TASK_STORE_MAX_TASKS);
}

BENCH_TEST(large_messages_make_room_sooner_but_never_at_their_own_tasks_cost)
{
    send_to(bench, 1, NULL);
    send_to(bench, 2, mebibytes(TASK_STORE_MAX_BYTES / MIB - 1));
    assert_non_null(find(bench, "1"));
    send_to(bench, 1, mebibytes(1));
    assert_null(find(bench, "2"));
    task_free(find(bench, "1"));
    assert_null(bench->agent->tasks.by_id);
    assert_int_equal(bench->agent->tasks.bytes, 0);
}

BENCH_TEST(many_small_values_weigh_what_they_take_in_memory)
{
    send_to(bench, 1, repeat(json_object(), TASK_STORE_MAX_BYTES / JSONX_VALUE_BYTES));
    send_to(bench, 2, NULL);
    assert_null(find(bench, "1"));
}

BENCH_TEST(one_heavy_task_loses_its_oldest_messages)
{
    send_to(bench, 1, mebibytes(TASK_STORE_MAX_BYTES / MIB - 1));
    send_to(bench, 1, json_true());
    send_to(bench, 1, mebibytes(1));
    assert_int_equal(json_array_size(history_of(bench, "1")), 2);
    assert_json(jsonx_get(history_of(bench, "1"), "0.load"), "true");
}

BENCH_TEST(a_history_keeps_its_latest_messages_and_then_weighs_no_more)
{
    for (int i = 0; i < TASK_MAX_HISTORY; i++)
        send_to(bench, 1, json_integer(i));
    size_t bytes = bench->agent->tasks.bytes;
    send_to(bench, 1, json_integer(TASK_MAX_HISTORY));
    assert_int_equal(bench->agent->tasks.bytes, bytes);
    task_say(find(bench, "1"), span_of("enough"));
    assert_int_equal(json_array_size(history_of(bench, "1")), TASK_MAX_HISTORY);
    assert_json(jsonx_get(history_of(bench, "1"), "0.load"), "2");
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
