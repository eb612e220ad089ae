#include "mocks/task.h"

#include "src/base/testkit.h"

static void send_to(struct task_store *store, int number, size_t bytes)
{
    json_t *message = json_pack("{so ss}", "taskId", jsonx_format("%d", number), "contextId", "c");
    task_store_take_message(store, message, bytes);
    json_decref(message);
}

TEST(the_task_longest_without_a_message_makes_room)
{
    struct task_store *store = task_store_new("seed");
    for (int i = 0; i < TASK_STORE_MAX_TASKS; i++)
        send_to(store, i, 1);
    send_to(store, 0, 1);
    assert_non_null(task_store_find(store, span_of("1")));
    send_to(store, -1, 1);
    assert_null(task_store_find(store, span_of("1")));
    assert_int_equal(json_array_size(jsonx_get(task_store_find(store, span_of("0")), "history")),
                     2);
    task_store_free(store);
}

TEST(large_messages_make_room_sooner)
{
    struct task_store *store = task_store_new("seed");
    send_to(store, 1, TASK_STORE_MAX_BYTES - 1);
    send_to(store, 2, 1);
    assert_non_null(task_store_find(store, span_of("1")));
    send_to(store, 2, 1);
    assert_null(task_store_find(store, span_of("1")));
    assert_non_null(task_store_find(store, span_of("2")));
    task_store_free(store);
}

TEST(one_endless_task_loses_its_history)
{
    struct task_store *store = task_store_new("seed");
    send_to(store, 1, TASK_STORE_MAX_BYTES);
    send_to(store, 1, 1);
    assert_int_equal(json_array_size(jsonx_get(task_store_find(store, span_of("1")), "history")),
                     1);
    task_store_free(store);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_task_longest_without_a_message_makes_room),
        cmocka_unit_test(large_messages_make_room_sooner),
        cmocka_unit_test(one_endless_task_loses_its_history),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
