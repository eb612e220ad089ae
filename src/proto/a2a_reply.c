#include "src/proto/a2a_reply.h"

#include "src/base/jsonx_exact.h"
#include "src/proto/did.h"

struct known_state {
    const char *name;
    const char *enum_name; /* as in the protobuf definitions */
    enum a2a_phase phase;
};

static const struct known_state known_states[] = {
    {"submitted", "TASK_STATE_SUBMITTED", A2A_RUNNING},
    {"working", "TASK_STATE_WORKING", A2A_RUNNING},
    {"completed", "TASK_STATE_COMPLETED", A2A_COMPLETED},
    {"failed", "TASK_STATE_FAILED", A2A_FAILED},
    {"rejected", "TASK_STATE_REJECTED", A2A_FAILED},
    {"canceled", "TASK_STATE_CANCELED", A2A_FAILED},
    {"cancelled", "TASK_STATE_CANCELLED", A2A_FAILED},
    {"input-required", "TASK_STATE_INPUT_REQUIRED", A2A_PAUSED},
    {"auth-required", "TASK_STATE_AUTH_REQUIRED", A2A_PAUSED},
    {A2A_PAYMENT_REQUIRED, NULL, A2A_PAUSED},
    {"trust-verification-required", NULL, A2A_PAUSED},
};

static const struct known_state *find_state(const char *state)
{
    for (size_t i = 0; i < COUNT_OF(known_states); i++) {
        const struct known_state *known = &known_states[i];
        if (span_is(span_of(state), known->name) ||
            (known->enum_name && span_is(span_of(state), known->enum_name)))
            return known;
    }
    return NULL;
}

bool a2a_state_is_pause(const char *state)
{
    const struct known_state *known = find_state(state);
    return known && known->phase == A2A_PAUSED;
}

static const char *either_text(const json_t *object, const char *path, const char *other_path)
{
    const char *text = jsonx_text(object, path);
    return text ? text : jsonx_text(object, other_path);
}

static bool has_data(const json_t *part)
{
    const json_t *data = json_object_get(part, "data");
    return data && !json_is_null(data);
}

static bool is_file(const json_t *part)
{
    return json_is_object(json_object_get(part, "file")) || either_text(part, "raw", "url");
}

static bool has_content(const json_t *part)
{
    return has_data(part) || jsonx_span(json_object_get(part, "text")).size > 0 || is_file(part);
}

static bool is_chunk(const json_t *part)
{
    return jsonx_text(part, "text") && !has_data(part) && !is_file(part) &&
           !jsonx_given(json_object_get(part, "metadata"), DID_SIGNATURE_KEY);
}

/* A new list, in which the first of each run of chunks holds the text of them all. */
static json_t *join_chunks(const json_t *parts)
{
    json_t *joined = json_array();
    for (size_t i = 0; i < json_array_size(parts);) {
        json_t *first = json_array_get(parts, i++);
        json_array_append(joined, first);
        if (!is_chunk(first) || !is_chunk(json_array_get(parts, i)))
            continue;

        struct buf text = {0};
        buf_add(&text, jsonx_span(json_object_get(first, "text")));
        for (; is_chunk(json_array_get(parts, i)); i++)
            buf_add(&text, jsonx_span(json_object_get(json_array_get(parts, i), "text")));
        json_object_set_new(first, "text", jsonx_string(buf_span(&text)));
        buf_release(&text);
    }
    return joined;
}

json_t *a2a_reply_parse(struct span body, struct error *error)
{
    json_t *json = jsonx_parse_exact(body, "data", error);
    const json_t *artifacts = jsonx_get(json, "result.task.artifacts");
    if (!artifacts)
        artifacts = jsonx_get(json, "result.artifacts");

    for (size_t i = 0; i < json_array_size(artifacts); i++) {
        json_t *artifact = json_array_get(artifacts, i);
        const json_t *parts = json_object_get(artifact, "parts");
        if (json_array_size(parts) > 1)
            json_object_set_new(artifact, "parts", join_chunks(parts));
    }
    return json;
}

/* A2A 1.0 forbids an empty list of parts, so a message sent for its metadata has an empty text. */
static bool says_something(const json_t *message)
{
    const json_t *parts = json_object_get(message, "parts");
    for (size_t i = 0; i < json_array_size(parts); i++) {
        if (has_content(json_array_get(parts, i)))
            return true;
    }
    return false;
}

static bool is_from_agent(const json_t *message)
{
    return jsonx_is(message, "role", "agent") || jsonx_is(message, "role", "ROLE_AGENT");
}

static const json_t *last_word(const json_t *task)
{
    const json_t *message = jsonx_get(task, "status.message");
    if (says_something(message))
        return message;

    /* Only the very last turn counts: an earlier one is a question that has been answered. */
    const json_t *history = json_object_get(task, "history");
    const json_t *last = json_array_get(history, json_array_size(history) - 1);
    return is_from_agent(last) ? last : NULL;
}

static struct span id_of(const json_t *message)
{
    return span_of(either_text(message, "messageId", "message_id"));
}

/* The turn in the history that has the status message's id, if a turn of the client's follows it.
 */
static const json_t *find_answered(const json_t *task)
{
    struct span question = id_of(jsonx_get(task, "status.message"));
    const json_t *history = json_object_get(task, "history");
    bool client_spoke = false;

    for (size_t i = json_array_size(history); question.size > 0 && i-- > 0;) {
        const json_t *turn = json_array_get(history, i);
        if (!is_from_agent(turn))
            client_spoke = true;
        else if (span_equal(id_of(turn), question))
            return client_spoke ? turn : NULL;
    }
    return NULL;
}

static bool read_task(const json_t *task, struct a2a_reply *reply, struct error *error)
{
    reply->task_id = jsonx_text(task, "id");
    reply->state = jsonx_text(task, "status.state");
    if (!reply->state)
        return error_set(error, "the result is neither a task with a status.state nor a message");
    if (!reply->task_id || !*reply->task_id)
        return error_set(error, "the task has no id");

    const struct known_state *known = find_state(reply->state);
    if (known) {
        reply->state = known->name;
        reply->phase = known->phase;
    }
    reply->artifacts = json_object_get(task, "artifacts");
    reply->metadata = json_object_get(task, "metadata");
    reply->status_metadata = jsonx_get(task, "status.message.metadata");
    reply->message = last_word(task);
    const json_t *answered = find_answered(task);
    reply->is_stale = reply->phase == A2A_PAUSED && answered;
    reply->repeats_status = answered && jsonx_equal(answered, jsonx_get(task, "status.message"));
    return true;
}

/* These are kept as C strings, in which the part before a NUL would name something else. */
static bool check_names(const json_t *result, struct error *error)
{
    static const char *const paths[] = {"id",        "taskId",     "task_id",
                                        "contextId", "context_id", "status.state"};

    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        struct span name = jsonx_span(jsonx_get(result, paths[i]));
        if (span_of(name.data).size != name.size)
            return error_set(error, "%s holds a NUL", paths[i]);
    }
    return true;
}

bool a2a_reply_read(const json_t *result, struct a2a_reply *reply, struct error *error)
{
    if (json_is_object(json_object_get(result, "task")))
        result = json_object_get(result, "task");
    else if (json_is_object(json_object_get(result, "message")) && !jsonx_get(result, "status"))
        result = json_object_get(result, "message");
    if (!check_names(result, error))
        return false;

    *reply = (struct a2a_reply){
        .phase = A2A_RUNNING,
        .context_id = either_text(result, "contextId", "context_id"),
    };
    if (!json_is_array(json_object_get(result, "parts")))
        return read_task(result, reply, error);

    reply->phase = A2A_COMPLETED;
    reply->task_id = either_text(result, "taskId", "task_id");
    reply->message = result;
    return true;
}

/* The bytes of a file are left out: base64 tells an LLM nothing, at great cost. */
static void describe_file(struct buf *out, const json_t *part)
{
    const char *facts[] = {
        either_text(part, "file.name", "filename"),
        either_text(part, "file.mimeType", "file.mime_type"),
        jsonx_text(part, "mediaType"),
        either_text(part, "file.uri", "url"),
    };

    buf_add_text(out, "[file");
    for (size_t i = 0; i < COUNT_OF(facts); i++) {
        if (facts[i])
            buf_printf(out, " %s", facts[i]);
    }
    buf_add_char(out, ']');
}

static void add_part(struct buf *out, const json_t *part)
{
    struct span text = jsonx_span(json_object_get(part, "text"));
    if (!has_content(part))
        return;

    if (out->size > 0)
        buf_add_text(out, "\n\n");
    /* Data comes first, because Bindu makes every kind of part carry a text. */
    if (has_data(part))
        jsonx_write(out, json_object_get(part, "data"));
    else if (text.size > 0)
        buf_add(out, text);
    else
        describe_file(out, part);
}

static void add_parts(struct buf *out, const json_t *holder)
{
    const json_t *parts = json_object_get(holder, "parts");
    for (size_t i = 0; i < json_array_size(parts); i++)
        add_part(out, json_array_get(parts, i));
}

void a2a_add_message_text(struct buf *out, const struct a2a_reply *reply)
{
    add_parts(out, reply->message);
}

void a2a_add_artifact_text(struct buf *out, const struct a2a_reply *reply)
{
    for (size_t i = 0; i < json_array_size(reply->artifacts); i++)
        add_parts(out, json_array_get(reply->artifacts, i));
}
