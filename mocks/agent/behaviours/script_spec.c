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
                     {"message", &shape_text, "What the error says", .required = true},
                     {"data", &shape_any, "Its details"}),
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
    .fields = FIELDS({"text", &shape_text, "Text to add to the artifact"},
                     {"parts", &parts, "Parts to add to it"},
                     {"artifact", &shape_text, "The name of that artifact"},
                     {"replaces", &shape_boolean, "Whether this takes the place of what it holds"},
                     {"message", &shape_text, "The text of a status update"},
                     {"raw", &shape_text, "Bytes to put in the stream as they are"},
                     {"error", &rpc_error, "A JSON-RPC error, which ends the stream"},
                     {"then", &agent_ending, "What happens in place of the rest"},
                     {"wait_for", &spec_condition, "What must happen first"}),
    .check = check_chunk,
};
static const struct shape chunks = {.items = &chunk, .check = spec_check_not_empty};

const struct shape agent_reply_shape = {
    .scalars = SHAPE_TEXT,
    .fields = FIELDS({"state", &shape_text, "The task's state"},
                     {"text", &shape_text, "The text of an artifact"},
                     {"repeat", &spec_positive, "How many times that text is repeated"},
                     {"parts", &parts, "The parts of an artifact"},
                     {"chunks", &chunks, "An artifact in pieces, and what happens between them"},
                     {"message", &shape_text, "The text of status.message"},
                     {"history", &shape_text, "The text of an agent message that ends history"},
                     {"metadata", &shape_map, "The task's metadata"},
                     {"task", &shape_map, "Members to merge into the task; null removes one"},
                     {"as", &as_message, "A Message in place of a Task"},
                     {"error", &rpc_error, "A JSON-RPC error"},
                     {"status", &http_status, "The HTTP status"},
                     {"headers", &reply_headers, "More headers"},
                     {"body", &shape_any, "A body in place of the JSON-RPC reply"},
                     {"wait_for", &spec_condition, "What must happen before it answers"},
                     {"bytes_per_write", &spec_positive, "Where its body is cut into HTTP chunks"},
                     {"style", &style_shape, "An unusual but valid way to write it"},
                     {"at_once", &shape_boolean, "Whether it ends a call that would wait for more"},
                     {"lasts_ms", &wait_ms, "How long it answers every poll"},
                     {"delay_ms", &wait_ms, "How long the agent is silent before it"},
                     {"then", &agent_ending, "What happens in place of an answer"}),
    .check = check_agent_reply,
};
