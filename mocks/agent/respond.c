/* Results and events, in each binding's framing, tagged for a fault's edits. */
#include "mocks/agent/engine.h"

char *respond_tags(const struct call *call, const char *form)
{
    return buf_format("%s %s %s %s", call->operation, call->agent->dialect->name,
                      call->is_rest ? "rest" : "jsonrpc", form);
}

static void tag(const struct call *call, const char *form)
{
    char *tags = respond_tags(call, form);
    mock_exchange_tag(call->exchange, tags);
    free(tags);
}

static json_t *in_envelope(const struct call *call, json_t *result)
{
    if (call->is_rest)
        return result;
    return json_pack("{ss sO? so}", "jsonrpc", "2.0", "id", call->id, "result", result);
}

void respond_send(const struct call *call, int status, const char *form, json_t *body)
{
    const char *type =
        call->is_rest && call->agent->is_1_0 ? "application/a2a+json" : "application/json";
    char *text = jsonx_dump(body);
    json_decref(body);
    tag(call, form);
    mock_exchange_respond(call->exchange, status, type, span_of(text));
    free(text);
}

void respond_result(const struct call *call, json_t *result)
{
    respond_send(call, 200, "result", in_envelope(call, result));
}

int64_t respond_history_length(const struct call *call)
{
    int64_t length = jsonx_integer(call->params, "configuration.historyLength",
                                   jsonx_integer(call->params, "historyLength", -1));
    const char *fault = !length                 ? "history.zero"
                        : call_is(call, "get")  ? "history.get-limit"
                        : call_is(call, "list") ? "history.list-limit"
                                                : "history.send-limit";
    return breaks(call->agent, fault) ? -1 : length;
}

void respond_task(const struct call *call, const struct job *job)
{
    json_t *task = job_snapshot(job, respond_history_length(call));
    bool wraps = call_is(call, "send") != breaks(call->agent, "model.wrapper");
    mock_exchange_note(call->exchange, ", answered %s", task_state(task));
    respond_result(call, (wraps ? spell_payload : spell)(call->agent, call->is_rest, task));
    json_decref(task);
}

void respond_begin_stream(const struct call *call)
{
    tag(call, "head");
    mock_exchange_note(call->exchange, ", streamed");
    mock_exchange_add_header(call->exchange, "Cache-Control", "no-cache");
    mock_exchange_begin(call->exchange, 200, "text/event-stream");
}

void respond_event(const struct call *call, const char *form, json_t *payload)
{
    struct mock_reply event = {0};
    json_t *data = in_envelope(call, spell_payload(call->agent, call->is_rest, payload));
    char *tags = respond_tags(call, form);
    jsonx_write(&event.body, data);
    int times = fault_apply(call->agent->fault, tags, &event);
    char *framed = buf_format(event.is_raw ? "%s" : "data: %s\n\n", buf_text(&event.body));
    while (times--)
        mock_exchange_write(call->exchange, span_of(framed));
    free(framed);
    free(tags);
    mock_reply_release(&event);
    json_decref(data);
    json_decref(payload);
}
