/*
 * The codec, both ways: an input is taken as each type's bytes, and, if it is JSON, as its JSON.
 * What is read can be written, and reads the same again. What is written can be read.
 */
#include "mocks/grpc/a2a_service.h"
#include "mocks/grpc/grpc.h"
#include "src/base/fuzz/testkit.h"

/* What was read can be written, and reads the same again. */
static bool read_as(const struct protobuf_type *type, struct span bytes)
{
    struct error error;
    struct buf written = {0};
    json_t *value = protobuf_read(type, bytes, NULL, &error);
    if (!value) {
        fuzz_require_error(&error, bytes);
        return false;
    }
    /* An entry of a map that has no value gains one, and so a level. */
    if (protobuf_write(&written, type, value, PROTOBUF_REFUSE_STRANGERS, &error)) {
        json_t *again = protobuf_read(type, buf_span(&written), NULL, &error);
        fuzz_require(jsonx_equal(value, again));
        json_decref(again);
    } else {
        fuzz_require(span_contains(span_of(error.message), "deep"));
    }
    json_decref(value);
    buf_release(&written);
    return true;
}

/* What was written can be read; with one byte changed, it is as good an input as any. */
static bool try_type(const struct protobuf_type *type, struct span input, const json_t *json)
{
    struct error error;
    struct buf written = {0};
    uint64_t random = input.size;
    bool fits = json && protobuf_write(&written, type, json, PROTOBUF_DROP_STRANGERS, &error);
    fuzz_require(fits ? read_as(type, buf_span(&written)) || type == &protobuf_status
                      : !written.size);
    if (written.size) {
        size_t at = fuzz_random(&random, written.size);
        written.data[at] = (char)fuzz_random(&random, 256);
        read_as(type, buf_span(&written));
    }
    buf_release(&written);
    return read_as(type, input) || fits;
}

static bool run(struct span input)
{
    struct error error;
    struct span rest = input, message;
    json_t *json = jsonx_parse(input, &error);
    bool accepted = try_type(&protobuf_status, input, json);
    for (const struct a2a_method *method = a2a_methods; method->name; method++) {
        accepted |= try_type(method->request, input, json);
        accepted |= try_type(method->response, input, json);
    }
    while (grpc_take_frame(&rest, input.size / 2, &message, &error) == GRPC_FRAME_WHOLE)
        fuzz_require(message.size <= input.size / 2 && message.data + message.size <= rest.data);
    json_decref(json);
    return accepted;
}

const struct fuzz_target fuzz_target = {
    .run = run,
    .samples = FUZZ_LIST(
        "{\"id\":\"t\",\"status\":{\"state\":\"TASK_STATE_WORKING\",\"timestamp\":"
        "\"2027-03-01T08:00:00.5Z\"},\"history\":[{\"role\":7,\"parts\":[{\"raw\":\"AA==\"},"
        "{\"data\":[1,0.5,null,{\"a\":true}]}]}]}",
        "{\"securitySchemes\":{\"a\":{\"oauth2SecurityScheme\":{\"flows\":{\"password\":"
        "{\"scopes\":{\"b\":\"c\"}}}}}}}",
        "{\"code\":5,\"details\":[{\"@type\":\"x/google.rpc.ErrorInfo\",\"reason\":\"R\"}]}",
        "\x0a\x01t\x1a\x06\x08\x02\x1a\x02\x08\x01\x32\x09\x0a\x07\x0a\x01k\x12\x02\x20\x01"),
    .words = FUZZ_LIST("\x0a\x02", "\x12\x02", "\x2a\x02", "\x32\x02", "\x4b", "\x4c",
                       "\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01", "\x11", "null", "1e308"),
};
