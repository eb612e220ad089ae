#include "src/plan/request/field.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

struct field field_optional(const struct field *object, const char *key)
{
    return (struct field){json_object_get(object->value, key), object, key, 0, object->issues};
}

struct field field_required(const struct field *object, const char *key)
{
    struct field field = field_optional(object, key);
    if (!field.value)
        field_flaw(&field, "is required");
    return field;
}

struct field field_item(const struct field *list, size_t index)
{
    return (struct field){json_array_get(list->value, index), list, NULL, index, list->issues};
}

static void add_path(struct buf *path, const struct field *field)
{
    if (field->parent->parent) {
        add_path(path, field->parent);
        buf_add_char(path, '.');
    }
    if (field->key)
        buf_add_text(path, field->key);
    else
        buf_printf(path, "%zu", field->index);
}

void field_flaw(const struct field *field, const char *format, ...)
{
    if (json_array_size(field->issues) >= PLAN_MAX_ISSUES)
        return;
    struct buf path = {0}, message = {0};
    if (field->parent)
        add_path(&path, field);
    else
        buf_add_text(&path, "(root)");
    va_list args;
    va_start(args, format);
    buf_vprintf(&message, format, args);
    va_end(args);
    json_array_append_new(field->issues, json_pack("{so so}", "path", jsonx_string(buf_span(&path)),
                                                   "message", jsonx_string(buf_span(&message))));
    buf_release(&path);
    buf_release(&message);
}

static const char *type_name(json_type type)
{
    static const char *const names[] = {
        [JSON_OBJECT] = "an object", [JSON_ARRAY] = "an array", [JSON_STRING] = "a string",
        [JSON_INTEGER] = "a number", [JSON_REAL] = "a number",  [JSON_TRUE] = "a boolean",
        [JSON_FALSE] = "a boolean",  [JSON_NULL] = "null",
    };
    return names[type];
}

bool field_is(const struct field *field, json_type type)
{
    if (!field->value)
        return false;
    json_type found = json_is_false(field->value) ? JSON_TRUE : json_typeof(field->value);
    if (found != type)
        field_flaw(field, "expected %s, not %s", type_name(type), type_name(found));
    return found == type;
}

struct span field_span(struct field field)
{
    return jsonx_span(field_is(&field, JSON_STRING) ? field.value : NULL);
}

const char *field_text(struct field field)
{
    struct span text = field_span(field);
    if (!text.data || strlen(text.data) == text.size)
        return text.data;
    field_flaw(&field, "must not hold U+0000");
    return NULL;
}

const json_t *field_texts(struct field field)
{
    if (!field_is(&field, JSON_ARRAY))
        return NULL;
    for (size_t i = 0; i < json_array_size(field.value); i++)
        field_span(field_item(&field, i));
    return field.value;
}

int64_t field_integer(struct field field, int64_t min, int64_t max)
{
    double number = json_number_value(field.value);
    if (json_is_number(field.value) && number == floor(number) && number >= (double)min &&
        number <= (double)max)
        return (int64_t)number;
    if (field.value)
        field_flaw(&field, "expected a whole number from %" PRId64 " to %" PRId64, min, max);
    return 0;
}
