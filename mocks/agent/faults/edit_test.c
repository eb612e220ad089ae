#include "mocks/agent/faults/fault.h"
#include "src/base/testkit.h"

#define TASK                                                                                       \
    "{'id':'t','status':{'state':'working'},'history':[{'messageId':'m','parts':[{'text':'a'},{'"  \
    "text':'b'}]}]}"

/* Edits a JSON-RPC reply that holds TASK, and asserts on what is then at `path`. */
static void assert_edit(struct fault_edit edit, const char *path, const char *expected)
{
    struct error error;
    struct mock_reply reply = {0};
    json_t *before = testkit_json("{'jsonrpc':'2.0','result':" TASK "}");
    jsonx_write(&reply.body, before);
    assert_int_equal(fault_apply(&(struct fault){.edits = {edit}}, "get 1.0 result", &reply), 1);
    json_t *after = jsonx_parse(buf_span(&reply.body), &error);
    assert_json(jsonx_get(after, path), expected);
    json_decref(before);
    json_decref(after);
    mock_reply_release(&reply);
}

#define EDIT(...) ((struct fault_edit){__VA_ARGS__})

TEST(an_edit_applies_only_where_its_tags_and_condition_hold)
{
    assert_edit(EDIT("send|get !rest", .set = "jsonrpc", .to = "1"), "jsonrpc", "1");
    assert_edit(EDIT("get !1.0", .set = "jsonrpc", .to = "1"), "jsonrpc", "'2.0'");
    assert_edit(EDIT("get error", .set = "jsonrpc", .to = "1"), "jsonrpc", "'2.0'");
    assert_edit(EDIT("get", "task", "status/state=WORK", .set = "id", .to = "1"), "result.id", "1");
    assert_edit(EDIT("get", "task", "!history", .set = "id", .to = "1"), "result.id", "'t'");
}

TEST(paths_set_append_remove_and_rename)
{
    const char *parts = "result.history.0.parts";
    assert_edit(EDIT("get", "result", .set = "", .to = "{}"), "result", "{}");
    assert_edit(EDIT("get", "message", .remove = "parts/*"), parts, "[]");
    assert_edit(EDIT("get", "message", .set = "parts/-", .to = "3"), parts,
                "[{'text':'a'},{'text':'b'},3]");
    assert_edit(EDIT("get", "part", .rename = "text", .to = "t"), parts, "[{'t':'a'},{'t':'b'}]");
    assert_edit(EDIT("get", "part", "text=a", .remove = ""), parts, "[{'text':'b'}]");
    assert_edit(EDIT("get", .set = "result/no/such", .to = "1"), "result", TASK);
}

TEST(the_status_headers_and_bytes_can_be_replaced)
{
    const struct fault fault = {.edits = {{"card", .header = "etag", .status = 500, .body = "<p>"},
                                          {"card", .header = "Age", .to = "1", .repeat = true},
                                          {"event", .drop = true}}};
    struct mock_reply reply = {.status = 200};
    headers_add(&reply.headers, "ETag", "x");
    assert_int_equal(fault_apply(&fault, "card", &reply), 2);
    assert_int_equal(reply.status, 500);
    assert_null(headers_get(&reply.headers, "ETag"));
    assert_string_equal(headers_get(&reply.headers, "Age"), "1");
    assert_string_equal(buf_text(&reply.body), "<p>");
    assert_int_equal(fault_apply(&fault, "event", &reply), 0);
    mock_reply_release(&reply);
}

TEST(every_row_is_whole_and_has_a_name_of_its_own)
{
    struct error error;
    const struct fault *fault;
    for (size_t i = 0; (fault = fault_at(i)); i++) {
        assert_ptr_equal(fault_find(fault->name, &error), fault);
        assert_true(span_ends_with(span_of(fault->about), "."));
        json_decref(fault_json(fault->needs ? fault->needs : "{}"));
        for (size_t at = 0; at < FAULT_MAX_EDITS; at++)
            json_decref(fault->edits[at].set ? fault_json(fault->edits[at].to) : NULL);
    }
    assert_null(fault_find("get.curent", &error));
    assert_contains(error.message, "did you mean \"get.current\"");
}

TEST(a_fault_brings_its_dialect_and_refuses_another)
{
    struct error error;
    json_t *spec = testkit_json("{'kind':'echo','fault':'interface.dialect'}");
    json_t *whole = fault_complete_spec(spec, &error);
    assert_json(json_object_get(whole, "dialect"), "'1.0'");
    json_object_set_new(spec, "dialect", json_real(0.3));
    assert_null(fault_complete_spec(spec, &error));
    assert_contains(error.message, "needs the dialect 1.0");
    json_decref(whole);
    json_decref(spec);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
