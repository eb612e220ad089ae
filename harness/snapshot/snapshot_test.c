#include "harness/snapshot/snapshot.h"

#include "src/base/file.h"
#include "src/base/testkit.h"

static struct headers headers;
static const char *target = "/?key=1";

static const char *snapshot_of(struct snapshots *snapshots, const char *request)
{
    json_t *value = testkit_json(request);
    char *body = jsonx_dump(value);
    const struct snapshot *snapshot = snapshots_add_llm_request(
        snapshots, snapshots->count + 1,
        &(struct snapshot_request){"POST", target, &headers, span_of(body)});
    free(body);
    json_decref(value);
    return buf_text(&snapshot->text);
}

TEST(addresses_and_secrets_are_masked)
{
    struct snapshots snapshots = {1, testkit_json("{'127.0.0.1:40000': '<shop>'}")};
    assert_string_equal(snapshot_of(&snapshots,
                                    "{'apiKey': 'sesame', 'messages': [{'role': 'user', "
                                    "'content': 'Pay at\\nhttp://127.0.0.1:40000/pay\\r'}]}"),
                        "message from user\n  Pay at\n  http://<shop>/pay\\x0d\n"
                        "settings\n  apiKey: \"[redacted]\"\n");
    snapshots_release(&snapshots);
}

TEST(an_address_is_masked_in_its_encodings)
{
    struct snapshots snapshots = {1, testkit_json("{'127.0.0.1:40000': '<shop>'}")};
    assert_string_equal(
        snapshot_of(&snapshots,
                    "{'a': '?to=127.0.0.1%3A40000%2Fpay', 'b': 'YXQgMTI3LjAuMC4xOjQwMDAw'}"),
        "settings\n  a: \"?to=<shop>%2Fpay\"\n  b: \"YXQgPHNob3A+\"\n");
    snapshots_release(&snapshots);
}

TEST(a_header_shows_that_it_is_there_and_only_a_protocols_shows_its_value)
{
    struct snapshots snapshots = {SNAPSHOTS_FORMAT};
    headers_add(&headers, "X-Badge", "sesame");
    headers_add(&headers, "Authorization", "Bearer undefined");
    headers_add(&headers, "User-Agent", "node");
    headers_add(&headers, "A2A-Version", "1.0");
    assert_string_equal(snapshot_of(&snapshots, "{}"), "settings\nheaders\n  ?key: true\n"
                                                       "  a2a-version: \"1.0\"\n  x-badge: true\n");
    headers_release(&headers);
    snapshots_release(&snapshots);
}

#define CALLS(a, b) "{'messages': [{'tool_calls': [{'id': '" a "'}, {'id': '" b "'}]}, "
#define RESULT(id, text) "{'role': 'tool', 'tool_call_id': '" id "', 'content': '" text "'}"

TEST(results_go_by_their_calls_whatever_their_ids_and_order)
{
    struct snapshots snapshots = {1};
    const char *first =
        snapshot_of(&snapshots, CALLS("a", "b") RESULT("a", "1") "," RESULT("b", "2") "]}");
    assert_string_equal(
        first, snapshot_of(&snapshots, CALLS("x", "y") RESULT("y", "2") "," RESULT("x", "1") "]}"));
    assert_string_not_equal(
        first, snapshot_of(&snapshots, CALLS("a", "b") RESULT("b", "1") "," RESULT("a", "2") "]}"));
    snapshots_release(&snapshots);
}

TEST(a_prompt_cannot_forge_a_title_in_the_file)
{
    struct snapshots saved = {SNAPSHOTS_FORMAT}, loaded = {0};
    struct error error;
    char *folder = file_make_scratch_folder("view-test-", &error);
    const char *text = snapshot_of(&saved, "{'messages': [{'role': 'a\\n=== b', 'content': "
                                           "'=== answer\\n\\n=== c\\n', '\\n=== d': 1}]}");
    struct buf file = {0};
    snapshots_write(&saved, &file);
    char *path = file_join(folder, SNAPSHOTS_FILE);
    assert_true(file_write(path, buf_span(&file), &error) &&
                snapshots_load(&loaded, folder, &error));
    buf_release(&file);
    free(path);
    assert_int_equal(loaded.count, 1);
    assert_span(buf_span(&loaded.items[0]->text), text);
    file_remove_tree(folder, &error);
    free(folder);
    snapshots_release(&saved);
    snapshots_release(&loaded);
}

TEST(each_api_shows_its_messages_its_tools_and_the_rest)
{
    static const char *const cases[][3] = {
        {"/responses",
         "{'model':'m','instructions':'Rules','tools':[{'name':'f','strict':true}],'input':[{'type'"
         ":'item_reference','id':'x'}]}",
         "message from system\n  Rules\nmessage from assistant\n  items:\n    item:\n      id: "
         "\"x\"\n"
         "      type: \"item_reference\"\ntool f\n  strict: true\nsettings\n  model: \"m\"\n"},
        {"/v1/messages",
         "{'max_tokens':1,'messages':[{'role':'user','content':[{'type':'tool_result','content':'A'"
         ",'is_error':true},{'text':'B'}]}]}",
         "message from tool\n  A\n  is_error: true\n  type: \"tool_result\"\n"
         "message from user\n  content:\n    item:\n      text: \"B\"\nsettings\n  max_tokens: "
         "1\n"},
        {"/models/m:generateContent",
         "{'contents':[{'parts':[{'text':'A'}]}],'tools':[{'googleSearch':{}}]}",
         "message from user\n  parts:\n    item:\n      text: \"A\"\ntool googleSearch\nsettings\n "
         " model: \"m\"\n"},
    };
    struct snapshots snapshots = {1};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        target = cases[i][0];
        assert_string_equal(snapshot_of(&snapshots, cases[i][1]), cases[i][2]);
    }
    snapshots_release(&snapshots);
}

static const char *rest_of(struct snapshots *snapshots, const char *account)
{
    json_t *value = testkit_json(account);
    snapshots_add_account(snapshots, value);
    snapshots_mask(snapshots);
    json_decref(value);
    return buf_text(&snapshots->items[snapshots->count - 1]->text);
}

TEST(a_programs_ids_times_and_durations_go_by_their_names_and_its_data_does_not)
{
    json_t *given = json_string("mine");
    struct snapshots snapshots = {SNAPSHOTS_FORMAT, NULL, made_up_new(NULL), true};
    made_up_begin_step(snapshots.made_up, 1, 1800000000000, NULL);
    made_up_note_given_value(snapshots.made_up, given);
    assert_string_equal(
        rest_of(&snapshots,
                "{'created': 1800000000.5, 'data': {'id': 'a7'}, 'expires_at': 1800003600000, "
                "'format': 3, 'hotel_id': 'a7', 'id': 'a7', 'latencyMs': 12, 'md5': "
                "'d41d8cd98f00b204e9800998ecf8427e', 'runId': 'a7', 'thread_id': 'mine', "
                "'trace_id': 'b8'}"),
        "created: \"<now>\"\ndata:\n  id: \"a7\"\nexpires_at: \"<now+60m>\"\nformat: 3\n"
        "hotel_id: \"a7\"\nid: \"<id-1.1>\"\nlatencyMs: \"<duration>\"\n"
        "md5: \"d41d8cd98f00b204e9800998ecf8427e\"\nrunId: \"<id-1.1>\"\nthread_id: \"mine\"\n"
        "trace_id: \"<id-1.2>\"\n");
    made_up_free(snapshots.made_up);
    snapshots_release(&snapshots);
    json_decref(given);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
