/*
 * Reading takes two passes, since a later field may replace an earlier one or merge with it. The
 * first gathers each message into an object of its fields, well-known types too, with every number
 * as its 64 bits and bytes as they are. The second spells that as ProtoJSON.
 */
#include <math.h>

#include "mocks/grpc/wire.h"
#include "src/base/crypto.h"
#include "src/base/utf8.h"

#define MAX_EXACT_DOUBLE 9007199254740992.0 /* 2^53 */

struct reader {
    struct protobuf_reading *reading;
    struct error *error;
};

/* A field as it lies on the wire. */
struct item {
    uint32_t number;
    enum wire_type type;
    uint64_t bits;
    struct span bytes;
};

/* The wire */

static bool take_varint(struct span *rest, uint64_t *value)
{
    *value = 0;
    for (size_t i = 0; i < rest->size && i < 10; i++) {
        unsigned char byte = (unsigned char)rest->data[i];
        *value |= (uint64_t)(byte & 0x7f) << (7 * i);
        if (byte < 0x80) {
            *rest = span_from(*rest, i + 1);
            return true;
        }
    }
    return false;
}

static bool take_bytes(struct span *rest, uint64_t size, struct span *bytes)
{
    if (size > rest->size)
        return false;
    *bytes = span_slice(*rest, 0, size);
    *rest = span_from(*rest, size);
    return true;
}

static bool take_content(struct span *rest, struct item *item)
{
    switch (item->type) {
    case WIRE_VARINT:
        return take_varint(rest, &item->bits);
    case WIRE_SIZED:
        return take_varint(rest, &item->bits) && take_bytes(rest, item->bits, &item->bytes);
    case WIRE_FIXED32:
        return take_bytes(rest, 4, &item->bytes);
    case WIRE_FIXED64:
        if (!take_bytes(rest, 8, &item->bytes))
            return false;
        for (size_t i = 8; i--;)
            item->bits = item->bits << 8 | (unsigned char)item->bytes.data[i];
        break;
    case WIRE_GROUP_START:
    case WIRE_GROUP_END:
        break;
    }
    return true;
}

static bool check_depth(const struct reader *reader, const struct wire_place *place)
{
    reader->reading->is_over_limit = place->depth >= PROTOBUF_MAX_DEPTH;
    return !reader->reading->is_over_limit ||
           wire_fail(reader->error, place, "messages nest more than %d deep", PROTOBUF_MAX_DEPTH);
}

/* Takes a group whole, with its end. */
static bool take_item(const struct reader *reader, const struct wire_place *place,
                      struct span *rest, struct item *item)
{
    uint64_t tag;
    *item = (struct item){0};
    reader->reading->is_over_limit = ++reader->reading->field_count > PROTOBUF_MAX_FIELDS;
    if (reader->reading->is_over_limit)
        return wire_fail(reader->error, place, "there are over %d fields", PROTOBUF_MAX_FIELDS);
    if (!take_varint(rest, &tag) || tag > UINT32_MAX || tag >> 3 == 0 || (tag & 7) > WIRE_FIXED32)
        return wire_fail(reader->error, place, "a field has no valid tag");
    *item = (struct item){(uint32_t)(tag >> 3), (enum wire_type)(tag & 7)};
    if (!take_content(rest, item))
        return wire_fail(reader->error, place, "field %u is cut short", item->number);
    if (item->type != WIRE_GROUP_START)
        return true;
    struct wire_place group = wire_enter(place, "(group)");
    struct item inner = {0};
    while (inner.type != WIRE_GROUP_END) {
        if (!check_depth(reader, &group) || !take_item(reader, &group, rest, &inner))
            return false;
    }
    return inner.number == item->number ||
           wire_fail(reader->error, place, "group %u has another's end", item->number);
}

/* Gathering */

static bool gather(const struct reader *reader, const struct wire_place *place,
                   const struct protobuf_field *fields, struct span bytes, json_t *into);

/* What is under the field's name, after `fresh` has been put there if nothing was. */
static json_t *holder_of(json_t *into, const struct protobuf_field *field, json_t *(*fresh)(void))
{
    if (!json_object_get(into, field->name))
        json_object_set_new(into, field->name, fresh());
    return json_object_get(into, field->name);
}

static json_t *new_default(const struct protobuf_field *field)
{
    if (field->kind == PROTOBUF_MESSAGE)
        return json_object();
    return field->kind < PROTOBUF_MESSAGE ? json_string("") : json_integer(0);
}

static bool gather_entry(const struct reader *reader, const struct wire_place *place,
                         const struct protobuf_field *field, struct span bytes, json_t *map)
{
    const struct protobuf_field fields[] = {
        {1, "key"}, {2, "value", field->kind, .type = field->type}, {0}};
    json_t *entry = json_pack("{ss so}", "key", "", "value", new_default(field));
    bool ok = gather(reader, place, fields, bytes, entry);
    struct span key = jsonx_span(json_object_get(entry, "key"));
    json_object_setn(map, key.data, key.size, json_object_get(entry, "value"));
    json_decref(entry);
    return ok;
}

static bool gather_field(const struct reader *reader, const struct wire_place *outer,
                         const struct protobuf_field *field, const struct item *item, json_t *into)
{
    struct wire_place place = wire_enter(outer, field->name);
    bool is_message = field->kind == PROTOBUF_MESSAGE;
    if (field->label == PROTOBUF_MAP)
        return gather_entry(reader, &place, field, item->bytes,
                            holder_of(into, field, json_object));
    if (is_message && field->label != PROTOBUF_REPEATED)
        return gather(reader, &place, field->type->fields, item->bytes,
                      holder_of(into, field, json_object));
    if (field->kind == PROTOBUF_STRING && !utf8_is_valid(item->bytes))
        return wire_fail(reader->error, &place, "the string is not UTF-8");

    json_t *value = is_message ? json_object()
                    : item->type == WIRE_SIZED
                        ? json_stringn_nocheck(item->bytes.data, item->bytes.size)
                        : json_integer((json_int_t)item->bits);
    if (field->label == PROTOBUF_REPEATED)
        json_array_append_new(holder_of(into, field, json_array), value);
    else
        json_object_set_new(into, field->name, value);
    return !is_message || gather(reader, &place, field->type->fields, item->bytes, value);
}

static void drop_rivals(const struct protobuf_field *fields, const struct protobuf_field *winner,
                        json_t *from)
{
    for (; winner->label == PROTOBUF_ONEOF && fields->number; fields++) {
        if (fields->label == PROTOBUF_ONEOF && fields != winner)
            json_object_del(from, fields->name);
    }
}

static bool gather(const struct reader *reader, const struct wire_place *place,
                   const struct protobuf_field *fields, struct span bytes, json_t *into)
{
    struct error *misfit = &reader->reading->misfit;
    if (!check_depth(reader, place))
        return false;
    while (bytes.size) {
        struct item item;
        if (!take_item(reader, place, &bytes, &item))
            return false;
        if (item.type == WIRE_GROUP_END)
            return wire_fail(reader->error, place, "group %u ends but never began", item.number);
        const struct protobuf_field *field = fields;
        while (field->number && field->number != item.number)
            field++;
        if (field->number && item.type == wire_type_of(field)) {
            drop_rivals(fields, field, into);
            if (!gather_field(reader, place, field, &item, into))
                return false;
        } else if (field->number && !*misfit->message) {
            wire_fail(misfit, place, "field %u (%s) has wire type %d, not %d", item.number,
                      field->name, (int)item.type, (int)wire_type_of(field));
        }
    }
    return true;
}

/* Spelling. Each returns a new value, or NULL with the error set. */

static json_t *spell(const struct reader *reader, const struct wire_place *place,
                     const struct protobuf_type *type, const json_t *gathered);

static json_t *read_message(const struct reader *reader, const struct wire_place *place,
                            const struct protobuf_type *type, struct span bytes)
{
    json_t *gathered = json_object();
    json_t *value = gather(reader, place, type->fields, bytes, gathered)
                        ? spell(reader, place, type, gathered)
                        : NULL;
    json_decref(gathered);
    return value;
}

static json_t *spell_bytes(struct span bytes)
{
    struct buf text = {0};
    crypto_base64_encode(&text, bytes);
    json_t *value = jsonx_string(buf_span(&text));
    buf_release(&text);
    return value;
}

static json_t *spell_enum(const char *const *words, int32_t number)
{
    for (int32_t i = 0; words[i]; i++) {
        if (i == number)
            return json_string(words[i]);
    }
    return json_integer(number);
}

static json_t *spell_double(const struct reader *reader, const struct wire_place *place,
                            json_int_t bits)
{
    double number;
    memcpy(&number, &bits, sizeof number);
    if (!isfinite(number)) {
        wire_fail(reader->error, place, "JSON has no NaN and no infinity");
        return NULL;
    }
    bool is_whole = fabs(number) <= MAX_EXACT_DOUBLE && number == floor(number);
    return is_whole ? json_integer((json_int_t)number) : json_real(number);
}

static json_t *spell_one(const struct reader *reader, const struct wire_place *place,
                         const struct protobuf_field *field, const json_t *gathered)
{
    json_int_t bits = json_integer_value(gathered);
    switch (field->kind) {
    case PROTOBUF_STRING:
        return jsonx_string(jsonx_span(gathered));
    case PROTOBUF_BYTES:
        return spell_bytes(jsonx_span(gathered));
    case PROTOBUF_MESSAGE:
        return spell(reader, place, field->type, gathered);
    case PROTOBUF_BOOL:
        return json_boolean(bits);
    case PROTOBUF_INT32:
        return json_integer((int32_t)bits);
    case PROTOBUF_ENUM:
        return spell_enum(field->type->words, (int32_t)bits);
    case PROTOBUF_DOUBLE:
        return spell_double(reader, place, bits);
    case PROTOBUF_INT64:
        break;
    }
    return json_integer(bits);
}

/* An absent field gives its default. */
static json_t *spell_field(const struct reader *reader, const struct wire_place *outer,
                           const struct protobuf_field *field, const json_t *message)
{
    struct wire_place place = wire_enter(outer, field->name);
    json_t *gathered = json_object_get(message, field->name);
    if (field->label < PROTOBUF_REPEATED)
        return spell_one(reader, &place, field, gathered);
    json_t *all = field->label == PROTOBUF_MAP ? json_object() : json_array();
    int failed = 0;
    for (size_t i = 0; !failed && i < json_array_size(gathered); i++)
        failed = json_array_append_new(
            all, spell_one(reader, &place, field, json_array_get(gathered, i)));
    for (void *at = json_object_iter(gathered); !failed && at;
         at = json_object_iter_next(gathered, at))
        failed = json_object_setn_new(all, json_object_iter_key(at), json_object_iter_key_len(at),
                                      spell_one(reader, &place, field, json_object_iter_value(at)));
    if (!failed)
        return all;
    json_decref(all);
    return NULL;
}

static bool is_shown(const struct reader *reader, const struct protobuf_field *field,
                     const json_t *gathered)
{
    bool has_presence = field->label == PROTOBUF_PLAIN ? field->kind == PROTOBUF_MESSAGE
                                                       : field->label < PROTOBUF_REPEATED;
    json_int_t bits = json_integer_value(gathered);
    if (has_presence)
        return gathered != NULL;
    if (field->is_required && reader->reading->fills_required)
        return true;
    if (field->label != PROTOBUF_PLAIN)
        return gathered != NULL;
    return json_string_length(gathered) || (field->kind == PROTOBUF_BOOL ? bits : (int32_t)bits);
}

static json_t *spell_object(const struct reader *reader, const struct wire_place *place,
                            const struct protobuf_type *type, const json_t *gathered)
{
    json_t *object = json_object();
    for (const struct protobuf_field *field = type->fields; field->number; field++) {
        if (is_shown(reader, field, json_object_get(gathered, field->name)) &&
            json_object_set_new(object, field->name, spell_field(reader, place, field, gathered))) {
            json_decref(object);
            return NULL;
        }
    }
    return object;
}

static json_t *spell_value(const struct reader *reader, const struct wire_place *place,
                           const json_t *gathered)
{
    for (enum value_field i = VALUE_NUMBER; i <= VALUE_LIST; i++) {
        if (json_object_get(gathered, protobuf_value.fields[i].name))
            return spell_field(reader, place, &protobuf_value.fields[i], gathered);
    }
    return json_null();
}

static json_t *spell_timestamp(const struct reader *reader, const struct wire_place *place,
                               const json_t *gathered)
{
    json_t *text = wire_time_to_json(jsonx_integer(gathered, "seconds", 0),
                                     (int32_t)jsonx_integer(gathered, "nanos", 0));
    if (!text)
        wire_fail(reader->error, place, "the timestamp is out of range");
    return text;
}

static json_t *spell_any(const struct reader *reader, const struct wire_place *place,
                         const struct protobuf_type *any, const json_t *gathered)
{
    json_t *url = json_object_get(gathered, "@type");
    const struct protobuf_type *type = wire_type_at_url(jsonx_span(url));
    if (!type)
        return spell_object(reader, place, any, gathered);
    json_t *members =
        read_message(reader, place, type, jsonx_span(json_object_get(gathered, "value")));
    json_t *object = members ? json_pack("{sO}", "@type", url) : NULL;
    json_object_update_new(object, members);
    return object;
}

static json_t *spell(const struct reader *reader, const struct wire_place *place,
                     const struct protobuf_type *type, const json_t *gathered)
{
    switch (type->form) {
    case PROTOBUF_AS_ONLY_FIELD:
        return spell_field(reader, place, type->fields, gathered);
    case PROTOBUF_AS_VALUE:
        return spell_value(reader, place, gathered);
    case PROTOBUF_AS_TIMESTAMP:
        return spell_timestamp(reader, place, gathered);
    case PROTOBUF_AS_ANY:
        return spell_any(reader, place, type, gathered);
    case PROTOBUF_AS_OBJECT:
        break;
    }
    return spell_object(reader, place, type, gathered);
}

json_t *protobuf_read(const struct protobuf_type *type, struct span bytes,
                      struct protobuf_reading *reading, struct error *error)
{
    struct protobuf_reading unwanted = {0};
    const struct reader reader = {reading ? reading : &unwanted, error};
    return read_message(&reader, &(struct wire_place){.name = strrchr(type->name, '.') + 1}, type,
                        bytes);
}
