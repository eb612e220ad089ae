/*
 * Between protobuf's bytes and ProtoJSON, by tables. Both ways trust nothing, and take time and
 * memory linear in the input.
 *
 * Reading is as protobuf's own: the last of a oneof wins, a message that comes twice is merged, and
 * unknown fields are skipped. A member with its default value is left out, unless it has presence.
 * An enum's unknown number stays a number, and a whole double up to 2^53 becomes an integer.
 */
#ifndef MOCKS_GRPC_PROTOBUF_H
#define MOCKS_GRPC_PROTOBUF_H

#include "src/base/jsonx.h"

#define PROTOBUF_MAX_DEPTH 200     /* of messages; a JSON object takes three, and a list two */
#define PROTOBUF_MAX_FIELDS 500000 /* in one message, at all depths */

enum protobuf_kind {
    PROTOBUF_STRING,
    PROTOBUF_BYTES,
    PROTOBUF_MESSAGE,
    PROTOBUF_BOOL,
    PROTOBUF_INT32,
    PROTOBUF_ENUM,
    PROTOBUF_INT64, /* this and the next are only within the well-known types */
    PROTOBUF_DOUBLE,
};

enum protobuf_label {
    PROTOBUF_PLAIN,
    PROTOBUF_OPTIONAL,
    PROTOBUF_ONEOF,    /* a message has at most one oneof */
    PROTOBUF_REPEATED, /* never of numbers, so nothing is packed */
    PROTOBUF_MAP,      /* from strings; the field's kind and type are those of a value */
};

struct protobuf_field {
    uint32_t number;
    const char *name; /* in JSON */
    enum protobuf_kind kind;
    enum protobuf_label label;
    const struct protobuf_type *type; /* of a message or an enum */
    bool is_required;                 /* by google.api.field_behavior */
};

/* The well-known types, whose JSON is not an object of their fields. */
enum protobuf_form {
    PROTOBUF_AS_OBJECT,
    PROTOBUF_AS_ONLY_FIELD, /* Struct and ListValue */
    PROTOBUF_AS_VALUE,
    PROTOBUF_AS_TIMESTAMP,
    PROTOBUF_AS_ANY,
};

struct protobuf_type {
    const char *name;                    /* with its package */
    const struct protobuf_field *fields; /* of a message; the last has no number */
    const char *const *words;            /* of an enum, from 0 with no gaps; then NULL */
    enum protobuf_form form;
};

/* well_known.c. An Any of a type that is not known has its bytes, in base64, under "value". */
extern const struct protobuf_type protobuf_struct, protobuf_value, protobuf_timestamp,
    protobuf_empty, protobuf_status;

struct protobuf_reading {
    bool fills_required; /* a required scalar or list that is absent is shown with its default */

    /* What was found. */
    size_t field_count;
    bool is_over_limit;  /* so it failed, though it may be valid */
    struct error misfit; /* the first known field that had another wire type; else empty */
};

/* A new value; or NULL, with the path and the cause. `reading` may be NULL. */
json_t *protobuf_read(const struct protobuf_type *type, struct span bytes,
                      struct protobuf_reading *reading, struct error *error);

/* What becomes of a member that the type lacks. */
enum protobuf_strangers {
    PROTOBUF_REFUSE_STRANGERS,
    PROTOBUF_DROP_STRANGERS,
    PROTOBUF_SEND_STRANGERS, /* as a field whose number no type has */
};

/*
 * Appends the message, or else nothing and fails with the path and the cause. It takes only the
 * spelling that protobuf_read gives, so that no misspelling is mended on its way.
 */
bool protobuf_write(struct buf *out, const struct protobuf_type *type, const json_t *value,
                    enum protobuf_strangers strangers, struct error *error);

#endif
