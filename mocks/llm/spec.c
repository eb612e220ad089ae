#include "mocks/llm/spec.h"

static bool check_llm_reply(const struct yamlx *reply, struct error *error)
{
    if (reply->kind != YAMLX_MAP)
        return spec_check_not_empty(reply, error);
    if (yamlx_get(reply, "message") && !yamlx_get(reply, "status") &&
        !span_contains(span_of(yamlx_text(reply, "then")), "error"))
        return spec_fail_at(yamlx_get(reply, "message"),
                            "\"message\" needs \"status\", or a \"then\" that is an error; "
                            "the answer goes in \"text\"",
                            error);
    if (yamlx_get(reply, "raw") && yamlx_get(reply, "then") &&
        !spec_member_is(reply, "then", "end") && !spec_member_is(reply, "then", "close") &&
        !spec_member_is(reply, "then", "reset") && !spec_member_is(reply, "then", "hang"))
        return spec_fail_at(yamlx_get(reply, "then"),
                            "after \"raw\", \"then\" must be end, close, reset or hang", error);
    return spec_needs(reply, "with", "call", NULL, error) &&
           spec_needs(reply, "retry_after", "status", NULL, error) &&
           spec_needs(reply, "after_events", "then", NULL, error) &&
           spec_excludes(reply, "json", WORDS("text", "call", "calls"), error) &&
           spec_needs(reply, "quirks", "call", "calls", error) &&
           spec_excludes(reply, "call", WORDS("calls"), error) &&
           spec_excludes(reply, "then", WORDS("finish", "usage"), error) &&
           spec_excludes(reply, "status",
                         WORDS("text", "call", "calls", "json", "reasoning", "finish", "usage",
                               "then", "chars_per_delta", "bytes_per_write", "comments", "crlf"),
                         error) &&
           spec_excludes(reply, "raw",
                         WORDS("text", "call", "calls", "json", "reasoning", "after_events",
                               "finish", "usage", "message", "dialect", "chars_per_delta",
                               "comments", "crlf"),
                         error);
}

static const struct shape piece = {
    .scalars = SHAPE_TEXT,
    .fields =
        FIELDS({"wait_for", &spec_condition, "Wait until this has happened", .required = true}),
};
static const struct shape pieces = {.scalars = SHAPE_TEXT, .items = &piece};
static const struct shape call = {
    .fields = FIELDS({"call", &shape_text, "The tool's name", .required = true},
                     {"with", &shape_any,
                      "The tool's arguments. Text is sent unchanged, even if it is not JSON"},
                     {"id", &shape_text, "The call's id. Default: call_1, call_2 and so on"}),
};
static const struct shape calls = {.items = &call, .check = spec_check_not_empty};
static const struct shape usage = {
    .words = WORDS("false"),
    .fields = FIELDS({"prompt", &shape_count, "Prompt tokens"},
                     {"completion", &shape_count, "Completion tokens"},
                     {"cached", &shape_count, "Prompt tokens read from the cache"}),
};
static const struct shape error_status = {.scalars = SHAPE_INTEGER, .min = 300, .max = 599};
static const struct shape llm_ending = {
    .words =
        WORDS("error", "bare-error", "error-event", "garbage", "end", "close", "reset", "hang"),
};
static const struct shape llm_dialect = {.words = WORDS("openai", "openrouter")};
static const char *const quirk_names[] = {
    "whole", "no-index", "index-zero", "no-id", "same-id", "trailing-space", "interleaved", NULL,
};
static const struct shape quirk = {.words = quirk_names};

static bool has_quirk(const struct yamlx *list, const char *name)
{
    for (size_t i = 0; i < list->count; i++) {
        if (span_is(yamlx_span(list->items[i]), name))
            return true;
    }
    return false;
}

static bool check_quirks(const struct yamlx *list, struct error *error)
{
    static const char *const clashes[][2] = {
        {"no-index", "index-zero"},  {"no-id", "same-id"},          {"interleaved", "whole"},
        {"interleaved", "no-index"}, {"interleaved", "index-zero"},
    };
    for (size_t i = 0; i < COUNT_OF(clashes); i++) {
        if (has_quirk(list, clashes[i][0]) && has_quirk(list, clashes[i][1]))
            return error_set_at(error, list->line, list->column, "%s cannot be used with %s",
                                clashes[i][0], clashes[i][1]);
    }
    return true;
}

static const struct shape quirks = {.words = quirk_names, .items = &quirk, .check = check_quirks};

const struct shape llm_reply_shape = {
    .scalars = SHAPE_TEXT,
    .items = &call,
    .fields = FIELDS(
        {"text", &pieces, "The answer: text, or a list of the pieces to stream"},
        {"json", &shape_any, "The answer as JSON, for structured output"},
        {"reasoning", &pieces,
         "The model's reasoning before its answer: text, or a list of pieces"},
        {"call", &shape_text, "The name of a tool to call"},
        {"with", &shape_any,
         "The tool's arguments. Text is sent unchanged, even if it is not JSON"},
        {"calls", &calls, "Several tool calls, each as {call, with}"},
        {"finish", &shape_text,
         "The finish reason: stop, tool_calls, length or content_filter. Any other word is sent "
         "unchanged"},
        {"usage", &usage, "The token counts, or false for none"},
        {"wait_for", &spec_condition, "Hold the reply until this has happened"},
        {"delay_ms", &shape_count, "How long to wait before the reply starts, to test a timeout"},
        {"status", &error_status, "Answers with this HTTP error status"},
        {"message", &shape_text, "The error's message, with status or then"},
        {"retry_after", &spec_text_or_integer, "With status: the Retry-After header"},
        {"then", &llm_ending,
         "Breaks the reply in this way after its text, instead of finishing it"},
        {"after_events", &shape_count,
         "Cuts the stream after this many events. `then` happens there"},
        {"raw", &pieces, "The exact body to send: text, or a list of writes"},
        {"dialect", &llm_dialect,
         "For Chat Completions: whose format of chunks and errors to use. Default: openai"},
        {"chars_per_delta", &spec_positive, "Streams the text in pieces of this many characters"},
        {"bytes_per_write", &spec_positive, "Writes the body this many bytes at a time"},
        {"comments", &shape_boolean, "true to put comment lines between events"},
        {"crlf", &shape_boolean, "true to end lines with CRLF"},
        {"quirks", &quirks,
         "For Chat Completions: odd ways in which real providers stream tool calls"}),
    .check = check_llm_reply,
};
