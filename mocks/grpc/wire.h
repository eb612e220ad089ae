/* What the reader and the writer of protobuf share. */
#ifndef MOCKS_GRPC_WIRE_H
#define MOCKS_GRPC_WIRE_H

#include "mocks/grpc/protobuf.h"

/* clang-format off */
#define PROTOBUF_FIELDS(...) ((const struct protobuf_field[]){__VA_ARGS__, {0}})
/* clang-format on */

enum wire_type {
    WIRE_VARINT,
    WIRE_FIXED64,
    WIRE_SIZED,
    WIRE_GROUP_START,
    WIRE_GROUP_END,
    WIRE_FIXED32,
};

/* The fields of a Value, by their place in its table. */
enum value_field {
    VALUE_NULL,
    VALUE_NUMBER,
    VALUE_STRING,
    VALUE_BOOL,
    VALUE_STRUCT,
    VALUE_LIST,
};

/* Where a walk is, to name in an error. Each step is on the stack. */
struct wire_place {
    const struct wire_place *outer;
    const char *name;
    int depth;
};

struct wire_place wire_enter(const struct wire_place *outer, const char *name);

/* Sets the error to the path and the cause, and returns false. */
bool wire_fail(struct error *error, const struct wire_place *place, const char *format, ...)
    PRINTF_LIKE(3, 4);

enum wire_type wire_type_of(const struct protobuf_field *field);

/* The type that an Any's URL names; NULL if it is not known. */
const struct protobuf_type *wire_type_at_url(struct span url);

/* A new string, or NULL outside the years 1 to 9999; and back, from RFC 3339. */
json_t *wire_time_to_json(int64_t seconds, int64_t nanos);
bool wire_time_from_json(const json_t *text, int64_t *seconds, int64_t *nanos);

#endif
