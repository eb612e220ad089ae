/* The edges of the data model: what is unusual but right, and what is nearly right. */
#include "harness/check/fake_testkit.h"

static const char rpc_1_0[] = CARD_1_0, rpc_0_3[] = CARD_0_3,
                  rest_0_3[] = "{'supportedInterfaces': [" LISTED("HTTP+JSON", "0.3", "/") "]}";

/* The agent answers every call with this task. */
static void expect(const char *card, const char *task, const char *findings)
{
    char *wrapped = buf_format("'result': {'task': %s}", task),
         *bare = buf_format("'result': %s", task);
    const struct fake fake = {
        card,
        {{"\"SendMessage\"", 200, wrapped}, {"jsonrpc", 200, bare}, {"", 200, .body = task}},
        {"model"}};
    fake_expect_findings(fake_check(fake), findings, 1);
    free(wrapped);
    free(bare);
}

#define PROTO(status, more) "{'id':'t','status':{'state':'TASK_STATE_FAILED'" status "}" more "}"
#define TAGGED(status, more)                                                                       \
    "{'kind':'task','id':'t','contextId':'c','status':{'state':'failed'" status "}" more "}"
#define AT(time) ",'timestamp':'" time "'"
#define PART(part) ",'artifacts':[{'artifactId':'a','parts':[" part "]}]"

TEST(a_timestamp_is_utc_only_in_1_0)
{
    expect(rpc_1_0, PROTO(AT("2027-03-01T08:00:00Z"), ""), "");
    expect(rpc_1_0, PROTO(AT("2027-03-01T08:00:00.123456789Z"), ""), "");
    expect(rpc_1_0, PROTO(AT("2027-03-01T08:00:00"), ""), "model.timestamp ");
    expect(rpc_1_0, PROTO(AT("2027-13-01T08:00:00Z"), ""), "model.timestamp ");
    expect(rpc_1_0, PROTO(AT("2027-03-01T08:00:00.Z"), ""), "model.timestamp ");
    expect(rpc_0_3, TAGGED(AT("2027-03-01T08:00:00.123456+05:30"), ""), "");
    expect(rpc_0_3, TAGGED(AT("2027-03-01T08:00:00"), ""), "");
    expect(rpc_0_3, TAGGED(AT("2027-03-01 08:00:00"), ""), "model.timestamp ");
}

TEST(null_is_absent_except_as_data)
{
    expect(rpc_1_0, PROTO(",'message':null", ",'history':null,'unknown':1"), "");
    expect(rpc_1_0, PROTO("", PART("{'data':null},{'text':'','data':null}")), "");
    expect(rpc_1_0, PROTO("", PART("{'text':null}")), "model.part-content ");
}

TEST(base64_may_be_url_safe_unpadded_or_empty)
{
    expect(rpc_1_0, PROTO("", PART("{'raw':'-_8'},{'raw':'+/8='},{'raw':''}")), "");
    expect(rpc_1_0, PROTO("", PART("{'raw':'no, not'}")), "model.base64 ");
}

TEST(metadata_and_data_are_free_in_their_names)
{
    expect(rpc_1_0, PROTO("", ",'metadata':{'task_id':1}" PART("{'data':{'media_type':1}}")), "");
    expect(rpc_1_0, PROTO("", PART("{'text':'a','media_type':'text/plain'}")), "model.camel-case ");
}

TEST(http_json_of_0_3_may_follow_the_proto_or_the_schema)
{
    expect(rest_0_3, PROTO("", PART("{'file':{'fileWithUri':'urn:a'}}")), "");
    expect(rest_0_3, TAGGED("", PART("{'kind':'text','text':'a'}")), "");
    expect(rest_0_3, "{'id':'t','status':{'state':'TASK_STATE_CANCELLED'}}", "");
    expect(rpc_1_0, "{'id':'t','status':{'state':'TASK_STATE_CANCELLED'}}", "model.state ");
}

TEST(a_malformed_message_of_ours_is_not_held_against_the_agent)
{
    expect(rpc_1_0, PROTO("", ",'history':[{'metadata':{'assayMalformed':true}}]"), "");
    expect(rpc_1_0, PROTO("", ",'history':[{}]"),
           "model.message-id model.role model.message-parts ");
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
