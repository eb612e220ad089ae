#include "src/gateway/config_file.h"

#include <ctype.h>
#include <string.h>

#include "src/base/file.h"
#include "src/gateway/settings_text.h"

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

/* The size of the comment that `text` starts with, or 0. An unclosed one takes all the rest. */
static size_t comment_size(struct span text)
{
    bool block = span_starts_with(text, "/*");
    if (!block && !span_starts_with(text, "//"))
        return 0;
    struct span closer = span_of(block ? "*/" : "\n");
    size_t at = span_find(span_from(text, 2), closer);
    return at == SPAN_NOT_FOUND ? text.size : 2 + at + closer.size;
}

/* Overwrites comments with spaces, so that the parser's line numbers stay true. */
static void blank_comments(struct buf *text)
{
    bool in_string = false;
    for (size_t i = 0; i < text->size; i++) {
        size_t end = i + (in_string ? 0 : comment_size(span_from(buf_span(text), i)));
        for (size_t j = i; j < end; j++) {
            if (text->data[j] != '\n')
                text->data[j] = ' ';
        }
        if (text->data[i] == '"')
            in_string = !in_string;
        else if (in_string && text->data[i] == '\\')
            i++;
    }
}

/* Likewise for a comma after the last member or item, which editors allow beside comments. */
static void blank_trailing_commas(struct buf *text)
{
    bool in_string = false;
    char previous = ',';
    for (char *at = text->data; at && *at; at++) {
        if (in_string && *at == '\\' && at[1]) {
            at++;
        } else if (*at == '"') {
            in_string = !in_string;
        } else if (!in_string && *at == ',' && !strchr("[{,", previous)) {
            char next = at[1 + strspn(at + 1, " \t\n")];
            if (next == ']' || next == '}')
                *at = ' ';
        }
        if (!isspace((unsigned char)*at))
            previous = *at;
    }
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
    blank_comments(text);
    blank_trailing_commas(text);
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
    if (settings_text_read(path, &text, error)) {
        root = parse(&text, error);
        if (!root)
            error_in_file(error, path);
    }
    buf_release(&text);
    return root;
}
