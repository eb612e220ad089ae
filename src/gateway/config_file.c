#include "src/gateway/config_file.h"

#include <ctype.h>
#include <string.h>

#include "src/base/file.h"
#include "src/base/jsonc.h"
#include "src/base/text_file.h"
#include "src/base/utf8.h"

const char *config_variable(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

bool config_variable_check(const char *name, struct error *error)
{
    return utf8_is_valid(span_of(getenv(name))) ||
           error_set(error, "the value of %s is not UTF-8", name);
}

static char *users_file(void)
{
    const char *xdg = config_variable("XDG_CONFIG_HOME");
    const char *home = config_variable("HOME");
    if (xdg)
        return file_join(xdg, "bindu-gateway/config.json");
    return home ? file_join(home, ".config/bindu-gateway/config.json") : NULL;
}

char *config_file_find(void)
{
    if (config_variable("GATEWAY_CONFIG"))
        return mem_strdup(config_variable("GATEWAY_CONFIG"));
    char *users = users_file();
    /* The TOML file is found only to be refused: passing over it would hide its settings. */
    const char *paths[] = {"gateway.config.json", "gateway.config.jsonc", users,
                           "gateway.config.toml"};
    char *found = NULL;
    for (size_t i = 0; !found && i < COUNT_OF(paths); i++) {
        if (paths[i] && file_exists(paths[i]))
            found = mem_strdup(paths[i]);
    }
    free(users);
    return found;
}

bool config_file_is_reference(struct span text)
{
    return span_skip(&text, "$") && text.size && !isdigit((unsigned char)text.data[0]) &&
           strspn(text.data, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") == text.size;
}

static bool resolve_references(json_t *value, struct error *error)
{
    if (config_file_is_reference(jsonx_span(value))) {
        const char *name = json_string_value(value) + 1, *found = getenv(name);
        if (!config_variable_check(name, error))
            return false;
        if (found)
            json_string_set(value, found);
    }
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(value); i++)
        ok = resolve_references(json_array_get(value, i), error);
    for (void *at = json_object_iter(value); ok && at; at = json_object_iter_next(value, at))
        ok = resolve_references(json_object_iter_value(at), error);
    return ok;
}

/* jansson ends its message with the text at fault, which may be a token. */
static void drop_quotation(struct error *error)
{
    char *quotation = strstr(error->message, " near '");
    if (quotation)
        *quotation = '\0';
}

static json_t *parse(struct buf *text, struct error *error)
{
    jsonc_blank_extras(text);
    json_t *root = jsonx_parse(buf_span(text), error);
    if (!root)
        drop_quotation(error);
    else if (!json_is_object(root))
        error_set(error, "expected a JSON object");
    else if (resolve_references(root, error))
        return root;
    json_decref(root);
    return NULL;
}

json_t *config_file_read(const char *path, struct error *error)
{
    if (span_ends_with(span_of(path), ".toml")) {
        error_set(error, "%s: TOML is not read; write these settings in gateway.config.json", path);
        return NULL;
    }
    struct buf text = {0};
    json_t *root = NULL;
    if (text_file_read(path, SETTINGS_MAX_FILE_BYTES, &text, error)) {
        root = parse(&text, error);
        if (!root)
            error_in_file(error, path);
    }
    buf_release(&text);
    return root;
}
