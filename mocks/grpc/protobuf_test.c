#include "mocks/grpc/a2a_service.h"
#include "mocks/grpc/grpc.h"
#include "src/base/testkit.h"

#define BYTES(text) ((struct span){(text), sizeof(text) - 1})
#define METHOD(name) a2a_method_at(span_of("/" A2A_SERVICE "/" name))
#define TASK METHOD("GetTask")->response

static void expect_read(const struct protobuf_type *type, struct span bytes, const char *expected)
{
    struct error error;
    json_t *value = protobuf_read(type, bytes, NULL, &error);
    assert_json(value, expected);
    json_decref(value);
}

static void expect_unreadable(const struct protobuf_type *type, struct span bytes, const char *why)
{
    struct error error;
    assert_null(protobuf_read(type, bytes, NULL, &error));
    assert_contains(error.message, why);
}

static void expect_both_ways(const struct protobuf_type *type, struct span bytes, const char *text)
{
    struct buf out = {0};
    struct error error;
    json_t *value = testkit_json(text);
    assert_true(protobuf_write(&out, type, value, PROTOBUF_REFUSE_STRANGERS, &error));
    assert_true(span_equal(buf_span(&out), bytes));
    expect_read(type, bytes, text);
    json_decref(value);
    buf_release(&out);
}

TEST(presence_keeps_a_zero_and_a_negative_number_takes_ten_bytes)
{
    const struct protobuf_type *get = METHOD("GetTask")->request;
    expect_both_ways(get, BYTES("\x12\x01t\x18\x00"), "{'id':'t','historyLength':0}");
    expect_both_ways(get, BYTES("\x18\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01"),
                     "{'historyLength':-1}");
    expect_both_ways(TASK, BYTES("\x22\x0a\x22\x02\x0a\x00\x22\x04\x22\x02\x08\x00"),
                     "{'artifacts':[{'parts':[{'text':''},{'data':null}]}]}");
    expect_both_ways(TASK, BYTES("\x1a\x0a\x08\x63\x1a\x06\x08\x01\x10\xc0\x84\x3d"),
                     "{'status':{'state':99,'timestamp':'1970-01-01T00:00:01.001Z'}}");
}

TEST(later_fields_win_or_merge_and_unknown_ones_are_skipped)
{
    expect_read(TASK, BYTES("\x1a\x02\x08\x02\xf8\x07\x01\x1a\x02\x1a\x00\x4b\x08\x01\x4c"),
                "{'status':{'state':'TASK_STATE_WORKING','timestamp':'1970-01-01T00:00:00Z'}}");
    expect_read(METHOD("SendMessage")->response, BYTES("\x0a\x00\x12\x00"), "{'message':{}}");
    expect_read(&protobuf_struct, BYTES("\x0a\x00"), "{'':null}");
}

TEST(a_required_member_with_its_default_is_not_missing_and_a_misfit_is_told)
{
    struct protobuf_reading reading = {.fills_required = true};
    struct error error;
    json_t *list =
        protobuf_read(METHOD("ListTasks")->response, BYTES("\x10\x01"), &reading, &error);
    assert_json(list, "{'tasks':[],'nextPageToken':'','pageSize':0,'totalSize':0}");
    assert_contains(reading.misfit.message, "field 2 (nextPageToken) has wire type 0, not 2");
    json_decref(list);
}

TEST(bad_bytes_are_refused_with_their_place)
{
    expect_unreadable(TASK, BYTES("\x1a\x02\x12\x05"), "Task.status: field 2 is cut short");
    expect_unreadable(TASK, BYTES("\x0a\x01\xff"), "Task.id: the string is not UTF-8");
    expect_unreadable(TASK, BYTES("\x00"), "no valid tag");
    expect_unreadable(TASK, BYTES("\x4c"), "never began");
    expect_unreadable(&protobuf_value, BYTES("\x11\0\0\0\0\0\0\xf8\x7f"), "no NaN");
    expect_unreadable(&protobuf_timestamp, BYTES("\x10\x80\x94\xeb\xdc\x03"), "out of range");
}

TEST(depth_and_the_count_of_fields_have_limits)
{
    struct buf bytes = {0};
    struct error error;
    buf_add_repeated(&bytes, span_of("\x4b"), PROTOBUF_MAX_DEPTH - 1);
    buf_add_repeated(&bytes, span_of("\x4c"), PROTOBUF_MAX_DEPTH - 1);
    expect_read(TASK, buf_span(&bytes), "{}");
    buf_truncate(&bytes, 0);
    buf_add_repeated(&bytes, span_of("\x4b"), PROTOBUF_MAX_DEPTH);
    expect_unreadable(TASK, buf_span(&bytes), "nest more than 200 deep");
    buf_truncate(&bytes, 0);
    buf_add_repeated(&bytes, span_of("\x48\x01"), PROTOBUF_MAX_FIELDS);
    expect_read(TASK, buf_span(&bytes), "{}");
    buf_add_text(&bytes, "\x48\x01");
    expect_unreadable(TASK, buf_span(&bytes), "over 500000 fields");

    json_t *nest = json_null();
    for (int i = 0; i < PROTOBUF_MAX_DEPTH / 2; i++)
        nest = json_pack("[o]", nest);
    assert_false(protobuf_write(&bytes, &protobuf_value, nest, PROTOBUF_DROP_STRANGERS, &error));
    assert_contains(error.message, "nest more than 200 deep");
    json_decref(nest);
    buf_release(&bytes);
}

TEST(no_misspelling_is_mended_on_its_way_out)
{
    static const char *const cases[][2] = {
        {"{'status':{'state':'working'}}", "Task.status.state: this must be one of its enum's"},
        {"{'status':{'timestamp':'2027-02-30T00:00:00Z'}}", "a time in UTC"},
        {"{'status':{'timestamp':'2027-02-01T00:00:00+01:00'}}", "a time in UTC"},
        {"{'context_id':'c'}", "there is no field \"context_id\""},
        {"{'history':[{'parts':[{'text':'a','url':'b'}]}]}", "both text and url"},
        {"{'history':[{'parts':[{'raw':'*'}]}]}", "base64"},
        {"{'id':'t','history':7}", "a list"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct buf out = {0};
        struct error error;
        json_t *value = testkit_json(cases[i][0]);
        assert_false(protobuf_write(&out, TASK, value, PROTOBUF_REFUSE_STRANGERS, &error));
        assert_contains(error.message, cases[i][1]);
        assert_int_equal(out.size, 0);
        json_decref(value);
        buf_release(&out);
    }
}

TEST(a_status_comes_back_from_its_trailers)
{
    const char *text = "{'code':5,'message':' 100% é','details':[{'@type':"
                       "'type.googleapis.com/google.rpc.ErrorInfo','reason':'R'}]}";
    struct headers trailers = {0};
    struct error error;
    json_t *status = testkit_json(text);
    grpc_add_status(&trailers, status);
    assert_string_equal(headers_get(&trailers, "grpc-message"), "%20100%25 %C3%A9");
    json_t *plain = grpc_read_status(&trailers, &error);
    json_t *rich = grpc_read_details(headers_get(&trailers, "grpc-status-details-bin"), &error);
    assert_json(plain, "{'code':5,'message':' 100% é'}");
    assert_json(rich, text);
    json_decref(rich);
    json_decref(plain);
    json_decref(status);
    headers_release(&trailers);
}

TEST(a_timeout_has_a_unit_and_at_most_eight_digits)
{
    uint64_t ms;
    assert_true(grpc_read_timeout("99999999H", &ms) && ms == 359999996400000);
    assert_true(grpc_read_timeout("1n", &ms) && ms == 1);
    assert_false(grpc_read_timeout("100000000S", &ms) || grpc_read_timeout("5", &ms) ||
                 grpc_read_timeout("S", &ms));
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
