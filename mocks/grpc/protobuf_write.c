/* A message is written after its tag, and its size is then slipped in before it. */
#include "mocks/grpc/wire.h"
#include "src/base/crypto.h"

#define STRANGER_NUMBER 9999

struct writer {
    struct buf *out;
    enum protobuf_strangers strangers;
    struct error *error;
};

/* The wire */

static void put_varint(struct buf *out, uint64_t value)
{
    for (; value >= 0x80; value >>= 7)
        buf_add_char(out, (char)(value | 0x80));
    buf_add_char(out, (char)value);
}

static void put_tag(struct buf *out, uint32_t number, enum wire_type type)
{
    put_varint(out, (uint64_t)number << 3 | type);
}

static void put_number(struct buf *out, uint32_t number, int64_t value)
{
    put_tag(out, number, WIRE_VARINT);
    put_varint(out, (uint64_t)value);
}

static void put_double(struct buf *out, uint32_t number, double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    put_tag(out, number, WIRE_FIXED64);
    for (int i = 0; i < 8; i++)
        buf_add_char(out, (char)(bits >> (8 * i)));
}

static size_t open_sized(struct buf *out, uint32_t number)
{
    put_tag(out, number, WIRE_SIZED);
    return out->size;
}

static void close_sized(struct buf *out, size_t start)
{
    char prefix[10];
    size_t size = out->size - start;
    put_varint(out, size);
    size_t prefix_size = out->size - start - size;
    memcpy(prefix, out->data + start + size, prefix_size);
    memmove(out->data + start + prefix_size, out->data + start, size);
    memcpy(out->data + start, prefix, prefix_size);
}

static void put_bytes(struct buf *out, uint32_t number, struct span bytes)
{
    put_tag(out, number, WIRE_SIZED);
    put_varint(out, bytes.size);
    buf_add(out, bytes);
}

/* Fields */

static bool put_message(const struct writer *writer, const struct wire_place *place,
                        const struct protobuf_type *type, const json_t *value);

static bool expected(const struct writer *writer, const struct wire_place *place, const char *what)
{
    return wire_fail(writer->error, place, "this must be %s", what);
}

/* An enum's number is taken only if it has no word, as protobuf_read gives it. */
static bool number_of(const struct protobuf_field *field, const json_t *value, int64_t *number)
{
    *number = json_is_boolean(value) ? json_is_true(value) : json_integer_value(value);
    if (field->kind == PROTOBUF_BOOL)
        return json_is_boolean(value);
    for (int64_t i = 0; field->kind == PROTOBUF_ENUM && field->type->words[i]; i++) {
        if (json_is_integer(value) && *number == i)
            return false;
        if (span_is(jsonx_span(value), field->type->words[i])) {
            *number = i;
            return true;
        }
    }
    return json_is_integer(value) && *number >= INT32_MIN && *number <= INT32_MAX;
}

static bool put_text(const struct writer *writer, const struct wire_place *place,
                     const struct protobuf_field *field, const json_t *value)
{
    if (!json_is_string(value))
        return expected(writer, place, "a string");
    if (field->label == PROTOBUF_PLAIN && !json_string_length(value))
        return true;
    struct buf bytes = {0};
    bool is_text = field->kind == PROTOBUF_STRING;
    bool ok = is_text || crypto_base64_decode(&bytes, jsonx_span(value));
    put_bytes(writer->out, field->number, is_text ? jsonx_span(value) : buf_span(&bytes));
    buf_release(&bytes);
    return ok || expected(writer, place, "base64");
}

static bool put_one(const struct writer *writer, const struct wire_place *place,
                    const struct protobuf_field *field, const json_t *value)
{
    int64_t number;
    if (field->kind < PROTOBUF_MESSAGE)
        return put_text(writer, place, field, value);
    if (field->kind == PROTOBUF_MESSAGE) {
        size_t start = open_sized(writer->out, field->number);
        bool ok = put_message(writer, place, field->type, value);
        close_sized(writer->out, start);
        return ok;
    }
    if (!number_of(field, value, &number))
        return expected(writer, place,
                        field->kind == PROTOBUF_BOOL    ? "true or false"
                        : field->kind == PROTOBUF_INT32 ? "a whole number of 32 bits"
                                                        : "one of its enum's names");
    if (number || field->label != PROTOBUF_PLAIN)
        put_number(writer->out, field->number, number);
    return true;
}

static bool put_map(const struct writer *writer, const struct wire_place *outer,
                    const struct protobuf_field *field, json_t *map)
{
    const struct protobuf_field value = {2, "value", field->kind, PROTOBUF_OPTIONAL, field->type};
    struct wire_place place = wire_enter(outer, value.name);
    for (void *at = json_object_iter(map); at; at = json_object_iter_next(map, at)) {
        size_t start = open_sized(writer->out, field->number);
        put_bytes(writer->out, 1,
                  (struct span){json_object_iter_key(at), json_object_iter_key_len(at)});
        if (!put_one(writer, &place, &value, json_object_iter_value(at)))
            return false;
        close_sized(writer->out, start);
    }
    return json_is_object(map) || expected(writer, outer, "an object");
}

static bool put_field(const struct writer *writer, const struct wire_place *outer,
                      const struct protobuf_field *field, const json_t *value)
{
    struct wire_place place = wire_enter(outer, field->name);
    if (field->label == PROTOBUF_MAP)
        return put_map(writer, &place, field, (json_t *)value);
    if (field->label != PROTOBUF_REPEATED)
        return put_one(writer, &place, field, value);
    for (size_t i = 0; i < json_array_size(value); i++) {
        if (!put_one(writer, &place, field, json_array_get(value, i)))
            return false;
    }
    return json_is_array(value) || expected(writer, &place, "a list");
}

/* Messages */

static bool put_strangers(const struct writer *writer, const struct wire_place *place,
                          const struct protobuf_type *type, json_t *object)
{
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        struct span key = {json_object_iter_key(at), json_object_iter_key_len(at)};
        const struct protobuf_field *field = type->fields;
        while (field->number && !span_is(key, field->name))
            field++;
        if (!field->number && writer->strangers == PROTOBUF_REFUSE_STRANGERS)
            return wire_fail(writer->error, place, "there is no field \"%s\"", key.data);
        if (!field->number && writer->strangers == PROTOBUF_SEND_STRANGERS)
            put_bytes(writer->out, STRANGER_NUMBER, key);
    }
    return true;
}

static bool put_object(const struct writer *writer, const struct wire_place *place,
                       const struct protobuf_type *type, const json_t *object)
{
    const char *chosen = NULL;
    if (!json_is_object(object))
        return expected(writer, place, "an object");
    for (const struct protobuf_field *field = type->fields; field->number; field++) {
        const json_t *value = json_object_get(object, field->name);
        if (!value || (json_is_null(value) && field->type != &protobuf_value))
            continue;
        if (field->label == PROTOBUF_ONEOF && chosen)
            return wire_fail(writer->error, place, "there cannot be both %s and %s", chosen,
                             field->name);
        if (field->label == PROTOBUF_ONEOF)
            chosen = field->name;
        if (!put_field(writer, place, field, value))
            return false;
    }
    return put_strangers(writer, place, type, (json_t *)object);
}

static bool put_value(const struct writer *writer, const struct wire_place *place,
                      const json_t *value)
{
    const struct protobuf_field *fields = protobuf_value.fields;
    switch (json_typeof(value)) {
    case JSON_OBJECT:
        return put_field(writer, place, &fields[VALUE_STRUCT], value);
    case JSON_ARRAY:
        return put_field(writer, place, &fields[VALUE_LIST], value);
    case JSON_STRING:
        return put_field(writer, place, &fields[VALUE_STRING], value);
    case JSON_TRUE:
    case JSON_FALSE:
        return put_field(writer, place, &fields[VALUE_BOOL], value);
    case JSON_INTEGER:
    case JSON_REAL:
        put_double(writer->out, fields[VALUE_NUMBER].number, json_number_value(value));
        break;
    case JSON_NULL:
        put_number(writer->out, fields[VALUE_NULL].number, 0);
        break;
    }
    return true;
}

static bool put_timestamp(const struct writer *writer, const struct wire_place *place,
                          const json_t *value)
{
    int64_t seconds, nanos;
    if (!wire_time_from_json(value, &seconds, &nanos))
        return expected(writer, place, "a time in UTC, such as 2027-03-01T08:00:00Z");
    if (seconds)
        put_number(writer->out, 1, seconds);
    if (nanos)
        put_number(writer->out, 2, nanos);
    return true;
}

static bool put_any(const struct writer *writer, const struct wire_place *place,
                    const struct protobuf_type *any, const json_t *value)
{
    struct span url = jsonx_span(json_object_get(value, "@type"));
    const struct protobuf_type *type = wire_type_at_url(url);
    if (!type)
        return put_object(writer, place, any, value);
    json_t *members = json_copy((json_t *)value);
    json_object_del(members, "@type");
    put_bytes(writer->out, 1, url);
    size_t start = open_sized(writer->out, 2);
    bool ok = put_object(writer, place, type, members);
    close_sized(writer->out, start);
    json_decref(members);
    return ok;
}

static bool put_message(const struct writer *writer, const struct wire_place *place,
                        const struct protobuf_type *type, const json_t *value)
{
    if (place->depth >= PROTOBUF_MAX_DEPTH)
        return wire_fail(writer->error, place, "messages nest more than %d deep",
                         PROTOBUF_MAX_DEPTH);
    switch (type->form) {
    case PROTOBUF_AS_ONLY_FIELD:
        return put_field(writer, place, type->fields, value);
    case PROTOBUF_AS_VALUE:
        return put_value(writer, place, value);
    case PROTOBUF_AS_TIMESTAMP:
        return put_timestamp(writer, place, value);
    case PROTOBUF_AS_ANY:
        return put_any(writer, place, type, value);
    case PROTOBUF_AS_OBJECT:
        break;
    }
    return put_object(writer, place, type, value);
}

bool protobuf_write(struct buf *out, const struct protobuf_type *type, const json_t *value,
                    enum protobuf_strangers strangers, struct error *error)
{
    size_t start = out->size;
    bool ok = put_message(&(struct writer){out, strangers, error},
                          &(struct wire_place){.name = strrchr(type->name, '.') + 1}, type, value);
    if (!ok)
        buf_truncate(out, start);
    return ok;
}
