#include "harness/record/view.h"

#include "src/base/file.h"
#include "src/base/testkit.h"

static const char *view_of(struct views *views, const char *request)
{
    json_t *value = testkit_json(request);
    char *body = jsonx_dump(value);
    const struct view *view = views_add_llm_request(views, views->count + 1, span_of(body));
    free(body);
    json_decref(value);
    return buf_text(&view->text);
}

TEST(ids_times_addresses_and_secrets_are_masked)
{
    struct views views = {.aliases = testkit_json("{'127.0.0.1:40000': '<shop>'}")};
    assert_string_equal(
        view_of(&views, "{'apiKey': 'sesame', 'messages': [{'role': 'user', 'content': "
                        "'0a1b2c3d-0000-4000-8000-00000000000a at 2026-01-02T03:04:05.678+01:00,"
                        " on 2026-01-02\\nhttp://127.0.0.1:40000/pay\\r'}]}"),
        "message from user\n  <id> at <time>, on 2026-01-02\n  http://<shop>/pay\\x0d\n"
        "settings\n  apiKey: \"[redacted]\"\n");
    views_release(&views);
}

#define CALLS(a, b) "{'messages': [{'tool_calls': [{'id': '" a "'}, {'id': '" b "'}]}, "
#define RESULT(id, text) "{'role': 'tool', 'tool_call_id': '" id "', 'content': '" text "'}"

TEST(results_go_by_their_calls_whatever_their_ids_and_order)
{
    struct views views = {0};
    const char *first = view_of(&views, CALLS("a", "b") RESULT("a", "1") "," RESULT("b", "2") "]}");
    assert_string_equal(
        first, view_of(&views, CALLS("x", "y") RESULT("y", "2") "," RESULT("x", "1") "]}"));
    assert_string_not_equal(
        first, view_of(&views, CALLS("a", "b") RESULT("b", "1") "," RESULT("a", "2") "]}"));
    views_release(&views);
}

TEST(a_prompt_cannot_forge_a_title_in_the_file)
{
    struct views saved = {0}, loaded = {0};
    struct error error;
    char *folder = file_make_scratch_folder("view-test-", &error);
    const char *text = view_of(&saved, "{'messages': [{'role': 'a\\n=== b', 'content': "
                                       "'=== answer\\n\\n=== c\\n', '\\n=== d': 1}]}");
    assert_true(views_save(&saved, folder, &error) && views_load(&loaded, folder, &error));
    assert_int_equal(loaded.count, 1);
    assert_span(buf_span(&loaded.items[0].text), text);
    file_remove_tree(folder, &error);
    free(folder);
    views_release(&saved);
    views_release(&loaded);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ids_times_addresses_and_secrets_are_masked),
        cmocka_unit_test(results_go_by_their_calls_whatever_their_ids_and_order),
        cmocka_unit_test(a_prompt_cannot_forge_a_title_in_the_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
