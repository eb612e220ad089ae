/* The snapshots of a reply. */
#include "harness/snapshot/text.h"

/* Parallel calls pause in any order. */
static void order_pauses(json_t *paused)
{
    for (size_t i = 1; i < json_array_size(paused); i++) {
        char *text = jsonx_dump(json_array_get(paused, i));
        size_t at = 0;
        for (bool is_before = true; is_before && at < i; at += is_before) {
            char *other = jsonx_dump(json_array_get(paused, at));
            is_before = strcmp(other, text) <= 0;
            free(other);
        }
        json_array_insert(paused, at, json_array_get(paused, i));
        json_array_remove(paused, i + 1);
        free(text);
    }
}

/* With no `name`, it is what an event of the answer has besides its text. */
static void add_frame(struct snapshots *snapshots, const char *name, const json_t *data,
                      bool has_twin)
{
    static const char *const ids[] = {"session_id", "plan_id", "task_id", "parent_task_id",
                                      "part_id"};
    char *text = jsonx_dump(data);
    json_t *frame = snapshot_parse_redacted(span_of(text));
    for (size_t i = 0; i < COUNT_OF(ids); i++)
        snapshot_keep_id(snapshots, frame, ids[i]);
    if (!json_is_object(json_object_get(frame, "resume")) || snapshots->format == 1)
        snapshot_keep_id(snapshots, frame, "resume");
    if (snapshots->format > 1)
        order_pauses(json_object_get(frame, "paused"));
    if (has_twin)
        json_object_del(frame, "task_id");
    snapshot_add_heading(snapshots, name ? "event" : "its other members", span_of(name));
    snapshot_add_members(snapshots, frame, 2);
    json_decref(frame);
    free(text);
}

static const char *const call_events[] = {"task.started", "task.artifact", "task.finished"};

/* The place of an event in call_events, or the count of those. */
static size_t stage_of(const struct stream_event *event)
{
    size_t stage = 0;
    while (stage < COUNT_OF(call_events) && strcmp(event->name, call_events[stage]) != 0)
        stage++;
    return stage;
}

/* An LLM may use an id again, so a stage that repeats is filed under a new call. */
static void file_frame(json_t *calls_by_id, const struct stream_event *event)
{
    const char *id = jsonx_text(event->data, "task_id");
    json_t *calls = json_object_get(calls_by_id, id ? id : "");
    if (!calls)
        json_object_set_new(calls_by_id, id ? id : "", calls = json_array());
    size_t at = json_array_size(calls);
    while (at > 0 && !json_object_get(json_array_get(calls, at - 1), event->name))
        at--;
    if (at == json_array_size(calls))
        json_array_append_new(calls, json_object());
    json_object_set(json_array_get(calls, at), event->name, event->data);
}

/* A new string: what a call asks of whom. */
static char *describe_errand(const json_t *started)
{
    json_t *errand = json_pack("[O? O?]", jsonx_get(started, "agent"), jsonx_get(started, "input"));
    char *text = jsonx_dump(errand);
    json_decref(errand);
    return text;
}

/* A new object: each errand, to whether several calls have it. Which gets which reply is chance. */
static json_t *find_twins(const struct event_stream *stream)
{
    json_t *twins = json_object();
    for (size_t i = 0; i < stream->count; i++) {
        if (stage_of(&stream->events[i]) > 0)
            continue;
        char *errand = describe_errand(stream->events[i].data);
        json_object_set_new(twins, errand, json_boolean(json_object_get(twins, errand)));
        free(errand);
    }
    return twins;
}

static void add_call(struct snapshots *snapshots, const json_t *call, const json_t *twins)
{
    char *errand = describe_errand(json_object_get(call, call_events[0]));
    snapshot_begin(snapshots, mem_strdup("frames of a call"));
    for (size_t i = 0; i < COUNT_OF(call_events); i++)
        if (json_object_get(call, call_events[i]))
            add_frame(snapshots, call_events[i], json_object_get(call, call_events[i]),
                      json_is_true(json_object_get(twins, errand)));
    free(errand);
}

/* Takes `text`. A part's other members follow its text, so that no text can pass for one. */
static void add_part(struct snapshots *snapshots, const json_t *first, struct buf *text)
{
    snapshot_add_heading(snapshots, "event", span_of("text.delta"));
    json_t *whole = jsonx_string(buf_span(text));
    snapshot_add_text(snapshots, jsonx_span(whole), 2);
    json_t *rest = snapshots->format > 1 ? json_deep_copy(first) : NULL;
    json_object_del(rest, "delta");
    if (rest)
        add_frame(snapshots, NULL, rest, false);
    json_decref(rest);
    json_decref(whole);
    buf_release(text);
}

/* Where deltas are cut is not compared, but where a part ends is. Format 1 has only one. */
static void add_answer(struct snapshots *snapshots, const struct event_stream *stream)
{
    snapshot_begin(snapshots, mem_strdup("answer"));
    json_t *deltas = event_stream_data(stream, "text.delta"), *first = NULL, *delta;
    struct buf text = {0};
    size_t i;
    json_array_foreach (deltas, i, delta) {
        if (first && snapshots->format > 1 &&
            !span_equal(jsonx_span(jsonx_get(first, "part_id")),
                        jsonx_span(jsonx_get(delta, "part_id")))) {
            add_part(snapshots, first, &text);
            first = NULL;
        }
        first = first ? first : delta;
        buf_add(&text, jsonx_span(jsonx_get(delta, "delta")));
    }
    add_part(snapshots, first, &text);
    json_decref(deltas);
}

void snapshots_add_stream(struct snapshots *snapshots, const struct event_stream *stream)
{
    json_t *calls_by_id = json_object();
    for (size_t i = 0; i < stream->count; i++)
        if (stage_of(&stream->events[i]) < COUNT_OF(call_events))
            file_frame(calls_by_id, &stream->events[i]);
    const char *id;
    json_t *calls, *twins = find_twins(stream);
    json_object_foreach (calls_by_id, id, calls) {
        for (size_t i = 0; i < json_array_size(calls); i++)
            add_call(snapshots, json_array_get(calls, i), twins);
    }
    json_decref(twins);
    json_decref(calls_by_id);

    add_answer(snapshots, stream);
    snapshot_begin(snapshots, mem_strdup("other frames"));
    for (size_t i = 0; i < stream->count; i++) {
        const struct stream_event *event = &stream->events[i];
        if (stage_of(event) == COUNT_OF(call_events) && strcmp(event->name, "text.delta") != 0)
            add_frame(snapshots, event->name, event->data, false);
    }
}

void snapshots_add_account(struct snapshots *snapshots, const json_t *account)
{
    char *text = jsonx_dump(account);
    json_t *rest = snapshot_parse_redacted(span_of(text));
    snapshot_begin(snapshots, mem_strdup("answer"));
    snapshot_add_heading(snapshots, "text", span_of(NULL));
    snapshot_add_text(snapshots, jsonx_span(json_object_get(rest, "answer")), 2);
    json_object_del(rest, "answer");

    snapshot_keep_named(snapshots, rest);
    snapshot_begin(snapshots, mem_strdup("rest of the reply"));
    snapshot_add_members(snapshots, rest, 0);
    json_decref(rest);
    free(text);
}
