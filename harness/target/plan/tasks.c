#include "harness/target/plan/tasks.h"

#include <string.h>

/* A call's frames, in the order in which they must come. */
enum stage {
    STARTED,
    ARTIFACT,
    FINISHED,
    NO_STAGE
};
static const char *const frame_names[NO_STAGE] = {"task.started", "task.artifact", "task.finished"};

static enum stage stage_of(const char *name)
{
    enum stage stage = STARTED;
    while (stage < NO_STAGE && strcmp(name, frame_names[stage]) != 0)
        stage++;
    return stage;
}

static bool check_agent(const json_t *call, const json_t *frame, struct error *error)
{
    static const char *const keys[] = {"agent", "agent_did", "agent_did_source"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const json_t *first = json_object_get(call, keys[i]);
        const json_t *now = json_object_get(frame, keys[i]);
        if (first != now && !jsonx_equal(first, now))
            return error_set(error, "its %s is not that of the call's task.started", keys[i]);
    }
    return true;
}

/* `calls` and `stages` map a task_id to its members so far, and to the stage of its last frame. */
static bool add_frame(json_t *calls, json_t *stages, enum stage stage, json_t *frame,
                      struct error *error)
{
    struct span id = jsonx_span(json_object_get(frame, "task_id"));
    if (id.size == 0)
        return error_set(error, "it has no task_id");

    json_t *call = json_object_getn(calls, id.data, id.size);
    if (call) {
        json_int_t last = json_integer_value(json_object_getn(stages, id.data, id.size));
        if (last >= stage)
            return error_set(error, "its task_id has already had a %s", frame_names[last]);
        if (!check_agent(call, frame, error))
            return false;
        json_object_update(call, frame);
    } else if (stage == STARTED) {
        json_object_setn_new(calls, id.data, id.size, json_copy(frame));
    } else {
        return error_set(error, "no task.started before it has its task_id");
    }
    json_object_setn_new(stages, id.data, id.size, json_integer(stage));
    return true;
}

json_t *tasks_of(const struct event_stream *stream, struct error *error)
{
    json_t *calls = json_object(), *stages = json_object(), *list = json_array();
    bool ok = true;
    for (size_t i = 0; ok && i < stream->count; i++) {
        const struct stream_event *event = &stream->events[i];
        enum stage stage = stage_of(event->name);
        ok = stage == NO_STAGE || add_frame(calls, stages, stage, event->data, error) ||
             error_prefix(error, "event %zu (%s)", i + 1, event->name);
    }

    const char *id;
    size_t size;
    json_t *call;
    json_object_keylen_foreach (calls, id, size, call) {
        if (ok && json_integer_value(json_object_getn(stages, id, size)) != FINISHED)
            ok = error_set(error, "call %zu has no task.finished", json_array_size(list) + 1);
        json_array_append(list, call);
    }
    json_decref(calls);
    json_decref(stages);
    if (ok)
        return list;
    json_decref(list);
    return NULL;
}
