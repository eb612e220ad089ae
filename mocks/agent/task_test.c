#include "mocks/agent/task.h"

#include "src/base/testkit.h"

#define MIB ((size_t)1024 * 1024)

/* Takes `load`, which may be NULL. */
static void send_to(struct task_store *store, int number, json_t *load)
{
    json_t *message = json_pack("{so ss so*}", "taskId", jsonx_format("%d", number), "contextId",
                                "c", "load", load);
    task_store_take_message(store, message);
    json_decref(message);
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

static const json_t *history_of(const struct task_store *store, const char *id)
{
    return json_object_get(task_store_find(store, span_of(id)), "history");
}

TEST(the_task_longest_without_a_message_makes_room)
{
    struct task_store *store = task_store_new("seed");
    for (int i = 0; i < TASK_STORE_MAX_TASKS; i++)
        send_to(store, i, NULL);
    send_to(store, 0, NULL);
    assert_non_null(task_store_find(store, span_of("1")));
    send_to(store, -1, NULL);
    assert_null(task_store_find(store, span_of("1")));
    assert_int_equal(json_array_size(jsonx_get(task_store_find(store, span_of("0")), "history")),
                     2);
    task_store_free(store);
}

TEST(large_messages_make_room_sooner)
{
    struct task_store *store = task_store_new("seed");
    send_to(store, 1, mebibytes(TASK_STORE_MAX_BYTES / MIB - 1));
    send_to(store, 2, NULL);
    assert_non_null(task_store_find(store, span_of("1")));
    send_to(store, 2, mebibytes(1));
    assert_null(task_store_find(store, span_of("1")));
    assert_non_null(task_store_find(store, span_of("2")));
    task_store_free(store);
}

TEST(many_small_values_weigh_what_they_take_in_memory)
{
    struct task_store *store = task_store_new("seed");
    send_to(store, 1, repeat(json_object(), TASK_STORE_MAX_BYTES / JSONX_VALUE_BYTES));
    send_to(store, 2, NULL);
    assert_null(task_store_find(store, span_of("1")));
    task_store_free(store);
}

TEST(one_heavy_task_loses_its_oldest_messages)
{
    struct task_store *store = task_store_new("seed");
    send_to(store, 1, mebibytes(TASK_STORE_MAX_BYTES / MIB - 1));
    send_to(store, 1, json_true());
    send_to(store, 1, mebibytes(1));
    assert_int_equal(json_array_size(history_of(store, "1")), 2);
    assert_json(jsonx_get(history_of(store, "1"), "0.load"), "true");
    task_store_free(store);
}

TEST(a_history_keeps_its_latest_messages)
{
    struct task_store *store = task_store_new("seed");
    for (int i = 0; i < TASK_MAX_HISTORY + 1; i++)
        send_to(store, 1, json_integer(i));
    task_say(store, task_store_find(store, span_of("1")), span_of("enough"));
    assert_int_equal(json_array_size(history_of(store, "1")), TASK_MAX_HISTORY);
    assert_json(jsonx_get(history_of(store, "1"), "0.load"), "2");
    task_store_free(store);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_task_longest_without_a_message_makes_room),
        cmocka_unit_test(large_messages_make_room_sooner),
        cmocka_unit_test(many_small_values_weigh_what_they_take_in_memory),
        cmocka_unit_test(one_heavy_task_loses_its_oldest_messages),
        cmocka_unit_test(a_history_keeps_its_latest_messages),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
