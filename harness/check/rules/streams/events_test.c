/* Streams that the reference agent never sends: those that are odd but right, and a few others. */
#include "harness/check/fake_testkit.h"
#include "src/base/utf8.h"

#define IDS "'taskId':'t','contextId':'c'"
#define TASK(state) "{'task':{'id':'t','contextId':'c','status':{'state':'TASK_STATE_" state "'}}}"
#define STATUS(state) "{'statusUpdate':{" IDS ",'status':{'state':'TASK_STATE_" state "'}}}"
#define CHUNK(flags)                                                                               \
    "{'artifactUpdate':{" IDS ",'artifact':{'artifactId':'a','parts':[{'text':'x'}]}" flags "}}"
#define MESSAGE "{'message':{'messageId':'m','role':'ROLE_AGENT','parts':[{'text':'x'}]}}"
#define EVENT(data) "data: " data "\n\n"
#define START EVENT(TASK("WORKING"))
#define END EVENT(STATUS("COMPLETED"))

/* A 1.0 agent on HTTP+JSON that has one stream, knows no task, and takes :subscribe only by GET. */
static void expect(const char *stream, const char *findings)
{
    struct fake fake = fake_check((struct fake){
        "{'capabilities': {'streaming': true}, 'supportedInterfaces': [" LISTED("HTTP+JSON", "1.0",
                                                                                "") "]}",
        {{":stream", 200, .body = stream, .type = "text/event-stream; charset=utf-8"},
         {":subscribe {", 405},
         {"", 404, .body = "{'error': {'code': 404, 'details': [{'reason': 'TASK_NOT_FOUND'}]}}"}},
        {"stream.opens", "stream.closes", "event.framing", "event.envelope", "event.one-payload",
         "event.updates-only", "event.message-alone", "event.last", "event.order", "chunk.append",
         "chunk.last", "subscribe.unknown-task"}});
    assert_null(fake.end.trouble);
    fake_expect_findings(fake, findings, 3);
}

TEST(a_status_message_that_only_a_stream_shows_is_compared_with_another)
{
#define SAYING(id)                                                                                 \
    EVENT("{'task':{'id':'" id                                                                     \
          "','status':{'state':'TASK_STATE_COMPLETED','message':{'messageId':'m'}}}}")
    const struct fake fake = {
        "{'capabilities': {'streaming': true}, 'supportedInterfaces': [" LISTED("HTTP+JSON", "1.0",
                                                                                "") "]}",
        {{":stream", 200, .times = 1, .body = SAYING("a"), .type = "text/event-stream"},
         {":stream", 200, .times = 1, .body = SAYING("b"), .type = "text/event-stream"}},
        {"task.message-ids"}};
    struct fake run = fake_check(fake);
    const struct result *result = report_find(&run.report, "task.message-ids");
    assert_int_equal(result->status, RESULT_WARNING);
    assert_contains(result->failure->reason, "task \"a\" had the id \"m\" too");
    fake_release(&run);
}

TEST(all_that_sse_allows_is_accepted)
{
    expect(UTF8_BOM START END, "");
    expect("data:" TASK("WORKING") "\r\n\r\ndata:" STATUS("COMPLETED") "\r\r", "");
    expect(": hello\n\n" START "id: 1\nretry: 5\nnews: none\nevent: a\nevent: b\n" END ": bye", "");
    expect(
        "data: {\ndata: 'task': {'id': 't', 'status':\ndata: {'state': 'TASK_STATE_FAILED'}}}\n\n",
        "");
}

TEST(keep_alives_are_passed_over)
{
    expect("event: ping\n\n" START "data:\n\nevent: ping\ndata: 12:00\n\n" END, "");
}

TEST(each_sequence_that_a2a_allows_is_accepted)
{
    expect(EVENT(MESSAGE), "");
    expect(EVENT(TASK("COMPLETED")), "");
    expect(START END EVENT(TASK("COMPLETED")), "");
    expect(START EVENT(STATUS("INPUT_REQUIRED")), "");
    expect(START "event: error\ndata: out of memory\n\n", "");
    expect(START EVENT(CHUNK(",'lastChunk':true")) EVENT(CHUNK("")) EVENT(CHUNK(",'append':true"))
               END,
           "");
}

TEST(one_flaw_gives_one_finding)
{
    expect(START "data: " STATUS("COMPLETED") "\n", "event.framing ");
    expect(START EVENT("'\xC3'") END, "event.framing ");
    expect(START END EVENT("[DONE]"), "event.envelope ");
    expect(START EVENT("{'jsonrpc':'2.0','result':" STATUS("COMPLETED") "}"), "event.envelope ");
    expect(START EVENT("{'task':{},'message':{}}") END, "event.one-payload ");
    expect(START EVENT(MESSAGE) END, "event.updates-only ");
    expect(START END EVENT(STATUS("WORKING")), "event.order ");
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
