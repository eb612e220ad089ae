#include "src/net/headers.h"

#include <ctype.h>
#include <string.h>

void headers_release(struct headers *headers)
{
    for (size_t i = 0; i < headers->count; i++) {
        free(headers->fields[i].name);
        free(headers->fields[i].value);
    }
    free(headers->fields);
    *headers = (struct headers){0};
}

static bool is_token(const char *name)
{
    for (const char *at = name; *at; at++) {
        if (!isalnum((unsigned char)*at) && !strchr("!#$%&'*+-.^_`|~", *at))
            return false;
    }
    return *name;
}

static bool is_field_value(const char *value)
{
    for (; *value; value++) {
        if (iscntrl((unsigned char)*value) && *value != '\t')
            return false;
    }
    return true;
}

bool headers_add(struct headers *headers, const char *name, const char *value)
{
    if (!is_token(name) || !is_field_value(value))
        return false;
    headers->fields = mem_grow(headers->fields, headers->count, sizeof *headers->fields);
    headers->fields[headers->count++] = (struct header){mem_strdup(name), mem_strdup(value)};
    return true;
}

void headers_add_all(struct headers *headers, const struct headers *more)
{
    for (size_t i = 0; more && i < more->count; i++)
        headers_add(headers, more->fields[i].name, more->fields[i].value);
}

const char *headers_get(const struct headers *headers, const char *name)
{
    for (size_t i = 0; headers && i < headers->count; i++) {
        if (span_is_ignoring_case(span_of(headers->fields[i].name), name))
            return headers->fields[i].value;
    }
    return NULL;
}

bool headers_have_media_type(const struct headers *headers, const char *media_type)
{
    struct span rest = span_of(headers_get(headers, "Content-Type"));
    struct span type;
    return span_split(&rest, ';', &type) && span_is_ignoring_case(span_trim(type), media_type);
}

json_t *headers_to_json(const struct headers *headers)
{
    json_t *object = json_object();
    for (size_t i = 0; headers && i < headers->count; i++) {
        const char *value = headers->fields[i].value;
        char *name = mem_strdup(headers->fields[i].name);
        for (char *at = name; *at; at++)
            *at = (char)tolower((unsigned char)*at);
        const char *earlier = json_string_value(json_object_get(object, name));
        json_object_set_new(object, name,
                            earlier ? jsonx_format("%s, %s", earlier, value)
                                    : jsonx_string(span_of(value)));
        free(name);
    }
    return object;
}
