#include "src/sources/frontmatter.h"

#include <ctype.h>
#include <string.h>

static bool is_fence(struct span line)
{
    size_t dashes = 0;
    while (dashes < line.size && line.data[dashes] == '-')
        dashes++;
    return dashes >= 3 && !span_trim(span_from(line, dashes)).size;
}

static struct span between(const char *start, const char *end)
{
    return (struct span){start, (size_t)(end - start)};
}

static void move_down(struct yamlx *node, int lines)
{
    node->line += lines;
    node->end_line += lines;
    if (node->key)
        move_down(node->key, lines);
    for (size_t i = 0; i < node->count; i++)
        move_down(node->items[i], lines);
}

/* Parses a map that starts on `line` of its file. */
static struct yamlx *parse_map(struct span text, int line, struct error *error)
{
    struct yamlx *map = yamlx_parse(text, error);
    if (!map) {
        error->line += line - 1;
        return NULL;
    }
    move_down(map, line - 1);
    if (map->kind == YAMLX_MAP)
        return map;
    yamlx_free(map);
    error_set_at(error, line, 1, "expected lines of key: value");
    return NULL;
}

/* The key, if `line` starts a field; else an empty span. */
static struct span key_of(struct span line)
{
    size_t size = 0;
    while (size < line.size && (isalnum((unsigned char)line.data[size]) || line.data[size] == '_' ||
                                line.data[size] == '-'))
        size++;
    struct span rest = span_from(line, size);
    bool starts = span_skip(&rest, ":") && (!rest.size || isspace((unsigned char)rest.data[0]));
    return span_slice(line, 0, starts ? size : 0);
}

bool frontmatter_holds_permission(struct span text)
{
    for (struct span line; span_split(&text, '\n', &line);) {
        line = span_trim(line);
        if (span_starts_with(line, "permission:") || span_starts_with(line, "\"permission\"") ||
            span_starts_with(line, "'permission'"))
            return true;
    }
    return false;
}

static struct yamlx *new_scalar(struct span text, int line)
{
    struct yamlx *node = mem_alloc(sizeof *node);
    *node = (struct yamlx){.line = line, .column = 1, .text = span_copy(text), .size = text.size};
    return node;
}

struct recovery {
    struct yamlx *fields;
    json_t *seen; /* the set of their keys */
};

/* Takes a value with its key set. Of two equal keys the first wins. */
static bool keep_field(struct recovery *recovery, struct yamlx *value, struct error *error)
{
    const struct yamlx *key = value->key;
    if (!json_object_get(recovery->seen, key->text)) {
        json_object_set_new(recovery->seen, key->text, json_true());
        yamlx_append(recovery->fields, value);
        return true;
    }
    bool ok = strcmp(key->text, "permission") != 0 ||
              error_set_at(error, key->line, key->column, "\"permission\" is given twice");
    yamlx_free(value);
    return ok;
}

/* Reads one field alone: as YAML if it can, and else as its raw text. */
static bool recover_field(struct recovery *recovery, struct span text, int line,
                          struct error *error)
{
    struct yamlx *map = parse_map(text, line, error);
    if (map) {
        bool ok = true;
        for (size_t i = 0; ok && i < map->count; i++) {
            ok = keep_field(recovery, map->items[i], error);
            map->items[i] = NULL;
        }
        yamlx_free(map);
        return ok;
    }
    if (frontmatter_holds_permission(text))
        return error_prefix(error, "permission must be valid YAML, with its patterns in quotes");
    struct span key = key_of(text);
    if (!key.size)
        return true;
    struct yamlx *value = new_scalar(span_trim(span_from(text, key.size + 1)), line);
    value->key = new_scalar(key, line);
    return keep_field(recovery, value, error);
}

static bool recover(struct frontmatter *out, struct span yaml, int line, struct error *error)
{
    out->fields = mem_alloc(sizeof *out->fields);
    *out->fields = (struct yamlx){.kind = YAMLX_MAP, .line = line, .column = 1};
    out->recovered = span_trim(yaml).size > 0;

    struct recovery recovery = {out->fields, json_object()};
    const char *start = yaml.data, *end = yaml.data + yaml.size;
    int start_line = line;
    bool ok = true;
    for (struct span text; ok && span_split(&yaml, '\n', &text); line++) {
        if (!key_of(text).size)
            continue;
        ok = recover_field(&recovery, between(start, text.data), start_line, error);
        start = text.data;
        start_line = line;
    }
    ok = ok && recover_field(&recovery, between(start, end), start_line, error);
    json_decref(recovery.seen);
    return ok;
}

/* `text` up to the first # that has white space on both sides. */
static struct span before_comment(struct span text)
{
    for (size_t i = 0; i < text.size; i++) {
        if (text.data[i] == '#' && (!i || isblank((unsigned char)text.data[i - 1])) &&
            (i + 1 == text.size || isblank((unsigned char)text.data[i + 1])))
            return span_trim(span_slice(text, 0, i));
    }
    return text;
}

/* In "description: Books court #3", YAML sees a comment where the author wrote a number. */
static bool keep_hash(struct yamlx *description, struct span yaml)
{
    if (!description->plain || description->key->line != description->end_line)
        return false;
    for (struct span line; span_split(&yaml, '\n', &line);) {
        if (!span_skip(&line, "description:"))
            continue;
        struct span meant = before_comment(span_trim(line));
        if (meant.size <= description->size || !span_starts_with(meant, description->text))
            return false;
        free(description->text);
        description->text = span_copy(meant);
        description->size = meant.size;
        return true;
    }
    return false;
}

static bool read_fields(struct frontmatter *out, struct span yaml, int line, struct error *error)
{
    out->fields = parse_map(yaml, line, error);
    if (!out->fields && !recover(out, yaml, line, error)) {
        out->flaw = "bad_yaml";
        return false;
    }
    for (size_t i = 0; i < out->fields->count; i++) {
        if (span_is(yamlx_span(out->fields->items[i]->key), "description"))
            out->hash_kept = keep_hash(out->fields->items[i], yaml);
    }
    return true;
}

static bool split(struct frontmatter *out, struct span text, struct error *error)
{
    struct span rest = text, line = {0};
    int opening_line = 0;
    while (!span_trim(line).size && span_split(&rest, '\n', &line))
        opening_line++;
    if (!is_fence(line)) {
        out->body = span_copy(span_trim(text));
        return true;
    }
    for (const char *start = rest.data; span_split(&rest, '\n', &line);) {
        if (is_fence(line)) {
            out->body = span_copy(span_trim(rest));
            return read_fields(out, between(start, line.data), opening_line + 1, error);
        }
    }
    out->flaw = "no_frontmatter";
    return error_set_at(error, opening_line, 1, "this frontmatter is never closed by a --- line");
}

bool frontmatter_parse(struct frontmatter *out, struct span bytes, struct error *error)
{
    *out = (struct frontmatter){.flaw = "bad_encoding"};
    struct buf text = {0};
    bool ok = source_text_add(&text, bytes, error) && split(out, buf_span(&text), error);
    buf_release(&text);
    return ok;
}

bool frontmatter_read(struct frontmatter *out, const char *path, struct error *error)
{
    *out = (struct frontmatter){0};
    struct buf text = {0};
    bool ok =
        source_text_read(&text, path, &out->flaw, error) && split(out, buf_span(&text), error);
    buf_release(&text);
    return ok;
}

void frontmatter_release(struct frontmatter *frontmatter)
{
    yamlx_free(frontmatter->fields);
    free(frontmatter->body);
    *frontmatter = (struct frontmatter){0};
}

char *frontmatter_line(const struct yamlx *node)
{
    if (!node || yamlx_type(node) == JSON_NULL)
        return NULL;
    struct span text = yamlx_span(node);
    struct buf line = {0};
    bool gap = false;
    for (size_t i = 0; i < text.size; i++) {
        /* A quoted "\0" counts as white space, so that the C string holds all the text. */
        bool blank = !text.data[i] || isspace((unsigned char)text.data[i]);
        if (!blank && gap && line.size)
            buf_add_char(&line, ' ');
        if (!blank)
            buf_add_char(&line, text.data[i]);
        gap = blank;
    }
    return line.size ? buf_take(&line) : NULL;
}
