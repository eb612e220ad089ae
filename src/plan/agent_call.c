#include "src/base/utf8.h"
#include "src/plan/agent_call_state.h"
#include "src/plan/io.h"
#include "src/plan/pause_ticket.h"
#include "src/proto/a2a_card.h"
#include "src/proto/jsonrpc.h"
#include "src/proto/x402.h"

#define MAX_QUOTED_BYTES 500 /* of a body that is not JSON-RPC, in an error */

/* An HTTP reply, parsed and with no payment in it. */
struct answer {
    const struct io_reply *http;
    json_t *body; /* its JSON, or else its text as a string; NULL if it did not arrive whole */
    struct jsonrpc_reply rpc;
    struct buf fault; /* why it gave no task; empty if it did */
};

/* Requests */

static json_t *new_headers(const struct agent_call *call)
{
    json_t *headers =
        json_pack("{s:s, s:s}", "Content-Type", "application/json", "Accept", "application/json");
    const struct pause_ticket *ticket = call->resumed.ticket;
    const char *token = call->options.agent->auth.token;
    const char *extension = call->options.card->x402_extension;

    if (call->dialect->version)
        json_object_set_new(headers, A2A_VERSION_HEADER, json_string(call->dialect->version));
    if (token)
        json_object_set_new(headers, "Authorization", jsonx_format("Bearer %s", token));
    if (!extension && call->resumed.payment && ticket && !ticket->payment_header)
        extension = X402_EXTENSION_V0_1;
    if (extension)
        json_object_set_new(headers, call->dialect->extensions_header, json_string(extension));
    return headers;
}

/* Takes `params` and `headers`. With no `on_end`, nobody waits for the reply. */
static void post(struct agent_call *call, const char *method, json_t *params, json_t *headers,
                 void (*on_end)(void *arg, const struct io_reply *reply))
{
    struct io *io = call->options.io;
    struct span origin = a2a_url_split(call->options.agent->endpoint).origin;
    char *url = buf_format("%.*s%s", SPAN_ARGS(origin), call->path);
    struct uuid id = io_new_uuid(io);
    struct buf body = {0};

    if (call->tenant && call->dialect->version)
        json_object_set_new(params, "tenant", json_string(call->tenant));
    jsonrpc_write_request(&body, method, id.text, params);
    struct plan_call request = {
        .method = "POST",
        .url = url,
        .headers = headers,
        .body = buf_span(&body),
        .timeout_ms = on_end ? AGENT_REQUEST_TIMEOUT_MS : AGENT_CANCEL_TIMEOUT_MS,
        .max_reply_bytes = AGENT_MAX_REPLY_BYTES,
        .at_most_once = span_is(span_of(method), call->dialect->send_method),
    };
    if (on_end)
        call->pending = io_call(io, &request, (struct io_handler){.on_end = on_end, .arg = call});
    else
        io_call_detached(io, &request);

    buf_release(&body);
    json_decref(headers);
    free(url);
}

static json_t *new_task_params(const struct agent_call *call, const char *task_id)
{
    return json_pack("{s:s}", call->dialect->task_id_keys[call->task_id_key], task_id);
}

/* The task that may be running for this call, or NULL if there is none that it could name. */
static const char *running_task(const struct agent_call *call)
{
    if (call->body)
        return call->task.phase == A2A_RUNNING ? call->task.task_id : NULL;
    /* The client is told to send a payment in doubt again, so its task must still be there. */
    return call->payment == PAYMENT_NONE ? call->sent_task_id : NULL;
}

static void cancel_running_task(struct agent_call *call)
{
    const char *task_id = running_task(call);
    if (task_id)
        post(call, call->dialect->cancel_method, new_task_params(call, task_id), new_headers(call),
             NULL);
}

/* Replies */

static bool is_success(int status)
{
    return status >= 200 && status <= 299;
}

static void describe_body(struct buf *out, const json_t *body)
{
    struct buf text = {0};

    if (json_is_string(body))
        buf_add(&text, span_trim(jsonx_span(body)));
    else
        jsonx_write(&text, body);
    if (text.size > 0) {
        buf_add_text(out, ": ");
        buf_add(out, utf8_clip(buf_span(&text), MAX_QUOTED_BYTES));
    }
    buf_release(&text);
}

/* Makes the answer's task the call's latest, or says in answer->fault why there is none. */
static void take_task(struct agent_call *call, struct answer *answer)
{
    const struct io_reply *http = answer->http;
    struct a2a_reply task;
    struct error error;

    if (answer->rpc.is_error) {
        jsonrpc_describe_error(&answer->fault, &answer->rpc);
        if (!is_success(http->status))
            buf_printf(&answer->fault, " [HTTP %d]", http->status);
    } else if (!is_success(http->status) || !answer->rpc.result) {
        buf_printf(&answer->fault, "transport: HTTP %d%s", http->status,
                   is_success(http->status) ? " with no JSON-RPC result" : "");
        describe_body(&answer->fault, answer->body);
    } else if (!a2a_reply_read(answer->rpc.result, &task, &error)) {
        buf_printf(&answer->fault, "invalid reply: %s", error.message);
    } else {
        json_decref(call->body);
        call->body = json_incref(answer->body);
        call->task = task;
        agent_call_note_task(call);
    }
}

/* All that an agent says passes through here, and so is redacted before anything reads it. */
static struct answer receive(struct agent_call *call, const struct io_reply *http)
{
    struct answer answer = {.http = http};

    agent_call_note_receipt(call, x402_read_receipt(http->headers));
    if (http->outcome != PLAN_CALL_COMPLETE) {
        buf_printf(&answer.fault, "transport: %s", http->error);
        return answer;
    }

    struct error ignored;
    json_t *json = jsonx_parse(http->body, &ignored);
    answer.body = pauses_redact(call->options.pauses, json ? json : jsonx_string(http->body));
    answer.rpc = jsonrpc_read_reply(answer.body);
    take_task(call, &answer);
    return answer;
}

/* Whether the agent understood a request and turned it down, so that nothing came of it. */
static bool is_rejection(const struct answer *answer)
{
    int status = answer->http->status;
    if (!answer->body || status >= 500 || status == 408 || status == 429)
        return false;
    return answer->rpc.is_error ? answer->rpc.code != JSONRPC_INTERNAL_ERROR : status >= 300;
}

/* Polling */

static void report(void *arg)
{
    struct agent_call *call = arg;
    call->options.on_done(call->options.arg, &call->result);
}

static void on_polled(void *arg, const struct io_reply *http);

static void poll_task(void *arg)
{
    struct agent_call *call = arg;
    post(call, call->dialect->get_method, new_task_params(call, call->task.task_id),
         new_headers(call), on_polled);
}

static void poll_later(struct agent_call *call)
{
    call->pending = io_set_timer(call->options.io, call->wait_ms, poll_task, call);
    call->wait_ms *= 2;
    if (call->wait_ms > AGENT_SLOWEST_POLL_MS)
        call->wait_ms = AGENT_SLOWEST_POLL_MS;
}

static void follow_task(struct agent_call *call)
{
    call->poll_failures = 0;
    if (call->task.phase == A2A_RUNNING)
        poll_later(call);
    else
        agent_call_conclude_task(call);
}

/* Ends the handling of a reply. The owner may free the call, so nothing can follow this. */
static void leave(struct agent_call *call, struct answer *answer)
{
    json_decref(answer->body);
    buf_release(&answer->fault);
    if (call->result.state)
        report(call);
}

static void recover_from_poll(struct agent_call *call, const struct answer *answer)
{
    /* Bindu answers every malformed request with a parse error. */
    bool wrong_key =
        answer->rpc.code == JSONRPC_INVALID_PARAMS || answer->rpc.code == JSONRPC_PARSE_ERROR;
    bool may_pass = !is_rejection(answer) && answer->http->outcome != PLAN_CALL_TOO_LARGE;
    size_t next_key = call->task_id_key + 1;

    if (wrong_key && next_key < A2A_TASK_ID_KEYS && call->dialect->task_id_keys[next_key]) {
        call->task_id_key = next_key;
        poll_task(call);
    } else if (may_pass && ++call->poll_failures < AGENT_MAX_POLL_FAILURES) {
        if (call->wait_ms < AGENT_RETRY_POLL_MS)
            call->wait_ms = AGENT_RETRY_POLL_MS;
        poll_later(call);
    } else {
        if (wrong_key)
            call->task_id_key = 0;
        cancel_running_task(call);
        agent_call_conclude_failure(call, buf_span(&answer->fault));
    }
}

static void on_polled(void *arg, const struct io_reply *http)
{
    struct agent_call *call = arg;
    struct answer answer = receive(call, http);

    if (answer.fault.size == 0)
        follow_task(call);
    else
        recover_from_poll(call, &answer);
    leave(call, &answer);
}

/* Sending */

static void fail_send(struct agent_call *call, const struct answer *answer)
{
    bool nothing_sent = answer->http->outcome == PLAN_CALL_UNREACHABLE;

    if (nothing_sent && call->resumed.ticket)
        pauses_unclaim(call->options.pauses, call->options.agent);
    if (call->payment == PAYMENT_UNKNOWN && nothing_sent)
        call->payment = PAYMENT_NOT_SENT;
    else if (call->payment == PAYMENT_UNKNOWN && is_rejection(answer))
        call->payment = PAYMENT_REFUSED;
    if (answer->http->outcome == PLAN_CALL_TIMED_OUT)
        cancel_running_task(call);
    agent_call_conclude_failure(call, buf_span(&answer->fault));
}

static void send_message(struct agent_call *call);

/*
 * Whether an agent whose card says 1.0 has turned the version down, and so has done nothing. Even
 * then a payment is not sent twice.
 */
static bool may_fall_back(const struct agent_call *call, const struct answer *answer)
{
    bool lacks_version =
        answer->rpc.code == JSONRPC_METHOD_NOT_FOUND ||
        (answer->rpc.code == A2A_VERSION_NOT_SUPPORTED && answer->http->status != 401);
    return call->dialect == &a2a_v1_0 && lacks_version && call->payment == PAYMENT_NONE;
}

static void fall_back(struct agent_call *call, const struct answer *answer)
{
    call->result.warning = jsonx_format("the agent's card says A2A 1.0, but it answered %s with "
                                        "error %d, so the message was sent in 0.3",
                                        call->dialect->send_method, (int)answer->rpc.code);
    call->dialect = &a2a_v0_3;
    send_message(call);
}

static void on_sent(void *arg, const struct io_reply *http)
{
    struct agent_call *call = arg;
    struct answer answer = receive(call, http);

    if (answer.fault.size == 0)
        follow_task(call);
    else if (answer.body && http->status == 402)
        agent_call_conclude_402(call, http->headers, answer.body);
    else if (may_fall_back(call, &answer))
        fall_back(call, &answer);
    else
        fail_send(call, &answer);
    leave(call, &answer);
}

static void attach_payment(struct agent_call *call, json_t *headers, json_t *metadata)
{
    const char *header = call->resumed.ticket->payment_header;

    call->payment = PAYMENT_UNKNOWN;
    if (!header) {
        x402_submit(metadata, call->resumed.payment);
        return;
    }

    struct buf value = {0};
    x402_encode_payment(&value, call->resumed.payment);
    json_object_set_new(headers, header, jsonx_string(buf_span(&value)));
    buf_release(&value);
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

static void send_message(struct agent_call *call)
{
    const struct agent_call_options *options = &call->options;
    const struct pause_ticket *ticket = call->resumed.ticket;
    struct uuid message_id = io_new_uuid(options->io);
    call->new_task_id = io_new_uuid(options->io);
    json_t *headers = new_headers(call);
    json_t *metadata = json_pack("{s:s}", "skillId", options->skill->id);
    struct buf text = {0};

    add_message_text(&text, options->arguments);
    struct a2a_message message = {
        .text = buf_span(&text),
        .message_id = message_id.text,
        .context_id = options->context_id,
        .task_id = call->dialect->client_names_task ? call->new_task_id.text : NULL,
        .reference_task_id = options->agent->prior_task_id,
        .metadata = metadata,
    };
    if (ticket && ticket->remote_task_id) {
        message.task_id = ticket->remote_task_id;
        /* This session's id would contradict the task's own context, so it is a last resort. */
        if (!call->dialect->client_names_task)
            message.context_id = NULL;
    }
    if (ticket && ticket->context_id)
        message.context_id = ticket->context_id;
    if (ticket && call->resumed.payment)
        attach_payment(call, headers, metadata);

    call->sent_task_id = message.task_id;
    post(call, call->dialect->send_method, a2a_send_params(call->dialect, &message), headers,
         on_sent);
    json_decref(metadata);
    buf_release(&text);
}

static bool check_credentials(const struct plan_auth *auth, struct error *error)
{
    switch (auth->type) {
    case PLAN_AUTH_NONE:
        return true;
    case PLAN_AUTH_DID_SIGNED:
        return error_set(error, "transport: auth: this gateway cannot sign requests (did_signed)");
    case PLAN_AUTH_BEARER_ENV:
        if (!auth->token || !*auth->token)
            return error_set(error, "transport: auth: the variable %s is not set", auth->variable);
        break;
    case PLAN_AUTH_BEARER:
        break;
    }

    for (const char *c = auth->token; *c; c++) {
        if ((unsigned char)*c < ' ' || *c == 0x7F)
            return error_set(error, "transport: auth: the token holds a control character");
    }
    return true;
}

static bool check_may_send(const struct agent_call_options *options, struct error *error)
{
    if (pauses_halted(options->pauses))
        return error_set(error, "not sent: the plan is paused until the user responds, so call no "
                                "more agents and tell the user what is needed");
    /* The agent would answer with a new demand, and the client might pay twice for one thing. */
    if (pauses_payment_in_doubt(options->pauses, options->agent))
        return error_set(error, "not sent: the outcome of a payment to this agent is unknown");
    if (!options->card->dialect)
        return error_set(
            error, "not sent: the agent's card offers no JSON-RPC interface in A2A 1.0 or 0.3");
    return check_credentials(&options->agent->auth, error);
}

struct agent_call *agent_call_start(const struct agent_call_options *options)
{
    struct agent_call *call = mem_alloc(sizeof *call);
    *call = (struct agent_call){
        .options = *options,
        .task_id = mem_strdup(options->task_id),
        .context_id = mem_strdup(options->context_id),
        .arguments = jsonx_share(options->arguments),
        .dialect = options->card->dialect,
        .tenant = options->card->tenant,
        .path = options->card->path,
        .wait_ms = AGENT_FIRST_POLL_MS,
    };
    call->options.task_id = call->task_id;
    call->options.context_id = call->context_id;
    call->options.arguments = call->arguments;

    struct error error;
    if (!check_may_send(options, &error)) {
        agent_call_conclude_failure(call, span_of(error.message));
        call->pending = io_set_timer(options->io, 0, report, call);
        return call;
    }

    if (pauses_claim(options->pauses, options->agent, &call->resumed)) {
        call->dialect = call->resumed.ticket->dialect;
        call->path = call->resumed.ticket->path;
        call->tenant = call->resumed.ticket->tenant;
    }
    send_message(call);
    return call;
}

const struct agent_result *agent_call_abandon(struct agent_call *call, const char *reason)
{
    io_cancel(call->options.io, call->pending);
    if (!call->result.state) {
        cancel_running_task(call);
        agent_call_conclude_failure(call, span_of(reason));
    }
    return &call->result;
}

void agent_call_free(struct agent_call *call)
{
    if (!call)
        return;

    io_cancel(call->options.io, call->pending);
    json_decref(call->result.content);
    json_decref(call->result.title);
    json_decref(call->result.error);
    json_decref(call->result.a2a_state);
    json_decref(call->result.remote_task_id);
    json_decref(call->result.payment);
    json_decref(call->result.resume);
    json_decref(call->receipts);
    json_decref(call->body);
    json_decref(call->result.warning);
    json_decref(call->arguments);
    free(call->context_id);
    free(call->task_id);
    free(call);
}
