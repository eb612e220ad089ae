#include "src/base/testkit.h"
#include "src/proto/a2a_reply.h"

/* Checks the reply's phase, and its last word followed by its artifacts. */
static void assert_reads(const char *result, enum a2a_phase phase, const char *text)
{
    json_t *json = testkit_json(result);
    struct a2a_reply reply;
    struct error error;
    struct buf out = {0};

    assert_true(a2a_reply_read(json, &reply, &error));
    assert_int_equal(reply.phase, phase);
    a2a_add_message_text(&out, &reply);
    a2a_add_artifact_text(&out, &reply);
    assert_string_equal(buf_text(&out), text);
    buf_release(&out);
    json_decref(json);
}

TEST(wrapped_results_and_enum_states_are_read)
{
    assert_reads("{'task':{'id':'t','status':{'state':'TASK_STATE_AUTH_REQUIRED'}}}", A2A_PAUSED,
                 "");
    assert_reads("{'message':{'parts':[{'text':'Noon'}]}}", A2A_COMPLETED, "Noon");
}

TEST(an_unknown_state_is_still_running)
{
    assert_reads("{'id':'t','status':{'state':'negotiation-bid-won'}}", A2A_RUNNING, "");
}

TEST(every_kind_of_part_becomes_a_paragraph)
{
    assert_reads("{'id':'t','status':{'state':'completed'},'artifacts':[{'parts':["
                 "{'text':'a'},{'text':''},7,{'data':{'n':1},'text':'-'}]},{'parts':["
                 "{'file':{'bytes':'AA=='},'text':'b'},"
                 "{'file':{'name':'c.png','mimeType':'image/png','uri':'https://c'}},"
                 "{'raw':'AA==','filename':'d'}]}]}",
                 A2A_COMPLETED,
                 "a\n\n{\"n\":1}\n\nb\n\n[file c.png image/png https://c]\n\n[file d]");
}

TEST(only_plain_text_parts_that_follow_one_another_are_joined)
{
    json_t *given =
        testkit_json("{'result':{'artifacts':[{'parts':[{'text':'1'},{'text':''},{'text':'2'},"
                     "{'text':'-','data':{}},{'text':'3'},{'text':'f','file':{}},{'text':'4'},{'"
                     "text':'5'}]}]}}");
    char *body = jsonx_dump(given);
    struct error error;
    json_t *json = a2a_reply_parse(span_of(body), &error);
    assert_json(jsonx_get(json, "result.artifacts.0.parts"),
                "[{'text':'12'},{'text':'-','data':{}},{'text':'3'},{'text':'f','file':{}},"
                "{'text':'45'}]");
    json_decref(json);
    json_decref(given);
    free(body);
}

TEST(a_question_that_has_been_answered_is_not_the_last_word)
{
    assert_reads("{'id':'t','status':{'state':'failed'},'history':["
                 "{'role':'agent','parts':[{'text':'Where?'}]},"
                 "{'role':'user','parts':[{'text':'Faro'}]}]}",
                 A2A_FAILED, "");
}

TEST(a_status_message_with_only_metadata_does_not_hide_the_history)
{
    assert_reads("{'id':'t','status':{'state':'input-required','message':{'metadata':{}}},"
                 "'history':[{'role':'agent','parts':[{'text':'Pay'}]}]}",
                 A2A_PAUSED, "Pay");
    assert_reads("{'id':'t','status':{'state':'input-required','message':{'parts':[{'text':''}]}},"
                 "'history':[{'role':'agent','parts':[{'text':'Pay'}]}]}",
                 A2A_PAUSED, "Pay");
}

TEST(an_id_or_a_state_is_not_cut_short_at_a_nul)
{
    const char *cases[][2] = {
        {"{'id':'t','status':{'state':'completed\\u0000?'}}", "status.state holds a NUL"},
        {"{'id':'t\\u00001','status':{'state':'working'}}", "id holds a NUL"},
        {"{'message':{'parts':[],'contextId':'c\\u00001'}}", "contextId holds a NUL"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        json_t *json = testkit_json(cases[i][0]);
        struct a2a_reply reply;
        struct error error;
        assert_false(a2a_reply_read(json, &reply, &error));
        assert_string_equal(error.message, cases[i][1]);
        json_decref(json);
    }
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
