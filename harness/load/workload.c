#include "harness/load/workload.h"

#include <string.h>

struct mock_agent *workload_start_agent(struct loop *loop, struct error *error)
{
    json_t *spec = json_pack("{ss ss}", "kind", "echo", "skill", WORKLOAD_SKILL);
    struct mock_agent *agent = mock_agent_new(
        loop, &(struct mock_agent_options){.name = WORKLOAD_AGENT, .spec = spec}, error);
    json_decref(spec);
    return agent;
}

json_t *workload_request(const char *tag, const char *agent_url)
{
    return json_pack("{ss s[{ss ss s[{ss}]}]}", "question", tag, "agents", "name", WORKLOAD_AGENT,
                     "endpoint", agent_url, "skills", "id", WORKLOAD_SKILL);
}

static json_t *deltas_of(const char *tag)
{
    json_t *deltas = json_array();
    for (int i = 1; i <= WORKLOAD_DELTAS; i++)
        json_array_append_new(deltas, jsonx_format("%s/%d ", tag, i));
    return deltas;
}

static bool holds_echo(const char *text, const char *tag)
{
    char *echo = buf_format("echo: %s\n", tag);
    bool holds = span_contains(span_of(text), echo);
    free(echo);
    return holds;
}

const char *workload_last_text(const struct mock_llm_request *request, enum llm_role role)
{
    const struct llm_message *last = llm_conversation_last(request->conversation, role);
    return last ? json_string_value(last->text) : NULL;
}

json_t *workload_pick_reply(void *arg, const struct mock_llm_request *request, struct error *error)
{
    const char *tag = workload_last_text(request, LLM_USER);
    const char *result = workload_last_text(request, LLM_TOOL);
    (void)arg;
    if (tag && !result)
        return json_pack("{ss s{ss}}", "call", WORKLOAD_TOOL, "with", "input", tag);
    if (tag && holds_echo(result, tag))
        return json_pack("{so}", "text", deltas_of(tag));
    error_set(error, "the request lacks the question, or the agent's echo of it");
    return NULL;
}

/* The data of the one event called `name`; NULL if there is none, or more. */
static const json_t *only_event(const struct event_stream *stream, const char *name)
{
    const json_t *data = NULL;
    size_t count = 0;
    for (size_t i = 0; i < stream->count; i++) {
        if (strcmp(stream->events[i].name, name) == 0 && count++ == 0)
            data = stream->events[i].data;
    }
    return count == 1 ? data : NULL;
}

static bool has_whole_answer(const char *tag, const struct event_stream *stream,
                             struct error *error)
{
    struct buf expected = {0};
    json_t *deltas = deltas_of(tag), *answer = plan_stream_answer(stream);
    for (size_t i = 0; i < json_array_size(deltas); i++)
        buf_add(&expected, jsonx_span(json_array_get(deltas, i)));
    bool whole = span_equal(jsonx_span(answer), buf_span(&expected)) ||
                 error_set(error, "the answer is \"%s\"", json_string_value(answer));
    json_decref(answer);
    json_decref(deltas);
    buf_release(&expected);
    return whole;
}

bool workload_is_whole(const char *tag, const struct event_stream *stream, struct error *error)
{
    if (!only_event(stream, "final")) {
        const char *message = jsonx_text(only_event(stream, "error"), "message");
        return error_set(error, "there is no final: %s", message ? message : "nor an error");
    }
    if (!jsonx_is(only_event(stream, "task.started"), "input.input", tag) ||
        !holds_echo(jsonx_text(only_event(stream, "task.artifact"), "content"), tag) ||
        !jsonx_is(only_event(stream, "task.finished"), "state", "completed"))
        return error_set(error, "its one task does not start, give the echo and complete");
    return has_whole_answer(tag, stream, error);
}
