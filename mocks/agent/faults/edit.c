/* Carries out a fault's edits. */
#include <string.h>

#include "mocks/agent/faults/fault.h"

/* Tags */

static bool has_tag(const char *tags, struct span wanted)
{
    for (struct span rest = span_of(tags), tag; span_split(&rest, ' ', &tag);) {
        if (span_equal(tag, wanted))
            return true;
    }
    return false;
}

static bool tags_match(const char *tags, const char *on)
{
    for (struct span rest = span_of(on), term; span_split(&rest, ' ', &term);) {
        bool negated = span_skip(&term, "!"), found = false;
        for (struct span choice; span_split(&term, '|', &choice);)
            found = found || has_tag(tags, choice);
        if (found == negated)
            return false;
    }
    return true;
}

/* Paths */

static json_t *child_at(const json_t *parent, struct span step)
{
    int64_t index;
    if (json_is_array(parent))
        return span_to_integer(step, &index) ? json_array_get(parent, (size_t)index) : NULL;
    return json_object_getn(parent, step.data, step.size);
}

/* A new list of the steps that `step` stands for, last first so that removing shifts none. */
static json_t *expand(json_t *parent, struct span step)
{
    if (!span_is(step, "*"))
        return json_pack("[o]", jsonx_string(step));
    json_t *steps = json_array();
    for (size_t i = json_array_size(parent); i--;)
        json_array_append_new(steps, jsonx_format("%zu", i));
    for (void *at = json_object_iter(parent); at; at = json_object_iter_next(parent, at))
        json_array_append_new(steps, json_string(json_object_iter_key(at)));
    return steps;
}

/* Takes `value`. NULL removes. */
static void put(json_t *parent, struct span step, json_t *value)
{
    int64_t index = -1;
    span_to_integer(step, &index);
    if (!json_is_array(parent) && value)
        json_object_setn_new(parent, step.data, step.size, value);
    else if (!json_is_array(parent))
        json_object_deln(parent, step.data, step.size);
    else if (span_is(step, "-"))
        json_array_append_new(parent, value);
    else if (value)
        json_array_set_new(parent, (size_t)index, value);
    else
        json_array_remove(parent, (size_t)index);
}

enum change {
    CHANGE_SET,
    CHANGE_REMOVE,
    CHANGE_RENAME
};

static void change_member(json_t *parent, struct span step, enum change change, const char *to)
{
    json_t *old = json_incref(child_at(parent, step));
    put(parent, step, change == CHANGE_SET ? fault_json(to) : NULL);
    if (change == CHANGE_RENAME && old)
        json_object_set(parent, to, old);
    json_decref(old);
}

static void change_path(json_t *parent, struct span path, enum change change, const char *to)
{
    struct span first;
    if (!parent || !span_split(&path, '/', &first))
        return;
    json_t *steps = expand(parent, first);
    for (size_t i = 0; i < json_array_size(steps); i++) {
        struct span step = jsonx_span(json_array_get(steps, i));
        if (path.size)
            change_path(child_at(parent, step), path, change, to);
        else
            change_member(parent, step, change, to);
    }
    json_decref(steps);
}

static bool holds(json_t *value, struct span path, const char *text)
{
    struct span first;
    if (!value)
        return false;
    bool found = false;
    if (!span_split(&path, '/', &first)) {
        char *written = jsonx_dump(value);
        found = strcasestr(written, text) != NULL;
        free(written);
        return found;
    }
    json_t *steps = expand(value, first);
    for (size_t i = 0; !found && i < json_array_size(steps); i++)
        found = holds(child_at(value, jsonx_span(json_array_get(steps, i))), path, text);
    json_decref(steps);
    return found;
}

static bool condition_holds(json_t *value, const char *when)
{
    if (!when)
        return true;
    bool negated = *when == '!';
    struct span path = {when + negated, strcspn(when + negated, "=")};
    const char *equals = strchr(when, '=');
    return holds(value, path, equals ? equals + 1 : "") != negated;
}

/* Scopes */

static bool has(const json_t *object, const char *key, const char *bindu_key)
{
    return json_object_get(object, key) || json_object_get(object, bindu_key);
}

/* What an object is, going by members that every dialect gives it. `list` is the key above it. */
static const char *type_of(const json_t *value, struct span list)
{
    if (!json_is_object(value))
        return "";
    if (span_is(list, "parts") || span_is(list, "content"))
        return "part";
    if (has(value, "messageId", "message_id"))
        return "message";
    if (has(value, "artifactId", "artifact_id"))
        return "artifact";
    if (json_object_get(value, "artifact"))
        return "artifact-update";
    if (!json_is_object(json_object_get(value, "status")))
        return "";
    return has(value, "taskId", "task_id") ? "status-update" : "task";
}

/* Edits the value under `step`, if the condition holds of it. */
static bool edit_member(json_t *parent, struct span step, const struct fault_edit *edit)
{
    if (!condition_holds(child_at(parent, step), edit->when))
        return false;
    const char *paths[] = {
        [CHANGE_SET] = edit->set, [CHANGE_REMOVE] = edit->remove, [CHANGE_RENAME] = edit->rename};
    for (enum change change = CHANGE_SET; change <= CHANGE_RENAME; change++) {
        if (paths[change] && *paths[change])
            change_path(child_at(parent, step), span_of(paths[change]), change, edit->to);
        else if (paths[change])
            change_member(parent, step, change, edit->to);
    }
    return true;
}

static bool edit_each(json_t *parent, struct span key, const struct fault_edit *edit)
{
    bool matched = false;
    json_t *steps = expand(parent, span_of("*"));
    for (size_t i = 0; i < json_array_size(steps); i++) {
        struct span step = jsonx_span(json_array_get(steps, i));
        json_t *child = child_at(parent, step);
        bool wanted = !strcmp(type_of(child, key), edit->in);
        matched |= edit_each(child, step, edit);
        matched |= wanted && edit_member(parent, step, edit);
    }
    json_decref(steps);
    return matched;
}

/* `holder` has the JSON under "body", so that an edit can replace the whole. */
static bool edit_json(json_t *holder, const struct fault_edit *edit)
{
    json_t *body = json_object_get(holder, "body");
    if (edit->in && strcmp(edit->in, "result") != 0)
        return edit_each(holder, span_of(""), edit);
    if (edit->in && json_object_get(body, "jsonrpc"))
        return json_object_get(body, "result") && edit_member(body, span_of("result"), edit);
    return edit_member(holder, span_of("body"), edit);
}

/* Replies */

static bool edit_body(struct buf *body, const struct fault_edit *edit)
{
    struct error not_json;
    json_t *holder = json_pack("{so*}", "body", jsonx_parse(buf_span(body), &not_json));
    bool matched = edit_json(holder, edit);
    if (matched && edit->body) {
        buf_truncate(body, 0);
        buf_add_text(body, edit->body);
    } else if (matched && json_object_get(holder, "body")) {
        buf_truncate(body, 0);
        jsonx_write(body, json_object_get(holder, "body"));
    }
    json_decref(holder);
    return matched;
}

static void set_header(struct headers *headers, const char *name, const char *value)
{
    struct headers kept = {0};
    for (size_t i = 0; i < headers->count; i++) {
        if (!span_is_ignoring_case(span_of(headers->fields[i].name), name))
            headers_add(&kept, headers->fields[i].name, headers->fields[i].value);
    }
    if (value)
        headers_add(&kept, name, value);
    headers_release(headers);
    *headers = kept;
}

int fault_apply(const struct fault *fault, const char *tags, struct mock_reply *reply)
{
    int times = 1;
    for (size_t i = 0; fault && i < FAULT_MAX_EDITS && fault->edits[i].on; i++) {
        const struct fault_edit *edit = &fault->edits[i];
        if (!tags_match(tags, edit->on) || !edit_body(&reply->body, edit))
            continue;
        if (edit->header)
            set_header(&reply->headers, edit->header, edit->to);
        if (edit->status)
            reply->status = edit->status;
        if (edit->drop || edit->repeat)
            times = edit->drop ? 0 : 2;
        reply->is_raw = reply->is_raw || edit->body;
    }
    return times;
}
