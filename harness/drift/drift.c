#include "harness/drift/drift.h"

#include <ctype.h>
#include <string.h>

#include "harness/drift/ids.h"
#include "harness/traffic/generated.h"
#include "harness/traffic/marks.h"
#include "src/base/utf8.h"

void drift_release(struct drift *drift)
{
    for (size_t i = 0; i < drift->count && i < DRIFT_MAX_LINES; i++)
        free(drift->lines[i]);
    drift->count = 0;
}

static bool skip_origin(struct span *text, struct span origin)
{
    struct span rest = span_from(*text, origin.size);
    if (!origin.size || !span_equal(span_slice(*text, 0, origin.size), origin) ||
        (rest.size > 0 && isdigit((unsigned char)rest.data[0])))
        return false;
    *text = rest;
    return true;
}

static void add_masked(struct buf *out, const struct drift_rules *rules, struct span text)
{
    bool is_identity = span_starts_with(text, "did:");
    while (text.size) {
        if (!is_identity && generated_skip_uuid(&text)) {
            buf_add_text(out, "\xFFid");
        } else if (generated_skip_time(&text)) {
            buf_add_text(out, "\xFFtime");
        } else if (skip_origin(&text, rules->origins[0]) || skip_origin(&text, rules->origins[1])) {
            buf_add_text(out, "\xFForigin");
        } else {
            buf_add_char(out, text.data[0]);
            text = span_from(text, 1);
        }
    }
}

static bool same_text(const struct drift_rules *rules, struct span recorded, struct span live)
{
    struct buf was = {0};
    struct buf is = {0};
    add_masked(&was, rules, recorded);
    add_masked(&is, rules, live);
    bool same = marks_fit(buf_span(&was), buf_span(&is));
    buf_release(&was);
    buf_release(&is);
    return same;
}

/* Whether the member's value is a time, a signature or the key that made one. */
static bool is_volatile(const char *key)
{
    static const char *const names[] = {"created",         "createdAt",         "created_at",
                                        "updatedAt",       "updated_at",        "signatures",
                                        "publicKeyBase58", "publicKeyMultibase"};
    static const char *const endings[] = {"timestamp", "Timestamp", "signature", "Signature"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (!strcmp(key, names[i]))
            return true;
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (span_ends_with(span_of(key), endings[i]))
            return true;
    return false;
}

static bool path_fits(struct span path, struct span pattern)
{
    while (path.size && pattern.size) {
        bool any_element = path.data[0] == '[' && span_skip(&pattern, "[*");
        if (!any_element && path.data[0] != pattern.data[0])
            return false;
        path = span_from(path, any_element ? span_find(path, span_of("]")) : 1);
        pattern = span_from(pattern, any_element ? 0 : 1);
    }
    return !path.size && !pattern.size;
}

static bool is_ignored(const struct drift_rules *rules, const struct buf *path)
{
    for (size_t i = 0; i < rules->ignored_count; i++)
        if (path_fits(buf_span(path), span_of(rules->ignored[i])))
            return true;
    return false;
}

static void hide_secrets(const struct drift_rules *rules, struct buf *text)
{
    if (!rules->redactor)
        return;
    struct buf hidden = {0};
    redactor_add_clean(rules->redactor, buf_span(text), &hidden);
    buf_release(text);
    *text = hidden;
}

/* Shows a long text from just before `differs_at`. */
static void add_clipped(struct buf *out, struct span text, size_t differs_at)
{
    if (text.size > DRIFT_MAX_SHOWN_BYTES && differs_at > DRIFT_MAX_SHOWN_BYTES / 2) {
        text = span_from(text, utf8_clip(text, differs_at - DRIFT_MAX_SHOWN_BYTES / 4).size);
        buf_add_text(out, "...");
    }
    buf_add(out, utf8_clip(text, DRIFT_MAX_SHOWN_BYTES));
    buf_add_text(out, text.size > DRIFT_MAX_SHOWN_BYTES ? "..." : "");
}

static void note(struct drift *drift, const struct buf *path, const json_t *recorded,
                 const json_t *live)
{
    if (drift->count++ >= DRIFT_MAX_LINES)
        return;
    const json_t *values[] = {recorded, live};
    struct buf texts[2] = {{0}};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        if (values[i])
            jsonx_write(&texts[i], values[i]);
        else
            buf_add_text(&texts[i], "absent");
        hide_secrets(drift->rules, &texts[i]);
    }
    size_t common = 0;
    while (common < texts[0].size && texts[0].data[common] == buf_text(&texts[1])[common])
        common++;

    struct buf line = {0};
    buf_add(&line, buf_span(path));
    hide_secrets(drift->rules, &line);
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        buf_add_text(&line, i ? ", is " : ": was ");
        add_clipped(&line, buf_span(&texts[i]), common);
        buf_release(&texts[i]);
    }
    drift->lines[drift->count - 1] = buf_take(&line);
}

static void add_key(struct buf *path, const char *key)
{
    bool plain = *key;
    for (const char *c = key; *c; c++)
        plain &= isalnum((unsigned char)*c) || *c == '_';
    if (plain) {
        buf_printf(path, ".%s", key);
        return;
    }
    buf_add_char(path, '[');
    jsonx_write_string(path, span_of(key));
    buf_add_char(path, ']');
}

static void compare(struct drift *drift, struct buf *path, json_t *recorded, json_t *live);

static void compare_member(struct drift *drift, struct buf *path, const char *key, json_t *recorded,
                           json_t *live)
{
    json_t *was = json_object_get(recorded, key);
    json_t *is = json_object_get(live, key);
    if (was && is &&
        (json_typeof(was) == json_typeof(is) || (json_is_number(was) && json_is_number(is))) &&
        (is_volatile(key) || ids_is_generated(recorded, key)))
        return;
    size_t size = path->size;
    add_key(path, key);
    compare(drift, path, was, is);
    buf_truncate(path, size);
}

static void compare_objects(struct drift *drift, struct buf *path, json_t *recorded, json_t *live)
{
    for (void *at = json_object_iter(recorded); at; at = json_object_iter_next(recorded, at))
        compare_member(drift, path, json_object_iter_key(at), recorded, live);
    for (void *at = json_object_iter(live); at; at = json_object_iter_next(live, at))
        if (!json_object_get(recorded, json_object_iter_key(at)))
            compare_member(drift, path, json_object_iter_key(at), recorded, live);
}

static void compare_arrays(struct drift *drift, struct buf *path, json_t *recorded, json_t *live)
{
    size_t size = path->size;
    for (size_t i = 0; i < json_array_size(recorded) || i < json_array_size(live); i++) {
        buf_printf(path, "[%zu]", i);
        compare(drift, path, json_array_get(recorded, i), json_array_get(live, i));
        buf_truncate(path, size);
    }
}

static bool same_value(const struct drift_rules *rules, const json_t *recorded, const json_t *live)
{
    if (!recorded || !live)
        return recorded == live;
    if (json_is_string(recorded) && json_is_string(live))
        return same_text(rules, jsonx_span(recorded), jsonx_span(live));
    return span_is(jsonx_span(recorded), REDACTED) || jsonx_equal(recorded, live);
}

static void compare(struct drift *drift, struct buf *path, json_t *recorded, json_t *live)
{
    if (is_ignored(drift->rules, path))
        return;
    if (json_is_object(recorded) && json_is_object(live))
        compare_objects(drift, path, recorded, live);
    else if (json_is_array(recorded) && json_is_array(live))
        compare_arrays(drift, path, recorded, live);
    else if (!same_value(drift->rules, recorded, live))
        note(drift, path, recorded, live);
}

void drift_compare(struct drift *drift, const char *root, json_t *recorded, json_t *live)
{
    struct buf path = {0};
    buf_add_text(&path, root);
    compare(drift, &path, recorded, live);
    buf_release(&path);
}
