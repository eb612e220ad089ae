#include <ctype.h>

#include "ci/mutants/client/client.h"

static struct {
    json_t *id, *context, *message, *status, *history;
    json_t *artifacts; /* id to parts */
    struct buf state, progress;
    bool has_last_chunk;
} task;

static void add_text(struct buf *out, const json_t *parts)
{
    for (size_t i = 0; i < json_array_size(parts) && !(i && flaw("first-part-only")); i++) {
        const json_t *part = json_array_get(parts, i);
        struct span text = jsonx_span(json_object_get(part, "text"));
        if (i && flaw("drops-repeats") && json_equal(part, json_array_get(parts, i - 1)))
            continue;
        buf_add_text(out, i && flaw("joins-with-breaks") ? "\n" : "");
        buf_add(out, flaw("trims-chunks") ? span_trim(text) : text);
        if (json_object_get(part, "data") && !flaw("drops-data"))
            jsonx_write(out, json_object_get(part, "data"));
    }
}

static void take_status(const json_t *holder, const char *id_key)
{
    struct span state = span_of(jsonx_text(holder, "status.state"));
    span_skip(&state, "TASK_STATE_");
    buf_truncate(&task.state, 0);
    for (size_t i = 0; i < state.size; i++)
        buf_add_char(&task.state,
                     (char)(state.data[i] == '_' ? '-' : tolower((unsigned char)state.data[i])));
    task.id = json_object_get(holder, id_key);
    task.context = json_object_get(holder, "contextId");
    task.status = json_object_get(holder, "status");
    if (flaw("needs-optional-members") && !json_object_get(task.status, "timestamp"))
        give_up("a status has no timestamp");
    if (flaw("keeps-progress"))
        add_text(&task.progress, jsonx_get(task.status, "message.parts"));
}

static void take_artifact(const json_t *artifact, bool appends)
{
    const char *id = flaw("one-artifact") ? "only" : jsonx_text(artifact, "artifactId");
    json_t *parts = json_object_get(artifact, "parts");
    if (appends && json_object_get(task.artifacts, id))
        json_array_extend(json_object_get(task.artifacts, id), parts);
    else
        json_object_set(task.artifacts, id, parts);
}

static void take_task(const json_t *whole)
{
    const json_t *list = json_object_get(whole, "artifacts");
    take_status(whole, "id");
    task.history = json_object_get(whole, "history");
    for (size_t i = 0; i < json_array_size(list); i++)
        take_artifact(json_array_get(list, i), flaw("always-appends"));
}

void task_take(json_t *payload)
{
    if (!task.artifacts)
        task.artifacts = json_object();
    if (json_object_size(payload) == 1) /* 1.0 names the kind in this way */
        payload = json_object_iter_value(json_object_iter(payload));
    if (json_object_get(payload, "artifact")) {
        bool appends = json_is_true(json_object_get(payload, "append"));
        task.has_last_chunk |= json_is_true(json_object_get(payload, "lastChunk"));
        take_artifact(json_object_get(payload, "artifact"),
                      flaw("always-appends") || (appends && !flaw("last-chunk-only")));
    } else if (json_object_get(payload, "messageId")) {
        task.message = payload;
    } else if (json_object_get(payload, "taskId")) {
        take_status(payload, "taskId");
    } else {
        take_task(payload);
        if (flaw("updates-only") && span_is(buf_span(&task.state), "completed"))
            json_object_clear(task.artifacts);
    }
}

const char *task_state(void)
{
    return buf_text(&task.state);
}

const char *task_id(void)
{
    return json_string_value(task.id);
}

const char *task_context(void)
{
    return json_string_value(task.context);
}

bool task_is_message(void)
{
    return task.message != NULL;
}

bool task_has_last_chunk(void)
{
    return task.has_last_chunk;
}

char *task_answer(void)
{
    struct buf text = {0};
    const char *id;
    json_t *parts;
    if (!flaw("tasks-only"))
        add_text(&text, json_object_get(task.message, "parts"));
    json_object_foreach (task.artifacts, id, parts) {
        buf_add_text(&text, text.size ? "\n" : "");
        add_text(&text, parts);
    }
    if (flaw("prefers-status") && json_object_get(task.status, "message"))
        buf_truncate(&text, 0);
    if (!text.size && !flaw("artifacts-only"))
        add_text(&text, jsonx_get(task.status, "message.parts"));
    for (size_t i = 0; flaw("adds-history") && i < json_array_size(task.history); i++)
        add_text(&text, json_object_get(json_array_get(task.history, i), "parts"));
    buf_add(&text, buf_span(&task.progress));
    for (size_t i = 0; flaw("prints-ascii") && i < text.size; i++)
        text.data[i] = (char)(text.data[i] & 0x80 ? '?' : text.data[i]);
    if (flaw("first-line-only"))
        buf_truncate(&text, strcspn(buf_text(&text), "\n"));
    return buf_take(&text);
}
