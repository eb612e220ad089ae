/* The messages of google.protobuf and google.rpc that A2A uses. */
#include "mocks/grpc/wire.h"

const struct protobuf_type protobuf_empty = {"google.protobuf.Empty",
                                             (const struct protobuf_field[]){{0}}};

const struct protobuf_type protobuf_struct = {
    "google.protobuf.Struct",
    PROTOBUF_FIELDS({1, "fields", PROTOBUF_MESSAGE, PROTOBUF_MAP, &protobuf_value}),
    .form = PROTOBUF_AS_ONLY_FIELD};

static const struct protobuf_type list_value = {
    "google.protobuf.ListValue",
    PROTOBUF_FIELDS({1, "values", PROTOBUF_MESSAGE, PROTOBUF_REPEATED, &protobuf_value}),
    .form = PROTOBUF_AS_ONLY_FIELD};

const struct protobuf_type protobuf_value = {
    "google.protobuf.Value",
    PROTOBUF_FIELDS({1, "nullValue", PROTOBUF_INT32, PROTOBUF_ONEOF},
                    {2, "numberValue", PROTOBUF_DOUBLE, PROTOBUF_ONEOF},
                    {3, "stringValue", PROTOBUF_STRING, PROTOBUF_ONEOF},
                    {4, "boolValue", PROTOBUF_BOOL, PROTOBUF_ONEOF},
                    {5, "structValue", PROTOBUF_MESSAGE, PROTOBUF_ONEOF, &protobuf_struct},
                    {6, "listValue", PROTOBUF_MESSAGE, PROTOBUF_ONEOF, &list_value}),
    .form = PROTOBUF_AS_VALUE};

const struct protobuf_type protobuf_timestamp = {
    "google.protobuf.Timestamp",
    PROTOBUF_FIELDS({1, "seconds", PROTOBUF_INT64}, {2, "nanos", PROTOBUF_INT32}),
    .form = PROTOBUF_AS_TIMESTAMP};

static const struct protobuf_type any = {
    "google.protobuf.Any", PROTOBUF_FIELDS({1, "@type"}, {2, "value", PROTOBUF_BYTES}),
    .form = PROTOBUF_AS_ANY};

const struct protobuf_type protobuf_status = {
    "google.rpc.Status",
    PROTOBUF_FIELDS({1, "code", PROTOBUF_INT32}, {2, "message"},
                    {3, "details", PROTOBUF_MESSAGE, PROTOBUF_REPEATED, &any})};

static const struct protobuf_type error_info = {
    "google.rpc.ErrorInfo",
    PROTOBUF_FIELDS({1, "reason"}, {2, "domain"}, {3, "metadata", PROTOBUF_STRING, PROTOBUF_MAP})};

static const struct protobuf_type violation = {
    "google.rpc.BadRequest.FieldViolation",
    PROTOBUF_FIELDS({1, "field"}, {2, "description"}, {3, "reason"})};

static const struct protobuf_type bad_request = {
    "google.rpc.BadRequest",
    PROTOBUF_FIELDS({1, "fieldViolations", PROTOBUF_MESSAGE, PROTOBUF_REPEATED, &violation})};

const struct protobuf_type *wire_type_at_url(struct span url)
{
    static const struct protobuf_type *const known[] = {&error_info, &bad_request};
    struct span name = {0};
    if (!span_contains(url, "/") || span_ends_with(url, "/"))
        return NULL;
    while (span_split(&url, '/', &name))
        continue;
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (span_is(name, known[i]->name))
            return known[i];
    }
    return NULL;
}
