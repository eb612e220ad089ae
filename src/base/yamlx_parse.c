/*
 * Builds the tree from libyaml's events. Its document API is no use here: it loses the difference
 * between 1 and '1', has no depth limit, and turns aliases into cycles.
 */
#include "src/base/yamlx.h"

#include <string.h>
#include <yaml.h>

#include "src/base/utf8.h"

struct loader {
    yaml_parser_t parser;
    yaml_event_t event; /* the one being looked at */
    struct span text;
    struct error *error;
    size_t nodes, text_bytes; /* spent so far */
    json_t *anchor_index;     /* name -> position in `anchors` */
    struct yamlx anchors;     /* a list of copies of the anchored nodes */
};

static bool fail_at(struct loader *loader, yaml_mark_t mark, const char *message)
{
    return error_set_at(loader->error, (int)mark.line + 1, (int)mark.column + 1, "%s", message);
}

/* libyaml gives an encoding error only a byte offset. */
static yaml_mark_t mark_of_offset(struct span text, size_t offset)
{
    yaml_mark_t mark = {0};
    struct span before = span_slice(text, 0, offset);
    span_skip(&before, UTF8_BOM);
    while (before.size) {
        bool newline = utf8_next(&before) == '\n';
        mark.line += newline;
        mark.column = newline ? 0 : mark.column + 1;
    }
    return mark;
}

/* The usual cause behind libyaml's least helpful messages. */
static const char *hint_for(const char *problem)
{
    static const char *const hints[][2] = {
        {"mapping values are not allowed", "; quote text that holds \": \""},
        {"cannot start any token", "; indent with spaces, and quote text that starts with @ or `"},
        {"UTF-8", "; save the file as UTF-8"},
        {"expected ',' or", "; inside {...} or [...], quote text that holds ? , : or ${...}"},
    };
    for (size_t i = 0; i < COUNT_OF(hints); i++) {
        if (strstr(problem, hints[i][0]))
            return hints[i][1];
    }
    return "";
}

static bool advance(struct loader *loader)
{
    yaml_parser_t *parser = &loader->parser;
    yaml_event_delete(&loader->event);
    if (yaml_parser_parse(parser, &loader->event))
        return true;
    const char *problem = parser->problem ? parser->problem : "not valid YAML";
    yaml_mark_t mark = parser->problem_mark;
    if (parser->error == YAML_READER_ERROR) {
        mark = mark_of_offset(loader->text, parser->problem_offset);
    } else if (parser->context && strstr(parser->context, "quoted scalar") &&
               strstr(problem, "found unexpected")) {
        return fail_at(loader, parser->context_mark, "this quote is never closed");
    }
    return error_set_at(loader->error, (int)mark.line + 1, (int)mark.column + 1, "%s%s", problem,
                        hint_for(problem));
}

/* Charges a node and all below it to the limits, as if it stood at `depth`. */
static bool spend(struct loader *loader, const struct yamlx *node, int depth)
{
    loader->nodes++;
    loader->text_bytes += node->size + (node->key ? node->key->size : 0);
    yaml_mark_t mark = loader->event.start_mark;
    if (depth > YAMLX_MAX_DEPTH)
        return fail_at(loader, mark, "nested more than 64 levels deep");
    if (loader->nodes > YAMLX_MAX_NODES || loader->text_bytes > YAMLX_MAX_TEXT_BYTES)
        return fail_at(loader, mark, "more than a million values or 64 MiB, aliases expanded");
    for (size_t i = 0; i < node->count; i++) {
        if (!spend(loader, node->items[i], depth + 1))
            return false;
    }
    return true;
}

static struct yamlx *read_alias(struct loader *loader, int depth)
{
    const char *name = (const char *)loader->event.data.alias.anchor;
    json_t *position = json_object_get(loader->anchor_index, name);
    if (!position) {
        fail_at(loader, loader->event.start_mark, "this alias has no complete anchor before it");
        return NULL;
    }
    const struct yamlx *original = loader->anchors.items[json_integer_value(position)];
    return spend(loader, original, depth) ? yamlx_copy(original) : NULL;
}

static struct yamlx *read_node(struct loader *loader, int depth);

static bool read_list(struct loader *loader, struct yamlx *list, int depth)
{
    while (advance(loader)) {
        if (loader->event.type == YAML_SEQUENCE_END_EVENT)
            return true;
        struct yamlx *item = read_node(loader, depth + 1);
        if (!item)
            return false;
        yamlx_append(list, item);
    }
    return false;
}

/* Records a key in `seen`, and says whether it is new. */
static bool claim_key(json_t *seen, const struct yamlx *key)
{
    if (json_object_getn(seen, key->text, key->size))
        return false;
    json_object_setn_new(seen, key->text, key->size, json_true());
    return true;
}

/* Adds what `source`, a map or a list of maps, has and `map` lacks. */
static bool merge(struct loader *loader, struct yamlx *map, const struct yamlx *source,
                  json_t *seen)
{
    if (source->kind == YAMLX_SCALAR)
        return error_set_at(loader->error, source->line, source->column, "<< needs a map");
    for (size_t i = 0; i < source->count; i++) {
        const struct yamlx *item = source->items[i];
        if (source->kind == YAMLX_LIST && !merge(loader, map, item, seen))
            return false;
        if (source->kind == YAMLX_MAP && claim_key(seen, item->key))
            yamlx_append(map, yamlx_copy(item));
    }
    return true;
}

/* Reads a key and its value, and returns the value. */
static struct yamlx *read_entry(struct loader *loader, json_t *seen, int depth)
{
    struct yamlx *key = read_node(loader, depth);
    struct yamlx *value = NULL;
    if (!key)
        return NULL;
    if (key->kind != YAMLX_SCALAR)
        error_set_at(loader->error, key->line, key->column,
                     "a key must be text; quote a value that starts with {{");
    else if (!claim_key(seen, key))
        error_set_at(loader->error, key->line, key->column, "\"%s\" is given twice", key->text);
    else if (advance(loader))
        value = read_node(loader, depth);
    if (value)
        value->key = key;
    else
        yamlx_free(key);
    return value;
}

static bool read_map(struct loader *loader, struct yamlx *map, int depth)
{
    json_t *seen = json_object();
    struct yamlx *merged = NULL;
    bool complete = false;
    while (advance(loader)) {
        if (loader->event.type == YAML_MAPPING_END_EVENT) {
            complete = !merged || merge(loader, map, merged, seen);
            break;
        }
        struct yamlx *value = read_entry(loader, seen, depth + 1);
        if (!value)
            break;
        if (value->key->plain && !strcmp(value->key->text, "<<"))
            merged = value;
        else
            yamlx_append(map, value);
    }
    yamlx_free(merged);
    json_decref(seen);
    return complete;
}

/* Fills `node` from the event that starts it, and returns its anchor's name, if it has one. */
static char *begin_node(struct yamlx *node, const yaml_event_t *event)
{
    node->line = (int)event->start_mark.line + 1;
    node->column = (int)event->start_mark.column + 1;
    if (event->type == YAML_SEQUENCE_START_EVENT) {
        node->kind = YAMLX_LIST;
        return mem_strdup((const char *)event->data.sequence_start.anchor);
    }
    if (event->type == YAML_MAPPING_START_EVENT) {
        node->kind = YAMLX_MAP;
        return mem_strdup((const char *)event->data.mapping_start.anchor);
    }
    node->kind = YAMLX_SCALAR;
    node->size = event->data.scalar.length;
    node->text = mem_copy(event->data.scalar.value, node->size);
    node->plain = event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE && !event->data.scalar.tag;
    return mem_strdup((const char *)event->data.scalar.anchor);
}

/* Reads the node that starts at the current event, and stops on its last event. */
static struct yamlx *read_node(struct loader *loader, int depth)
{
    if (loader->event.type == YAML_ALIAS_EVENT)
        return read_alias(loader, depth);
    struct yamlx *node = mem_alloc(sizeof *node);
    char *anchor = begin_node(node, &loader->event);
    bool ok = spend(loader, node, depth);
    if (ok && node->kind == YAMLX_LIST)
        ok = read_list(loader, node, depth);
    else if (ok && node->kind == YAMLX_MAP)
        ok = read_map(loader, node, depth);
    node->end_line = (int)loader->event.end_mark.line + 1;
    node->end_column = (int)loader->event.end_mark.column + 1;
    ok = ok && (!anchor || spend(loader, node, depth));
    if (ok && anchor) {
        json_t *position = json_integer((json_int_t)loader->anchors.count);
        json_object_set_new(loader->anchor_index, anchor, position);
        yamlx_append(&loader->anchors, yamlx_copy(node));
    }
    free(anchor);
    if (ok)
        return node;
    yamlx_free(node);
    return NULL;
}

/* Moves past the next event, which only frames a stream or document, to the one after it. */
static bool advance_past_frame(struct loader *loader)
{
    if (!advance(loader))
        return false;
    return advance(loader);
}

static struct yamlx *read_document(struct loader *loader)
{
    if (!advance_past_frame(loader))
        return NULL;
    if (loader->event.type == YAML_STREAM_END_EVENT)
        return yamlx_copy(&(struct yamlx){.line = 1, .column = 1, .text = "", .plain = true});
    struct yamlx *root = advance(loader) ? read_node(loader, 0) : NULL;
    if (root && advance_past_frame(loader)) {
        if (loader->event.type == YAML_STREAM_END_EVENT)
            return root;
        fail_at(loader, loader->event.start_mark, "a second document starts here; one is allowed");
    }
    yamlx_free(root);
    return NULL;
}

struct yamlx *yamlx_parse(struct span text, struct error *error)
{
    struct loader loader = {.text = text, .error = error, .anchor_index = json_object()};
    if (!yaml_parser_initialize(&loader.parser))
        mem_check(NULL);
    yaml_parser_set_input_string(&loader.parser,
                                 (const unsigned char *)(text.data ? text.data : ""), text.size);
    struct yamlx *root = read_document(&loader);
    for (size_t i = 0; i < loader.anchors.count; i++)
        yamlx_free(loader.anchors.items[i]);
    free(loader.anchors.items);
    json_decref(loader.anchor_index);
    yaml_event_delete(&loader.event);
    yaml_parser_delete(&loader.parser);
    return root;
}
