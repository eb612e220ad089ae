/* What may be written as a scripted agent's reply. */
#include "mocks/agent/spec.h"
#include "mocks/agent/style.h"

#define MAX_REPEATED_BYTES ((size_t)64 * 1024 * 1024)
#define MAX_WAIT_MS 600000
#define TASK_KEYS "state", "message", "history", "metadata", "task", "chunks"

static bool check_agent_reply(const struct yamlx *reply, struct error *error)
{
    int64_t repeat = 1;
    if (yamlx_get(reply, "repeat") && yamlx_get(reply, "text") &&
        span_to_integer(yamlx_span(yamlx_get(reply, "repeat")), &repeat) &&
        yamlx_get(reply, "text")->size > MAX_REPEATED_BYTES / (size_t)repeat)
        return spec_fail_at(yamlx_get(reply, "repeat"), "the repeated text may have 64 MiB", error);
    return spec_excludes(reply, "text", WORDS("parts"), error) &&
           spec_excludes(reply, "chunks", WORDS("text", "parts", "as"), error) &&
           spec_needs(reply, "repeat", "text", NULL, error) &&
           spec_needs(reply, "as", "text", "parts", error) &&
           spec_excludes(reply, "as", WORDS("state", "message", "history", "task"), error) &&
           spec_excludes(reply, "error", WORDS(TASK_KEYS, "text", "parts", "as"), error) &&
           spec_excludes(reply, "body", WORDS(TASK_KEYS, "text", "parts", "as", "error"), error) &&
           spec_excludes(
               reply, "then",
               WORDS(TASK_KEYS, "text", "parts", "as", "error", "status", "headers", "body"),
               error);
}

static const struct shape parts = {.items = &shape_any};
static const struct shape as_message = {.words = WORDS("message")};
static const struct shape integer = {.scalars = SHAPE_INTEGER};
static const struct shape rpc_error = {
    .fields = FIELDS({"code", &integer, "The JSON-RPC error code", .required = true},
                     {"message", &shape_text, "The error's message", .required = true},
                     {"data", &shape_any, "The error's data"}),
};
static const struct shape http_status = {.scalars = SHAPE_INTEGER, .min = 200, .max = 599};
static const struct shape reply_headers = {.values = &spec_text_or_integer,
                                           .check = spec_check_headers};
static const struct shape wait_ms = {.scalars = SHAPE_INTEGER, .min = 1, .max = MAX_WAIT_MS};
static const struct shape agent_ending = {.words = WORDS("close", "reset", "hang")};

/* A chunk does one thing, once its condition holds. */
static bool check_chunk(const struct yamlx *chunk, struct error *error)
{
    for (const char *const *key = WORDS("text", "parts", "message", "raw", "error", "then"); *key;
         key++) {
        if (!spec_excludes(chunk, *key, key + 1, error))
            return false;
    }
    return spec_needs(chunk, "artifact", "text", "parts", error) &&
           spec_needs(chunk, "replaces", "text", "parts", error);
}

static const struct shape chunk = {
    .scalars = SHAPE_TEXT,
    .fields =
        FIELDS({"text", &shape_text, "Text to add to the artifact"},
               {"parts", &parts, "Parts to add to the artifact"},
               {"artifact", &shape_text, "The name of the artifact. Default: result"},
               {"replaces", &shape_boolean,
                "true to replace the artifact's content instead of appending to it"},
               {"message", &shape_text, "The text of a status update"},
               {"raw", &shape_text, "Bytes to write to the stream unchanged"},
               {"error", &rpc_error, "A JSON-RPC error, which ends the stream"},
               {"then", &agent_ending, "Close or reset the connection at this point, or hang"},
               {"wait_for", &spec_condition, "Wait until this has happened"}),
    .check = check_chunk,
};
static const struct shape chunks = {.items = &chunk, .check = spec_check_not_empty};

const struct shape agent_reply_shape = {
    .scalars = SHAPE_TEXT,
    .fields = FIELDS(
        {"state", &shape_text, "The task's state. Default: completed"},
        {"text", &shape_text, "The answer, as an artifact with this text"},
        {"repeat", &spec_positive, "Repeats the text this many times, for a large answer"},
        {"parts", &parts, "The answer, as an artifact with these parts in the format of A2A 0.3"},
        {"chunks", &chunks,
         "The answer as a stream: the pieces of an artifact, and any events between them"},
        {"message", &shape_text, "The text of status.message"},
        {"history", &shape_text,
         "The text of an agent message to put at the end of the task's history"},
        {"metadata", &shape_map, "The task's metadata"},
        {"task", &shape_map, "Fields to merge into the task. null removes one"},
        {"as", &as_message, "message, to answer with a Message instead of a Task"},
        {"error", &rpc_error, "Answers with this JSON-RPC error"},
        {"status", &http_status, "The HTTP status"},
        {"headers", &reply_headers, "Extra HTTP headers"},
        {"body", &shape_any, "An HTTP body to send instead of the JSON-RPC reply"},
        {"wait_for", &spec_condition, "Hold the reply until this has happened"},
        {"bytes_per_write", &spec_positive, "Sends the body in HTTP chunks of this many bytes"},
        {"style", &style_shape, "Writes the reply in an unusual but valid way"},
        {"at_once", &shape_boolean,
         "true to end a blocking call or a stream with this reply, even if the task is still "
         "running"},
        {"lasts_ms", &wait_ms, "How long this reply answers every poll, unless a message comes"},
        {"delay_ms", &wait_ms, "How long to wait before the reply"},
        {"then", &agent_ending, "Instead of answering: close or reset the connection, or hang"}),
    .check = check_agent_reply,
};
