#include "src/gateway/env_file.h"

#include <ctype.h>
#include <string.h>

#include "src/base/file.h"
#include "src/base/text_file.h"
#include "src/gateway/config_file.h"

#define BLANKS " \t"
#define NAME_CHARACTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_.-"

struct reader {
    const char *path;
    const char *at; /* in text that ends with its only NUL */
    int line;
    int lines_used; /* of ENV_FILE_MAX_LINES */
    json_t *warnings;
};

static void warn(const struct reader *reader, const char *message)
{
    json_array_append_new(reader->warnings,
                          jsonx_format("%s:%d: %s", reader->path, reader->line, message));
}

static void skip_blanks(struct reader *reader)
{
    reader->at += strspn(reader->at, BLANKS);
}

static bool nothing_follows(struct reader *reader)
{
    skip_blanks(reader);
    return !*reader->at || *reader->at == '\n' || *reader->at == '#';
}

static void next_line(struct reader *reader)
{
    reader->at += strcspn(reader->at, "\n");
    reader->at += *reader->at == '\n';
    reader->line++;
}

/* Reads up to the value. The absent span if the line is no assignment. */
static struct span read_name(struct reader *reader)
{
    size_t keyword = strlen("export");
    if (!strncmp(reader->at, "export", keyword) && strspn(reader->at + keyword, BLANKS))
        reader->at += keyword;
    skip_blanks(reader);
    struct span name = {reader->at, strspn(reader->at, NAME_CHARACTERS)};
    reader->at += name.size;
    skip_blanks(reader);
    if (!name.size || *reader->at != '=')
        return (struct span){0};
    reader->at++;
    skip_blanks(reader);
    return name;
}

/* Any # ends a bare value, as it does for Node, though a shell would want a space before it. */
static void read_bare(struct reader *reader, struct buf *value)
{
    struct span text = {reader->at, strcspn(reader->at, "#\n")};
    reader->at += text.size;
    buf_add(value, span_trim(text));
    if (*reader->at == '#' && !isblank((unsigned char)reader->at[-1]))
        warn(reader, "the value ends at #; put it in quotes to keep the rest");
}

static bool read_quoted(struct reader *reader, struct buf *value, struct error *error)
{
    int first_line = reader->line;
    char quote = *reader->at++;
    for (; *reader->at != quote; reader->at++) {
        const char *at = reader->at;
        if (!*at)
            return error_set(error, "%s:%d: the quote is never closed", reader->path, first_line);
        reader->line += *at == '\n';
        if (quote == '"' && at[0] == '\\' && (at[1] == 'n' || at[1] == '"'))
            buf_add_text(value, *++reader->at == 'n' ? "\n" : "\"");
        else
            buf_add_char(value, *at);
    }
    reader->at++;
    return nothing_follows(reader) ||
           error_set(error, "%s:%d: text follows the closing quote", reader->path, first_line);
}

static bool read_line(struct reader *reader, json_t *variables, struct error *error)
{
    if (nothing_follows(reader))
        return true;
    if (++reader->lines_used > ENV_FILE_MAX_LINES)
        return error_set(error, "%s:%d: there may be at most %d lines that are not comments",
                         reader->path, reader->line, ENV_FILE_MAX_LINES);
    struct span name = read_name(reader);
    if (!name.data) {
        warn(reader, "the line is skipped, because it is not NAME=VALUE");
        return true;
    }
    struct buf value = {0};
    bool ok = true;
    if (*reader->at && strchr("\"'`", *reader->at))
        ok = read_quoted(reader, &value, error);
    else
        read_bare(reader, &value);
    /* Unchecked, because a variable is bytes: a path need not be UTF-8. */
    json_object_setn_new(variables, name.data, name.size, json_string_nocheck(buf_text(&value)));
    buf_release(&value);
    return ok;
}

bool env_file_read(const char *path, json_t *variables, json_t *warnings, struct error *error)
{
    /* A folder named .env is somebody's Python environment. */
    if (!file_exists(path) || file_is_folder(path))
        return true;
    struct buf text = {0};
    bool ok = text_file_read(path, SETTINGS_MAX_FILE_BYTES, &text, error);
    struct reader reader = {path, buf_text(&text), .line = 1, .warnings = warnings};
    for (; ok && *reader.at; next_line(&reader))
        ok = read_line(&reader, variables, error);
    buf_release(&text);
    return ok;
}

/* .env wins, as with Bindu's start command. Most tools let .env.local win, so this is said. */
static void warn_of_conflicts(json_t *local, const json_t *shared, json_t *warnings)
{
    for (void *at = json_object_iter(local); at; at = json_object_iter_next(local, at)) {
        const char *name = json_object_iter_key(at);
        const json_t *other = json_object_get(shared, name);
        if (other && !json_equal(other, json_object_iter_value(at)) && !getenv(name))
            json_array_append_new(
                warnings, jsonx_format("%s differs in .env.local and .env; .env is used", name));
    }
}

static void export_unset(json_t *variables)
{
    for (void *at = json_object_iter(variables); at; at = json_object_iter_next(variables, at))
        setenv(json_object_iter_key(at), json_string_value(json_object_iter_value(at)), 0);
}

bool env_file_load(json_t *warnings, struct error *error)
{
    json_t *local = json_object(), *shared = json_object();
    bool ok = env_file_read(".env.local", local, warnings, error) &&
              env_file_read(".env", shared, warnings, error);
    if (ok) {
        warn_of_conflicts(local, shared, warnings);
        export_unset(shared);
        export_unset(local);
    }
    json_decref(shared);
    json_decref(local);
    return ok;
}
