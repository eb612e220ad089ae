#include "harness/scenario/expand.h"

#include <ctype.h>
#include <string.h>

/* What a node is part of, which decides whether a `matches` in it is a regular expression. */
enum role {
    ROLE_SCRIPT, /* a step or a turn, where some keys lead to matchers */
    ROLE_DATA,
    ROLE_MATCHER,
    ROLE_REGEX,
};

struct expansion {
    const json_t *captures;
    size_t inserted_bytes;
    struct error *error;
};

enum expand_piece expand_next(struct span *rest, struct span *piece)
{
    if (!rest->size)
        return EXPAND_END;
    if (span_skip(rest, "$${")) {
        *piece = span_of("${");
        return EXPAND_TEXT;
    }
    if (span_skip(rest, "${")) {
        if (!span_contains(*rest, "}"))
            return EXPAND_UNCLOSED;
        span_split(rest, '}', piece);
        return EXPAND_REFERENCE;
    }
    size_t next = span_find(span_from(*rest, 1), span_of("$"));
    *piece = next == SPAN_NOT_FOUND ? *rest : span_slice(*rest, 0, next + 1);
    *rest = span_from(*rest, piece->size);
    return EXPAND_TEXT;
}

/* Finds a capture, appends it to *text, and counts it against the limit. */
static const json_t *look_up(struct expansion *expansion, const struct yamlx *node,
                             struct span reference, struct buf *text)
{
    char *path = span_copy(reference);
    const json_t *value = reference.size ? jsonx_get(expansion->captures, path) : NULL;
    free(path);
    if (!value) {
        error_set_at(expansion->error, node->line, node->column, "${%.*s} has no value",
                     SPAN_ARGS(reference));
        return NULL;
    }
    size_t before = text->size;
    jsonx_add_as_text(text, value);
    expansion->inserted_bytes += text->size - before;
    if (expansion->inserted_bytes <= EXPAND_MAX_BYTES)
        return value;
    error_set_at(expansion->error, node->line, node->column,
                 "captures would insert more than the limit of %d bytes", EXPAND_MAX_BYTES);
    return NULL;
}

static void set_text(struct yamlx *node, struct span text, bool plain)
{
    free(node->text);
    node->text = span_copy(text);
    node->size = text.size;
    node->plain = plain;
}

static void insert_at(struct yamlx *node, const struct yamlx *place)
{
    node->line = place->line;
    node->column = place->column;
    node->end_line = place->end_line;
    node->end_column = place->end_column;
    node->inserted = true;
    if (node->key)
        insert_at(node->key, place);
    for (size_t i = 0; i < node->count; i++)
        insert_at(node->items[i], place);
}

/* Turns a scalar into `value`. Everything inside it stands where the scalar stood. */
static void become(struct yamlx *node, const json_t *value)
{
    struct yamlx *tree = yamlx_from_json(value);
    insert_at(tree, node);
    tree->key = node->key;
    free(node->text);
    *node = *tree;
    free(tree);
}

static void quote_for_regex(struct buf *text, size_t start)
{
    struct buf quoted = {0};
    for (size_t i = start; i < text->size; i++) {
        if (ispunct((unsigned char)text->data[i]) || isspace((unsigned char)text->data[i]))
            buf_add_char(&quoted, '\\');
        buf_add_char(&quoted, text->data[i]);
    }
    buf_truncate(text, start);
    buf_add(text, buf_span(&quoted));
    buf_release(&quoted);
}

static bool expand_scalar(struct expansion *expansion, struct yamlx *node, enum role role)
{
    struct span rest = yamlx_span(node);
    if (!span_contains(rest, "${"))
        return true;
    struct buf text = {0};
    struct span piece;
    const json_t *value = NULL;
    size_t pieces = 0;
    bool ok = true;
    for (enum expand_piece kind; ok && (kind = expand_next(&rest, &piece)); pieces++) {
        size_t start = text.size;
        if (kind == EXPAND_TEXT) {
            buf_add(&text, piece);
        } else if (kind == EXPAND_UNCLOSED) {
            ok = error_set_at(expansion->error, node->line, node->column, "${ is not closed");
        } else {
            value = look_up(expansion, node, piece, &text);
            ok = value != NULL;
            if (role == ROLE_REGEX)
                quote_for_regex(&text, start);
        }
    }
    if (ok && value && pieces == 1 && role != ROLE_REGEX)
        become(node, value);
    else if (ok)
        set_text(node, buf_span(&text), false);
    buf_release(&text);
    return ok;
}

static enum role role_under(enum role role, const struct yamlx *key)
{
    struct span name = yamlx_span(key);
    if (!key || role == ROLE_DATA)
        return role;
    if (role == ROLE_MATCHER && span_is(name, "matches"))
        return ROLE_REGEX;
    if (role == ROLE_MATCHER)
        return span_is(name, "equals") ? ROLE_DATA : ROLE_MATCHER;
    if (grammar_holds_matchers(name))
        return ROLE_MATCHER;
    bool data = span_is(name, "plan") || span_is(name, "request") || span_is(name, "with") ||
                span_is(name, "send");
    return data ? ROLE_DATA : ROLE_SCRIPT;
}

static bool expand_node(struct expansion *expansion, struct yamlx *node, enum role role)
{
    if (node->kind == YAMLX_SCALAR)
        return expand_scalar(expansion, node, role);
    for (size_t i = 0; i < node->count; i++) {
        struct yamlx *item = node->items[i];
        if (role == ROLE_SCRIPT && span_is(yamlx_span(item->key), "meanwhile"))
            continue;
        if (!expand_node(expansion, item, role_under(role, item->key)))
            return false;
    }
    return true;
}

struct yamlx *expand_captures(const struct yamlx *node, const json_t *captures, struct error *error)
{
    struct expansion expansion = {.captures = captures, .error = error};
    struct yamlx *copy = yamlx_copy(node);
    if (expand_node(&expansion, copy, ROLE_SCRIPT))
        return copy;
    yamlx_free(copy);
    return NULL;
}

struct yamlx *expand_step(const struct grammar *grammar, const struct yamlx *step,
                          const json_t *captures, struct error *error)
{
    struct yamlx *copy = expand_captures(step, captures, error);
    if (!copy || shape_check(grammar->step, copy, error))
        return copy;
    error_prefix(error, "once captures are inserted");
    yamlx_free(copy);
    return NULL;
}
