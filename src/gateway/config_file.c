#include "src/gateway/config_file.h"

#include <ctype.h>
#include <string.h>

#include "src/base/file.h"
#include "src/base/jsonc.h"
#include "src/base/text_file.h"

const char *config_variable(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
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

bool config_file_is_reference(const char *text)
{
    return text[0] == '$' && text[1] && !isdigit((unsigned char)text[1]) &&
           !text[1 + strspn(text + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")];
}

static void resolve_references(json_t *value)
{
    const char *text = json_string_value(value);
    const char *found = text && config_file_is_reference(text) ? getenv(text + 1) : NULL;
    if (found)
        json_string_set(value, found);
    for (size_t i = 0; i < json_array_size(value); i++)
        resolve_references(json_array_get(value, i));
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
        resolve_references(json_object_iter_value(at));
}

static json_t *parse(struct buf *text, struct error *error)
{
    jsonc_blank_extras(text);
    json_t *root = jsonx_parse(buf_span(text), error);
    if (root && !json_is_object(root)) {
        json_decref(root);
        error_set(error, "expected a JSON object");
        return NULL;
    }
    resolve_references(root);
    return root;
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
