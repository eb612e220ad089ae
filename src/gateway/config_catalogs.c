#include "src/gateway/config_catalogs.h"

#include <string.h>

#include "src/gateway/config_file.h"
#include "src/gateway/config_keys.h"
#include "src/net/headers.h"

static bool can_be_sent(const char *name, const char *value)
{
    struct headers headers = {0};
    bool added = headers_add(&headers, name, value);
    headers_release(&headers);
    return added;
}

/* Whether `value` ends in a reference, as "Bearer $TOKEN" does. Only a whole one is replaced. */
static bool ends_in_reference(const char *value)
{
    const char *space = strrchr(value, ' ');
    return space && config_file_is_reference(span_of(space + 1));
}

static bool check_headers(const char *place, json_t *headers, json_t *warnings, struct error *error)
{
    for (void *at = json_object_iter(headers); at; at = json_object_iter_next(headers, at)) {
        const char *name = json_object_iter_key(at);
        const char *value = json_string_value(json_object_iter_value(at));
        if (!can_be_sent(name, ""))
            return error_set(error, "%s.headers: \"%s\" is not a header's name", place, name);
        if (!can_be_sent(name, value))
            return error_set(error, "%s.headers.%s holds a control character, such as a line break",
                             place, name);
        if (config_file_is_reference(span_of(value)))
            return error_set(error, "%s.headers.%s names a variable that is not set", place, name);
        if (ends_in_reference(value))
            json_array_append_new(warnings,
                                  jsonx_format("%s.headers.%s is sent as written; to use a "
                                               "variable, make $NAME the whole value",
                                               place, name));
    }
    return true;
}

static bool read_entry(const char *place, const json_t *entry, json_t *enabled, json_t *warnings,
                       struct error *error)
{
    /* Its variables need not be set while it is off. */
    if (json_is_false(json_object_get(entry, "enabled")))
        return true;
    if (!config_keys_check_catalog(place, entry, warnings, error))
        return false;
    json_t *url = json_object_get(entry, "url"), *headers = json_object_get(entry, "headers");
    if (!url)
        return error_set(error, "%s.url is missing", place);
    if (!check_headers(place, headers, warnings, error))
        return false;
    json_array_append_new(enabled, json_pack("{sO so}", "url", url, "headers",
                                             headers ? json_incref(headers) : json_object()));
    return true;
}

json_t *config_catalogs_read(const json_t *entries, json_t *warnings, struct error *error)
{
    json_t *enabled = json_array();
    bool ok = json_array_size(entries) <= CONFIG_MAX_CATALOGS ||
              error_set(error, "catalogs: there may be at most %d", CONFIG_MAX_CATALOGS);
    for (size_t i = 0; ok && i < json_array_size(entries); i++) {
        char *place = buf_format("catalogs.%zu", i);
        ok = read_entry(place, json_array_get(entries, i), enabled, warnings, error);
        free(place);
    }
    if (ok)
        return enabled;
    json_decref(enabled);
    return NULL;
}
