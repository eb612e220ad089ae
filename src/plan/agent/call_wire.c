#include <string.h>

#include "src/base/jsonx_count.h"
#include "src/base/utf8.h"
#include "src/net/url.h"
#include "src/plan/agent/call_state.h"
#include "src/plan/agent/credentials.h"
#include "src/plan/agent/pause_ticket.h"
#include "src/proto/a2a_card.h"
#include "src/proto/x402.h"

#define MAX_QUOTED_BYTES 500 /* of a body that is not JSON-RPC, in an error */

/* Requests */

static json_t *new_headers(const struct agent_call *call)
{
    json_t *headers = json_pack("{ss ss ss*}", "Content-Type", "application/json", "Accept",
                                "application/json", A2A_VERSION_HEADER, call->dialect->version);
    const struct pause_ticket *ticket = call->resumed.ticket;
    const char *extension = call->options.card->x402_extension;

    if (!extension && call->resumed.payment && ticket && !ticket->payment_header)
        extension = X402_EXTENSION_V0_1;
    if (extension)
        json_object_set_new(headers, call->dialect->extensions_header, json_string(extension));
    return headers;
}

/* A paywall may charge for every request, so the one that is paid for has to bring the result. */
static bool pays_in_header(const struct agent_call *call)
{
    const struct pause_ticket *ticket = call->resumed.ticket;
    return call->resumed.payment && ticket && ticket->payment_header;
}

/* The headers of a call's first request, which is the one that pays. */
static json_t *new_first_headers(const struct agent_call *call)
{
    json_t *headers = new_headers(call);
    const struct pause_ticket *ticket = call->resumed.ticket;
    if (!pays_in_header(call))
        return headers;

    struct buf value = {0};
    x402_encode_payment(&value, call->resumed.payment);
    json_object_set_new(headers, ticket->payment_header, jsonx_string(buf_span(&value)));
    buf_release(&value);
    return headers;
}

/* Takes `params`. With no `on_end`, nobody waits for the reply. */
static void post(struct agent_call *call, const char *method, json_t *params, bool is_first,
                 agent_reply_fn *on_end)
{
    struct io *io = call->options.io;
    struct span origin = url_slice(call->options.agent->endpoint).origin;
    char *url = buf_format("%.*s%s", SPAN_ARGS(origin), call->path);
    json_t *headers = is_first ? new_first_headers(call) : new_headers(call);
    struct uuid id = io_new_uuid(io);
    struct buf body = {0};

    if (call->tenant && call->dialect->version)
        json_object_set_new(params, "tenant", json_string(call->tenant));
    jsonrpc_write_request(&body, method, id.text, params);
    credentials_add(call->credentials, headers, buf_span(&body));

    struct plan_call request = {
        .purpose = method,
        .method = "POST",
        .url = url,
        .headers = headers,
        .body = buf_span(&body),
        .timeout_ms = on_end ? AGENT_REQUEST_TIMEOUT_MS : AGENT_CANCEL_TIMEOUT_MS,
        .max_reply_bytes = AGENT_MAX_REPLY_BYTES,
        .at_most_once = is_first,
    };
    if (is_first && pays_in_header(call))
        request.timeout_ms = 0; /* only the plan's deadline */
    if (on_end)
        call->pending = io_call(io, &request, (struct io_handler){.on_end = on_end, .arg = call});
    else
        io_call_detached(io, &request);

    buf_release(&body);
    json_decref(headers);
    free(url);
}

/* A lone `input` goes as it is, and any other arguments as JSON. */
static void add_message_text(struct buf *out, const json_t *arguments)
{
    const json_t *input = json_object_get(arguments, "input");
    if (json_is_string(input) && json_object_size(arguments) == 1)
        buf_add(out, jsonx_span(input));
    else
        jsonx_write(out, arguments);
}

/* The context that the agent last gave in this plan; before that, the session if it may be named.
 */
static const char *context_of(const struct agent_call *call)
{
    const char *given = jsonx_text(call->options.card->memory, "context_id");
    if (given)
        return given;
    return call->dialect->agent_names_context ? NULL : call->options.context_id;
}

static void post_message(struct agent_call *call, agent_reply_fn *on_end)
{
    const struct agent_call_options *options = &call->options;
    const struct pause_ticket *ticket = call->resumed.ticket;
    struct uuid message_id = io_new_uuid(options->io);
    json_t *metadata = json_pack("{ss}", "skillId", options->skill->id);
    struct buf text = {0};

    call->new_task_id = io_new_uuid(options->io);
    add_message_text(&text, options->arguments);
    struct a2a_message message = {
        .text = buf_span(&text),
        .message_id = message_id.text,
        .context_id = context_of(call),
        .task_id = call->dialect->client_names_task ? call->new_task_id.text : NULL,
        .reference_task_id = options->agent->prior_task_id,
        .metadata = metadata,
        .waits = pays_in_header(call),
    };
    if (ticket && ticket->remote_task_id) {
        message.task_id = ticket->remote_task_id;
        /* This session's id would contradict the task's own context, so it is a last resort. */
        if (!call->dialect->client_names_task)
            message.context_id = NULL;
    }
    if (ticket && ticket->context_id)
        message.context_id = ticket->context_id;
    if (ticket && !ticket->payment_header && call->resumed.payment)
        x402_submit(metadata, call->resumed.payment);

    call->sent_task_id = message.task_id;
    post(call, call->dialect->send_method, a2a_send_params(call->dialect, &message), true, on_end);
    json_decref(metadata);
    buf_release(&text);
}

static json_t *new_task_params(const struct agent_call *call, const char *task_id)
{
    return json_pack("{ss}", call->dialect->task_id_keys[call->task_id_key], task_id);
}

void agent_call_post_first(struct agent_call *call, agent_reply_fn *on_end)
{
    const struct pause_ticket *ticket = call->resumed.ticket;
    if (!ticket || !ticket->polling) {
        post_message(call, on_end);
        return;
    }

    call->sent_task_id = ticket->remote_task_id;
    post(call, call->dialect->get_method, new_task_params(call, call->sent_task_id), true, on_end);
}

void agent_call_post_poll(struct agent_call *call, agent_reply_fn *on_end)
{
    post(call, call->dialect->get_method, new_task_params(call, call->task.task_id), false, on_end);
}

/* The task that may be running for this call, or NULL if there is none that it could name. */
static const char *running_task(const struct agent_call *call)
{
    if (call->body)
        return call->task.phase == A2A_RUNNING ? call->task.task_id : NULL;
    /* The client is told to send a payment in doubt again, so its task must still be there. */
    return call->payment == PAYMENT_NONE ? call->sent_task_id : NULL;
}

void agent_call_post_cancel(struct agent_call *call)
{
    const char *task_id = running_task(call);
    if (task_id)
        post(call, call->dialect->cancel_method, new_task_params(call, task_id), false, NULL);
}

/* Replies */

/* Takes a value that came from the agent, and returns it with no payment or token in it. */
static json_t *without_secrets(const struct agent_call *call, json_t *value)
{
    value = pauses_redact(call->options.pauses, value);
    return credentials_redact(call->credentials, value);
}

/* Appends the start of a text in which no word is the protocol's. */
static void quote(struct buf *out, const struct agent_call *call, struct span text)
{
    json_t *clean = without_secrets(call, jsonx_string(text));
    buf_add(out, utf8_clip(jsonx_span(clean), MAX_QUOTED_BYTES));
    json_decref(clean);
}

static void describe_body(struct buf *out, const struct agent_call *call, const json_t *body)
{
    struct buf text = {0};

    if (json_is_string(body))
        buf_add(&text, span_trim(jsonx_span(body)));
    else
        jsonx_write(&text, body);
    if (text.size > 0) {
        buf_add_text(out, ": ");
        quote(out, call, buf_span(&text));
    }
    buf_release(&text);
}

/* Only the reply to a message counts: polls of two tasks would take turns at changing it. */
static void keep_context(const struct agent_call *call, const struct a2a_reply *task)
{
    if (!call->body && !call->dialect->client_names_task && span_of(task->context_id).size > 0)
        json_object_set_new(call->options.card->memory, "context_id",
                            json_string(task->context_id));
}

/*
 * A redirect that gets this far was not followed. Its query and its body are left out, since they
 * may repeat the endpoint's query, which may be a credential. False if the reply is no redirect.
 */
static bool describe_redirect(struct buf *out, const struct agent_call *call,
                              const struct io_reply *http)
{
    const char *location = jsonx_text(http->headers, "location");
    if (http->status / 100 != 3 || !location)
        return false;

    buf_add_text(out, " to ");
    quote(out, call, span_slice(span_of(location), 0, strcspn(location, "?#")));
    buf_add_text(out, ", a redirect that is not followed");
    return true;
}

/* Makes the answer's task the call's latest, or says in answer->flaw why there is none. */
static void take_task(struct agent_call *call, struct agent_answer *answer)
{
    const struct io_reply *http = answer->http;
    struct a2a_reply task;
    struct error error;

    if (answer->rpc.is_error) {
        jsonrpc_describe_error(&answer->flaw, &answer->rpc);
        if (!io_reply_is_success(http))
            buf_printf(&answer->flaw, " [HTTP %d]", http->status);
    } else if (!io_reply_is_success(http) || !answer->rpc.result) {
        buf_printf(&answer->flaw, "transport: HTTP %d%s", http->status,
                   io_reply_is_success(http) ? " with no JSON-RPC result" : "");
        if (!describe_redirect(&answer->flaw, call, http))
            describe_body(&answer->flaw, call, answer->body);
    } else if (!a2a_reply_read(answer->rpc.result, &task, &error)) {
        buf_printf(&answer->flaw, "invalid reply: %s", error.message);
    } else {
        keep_context(call, &task);
        json_decref(call->body);
        call->body = json_incref(answer->body);
        call->task = task;
        /* @a2a-js/sdk 1.3.0 may answer a follow-up with the task as it stood, and then go on. */
        if (task.is_stale && call->stale_replies++ < AGENT_MAX_STALE_POLLS)
            call->task.phase = A2A_RUNNING;
        agent_call_note_task(call);
    }
}

static struct agent_answer read_answer(struct agent_call *call, const struct io_reply *http)
{
    struct agent_answer answer = {.http = http};

    if (http->status == 401)
        credentials_refused(call->credentials);
    agent_call_note_receipt(call, x402_read_receipt(http->headers));
    if (http->outcome != PLAN_CALL_COMPLETE) {
        buf_printf(&answer.flaw, "transport: %s", http->error);
        return answer;
    }

    struct error error;
    json_t *json = a2a_reply_parse(http->body, &error);
    if (!json && !jsonx_count_fits(http->body, JSONX_MAX_VALUES, &error)) {
        buf_printf(&answer.flaw, "transport: the reply has %s", error.message);
        return answer;
    }
    answer.body = without_secrets(call, json ? json : jsonx_string(http->body));
    answer.rpc = jsonrpc_read_reply(answer.body);
    take_task(call, &answer);
    return answer;
}

struct agent_answer agent_call_receive(struct agent_call *call, const struct io_reply *http)
{
    struct agent_answer answer = read_answer(call, http);
    const char *missing = call->options.card->missing;

    /* An agent that has given a task understands the dialect, however it was chosen. */
    if (answer.flaw.size > 0 && missing && !call->body && !call->resumed.ticket)
        buf_printf(&answer.flaw, "; no agent card was found (%s), so Bindu's dialect was assumed",
                   missing);
    return answer;
}

bool agent_answer_is_rejection(const struct agent_answer *answer)
{
    int status = answer->http->status;
    if (!answer->body || status >= 500 || status == 408 || status == 429)
        return false;
    return answer->rpc.is_error ? answer->rpc.code != JSONRPC_INTERNAL_ERROR : status >= 300;
}

void agent_answer_release(struct agent_answer *answer)
{
    json_decref(answer->body);
    buf_release(&answer->flaw);
}
