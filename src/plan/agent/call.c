#include "src/base/jsonx_exact.h"
#include "src/plan/agent/call_state.h"
#include "src/plan/agent/credentials.h"
#include "src/plan/agent/pause_ticket.h"
#include "src/plan/agent/verify.h"
#include "src/plan/planner.h"

/* Tells the owner, if the call has ended. The owner may free it, so nothing can follow this. */
static void report(void *arg)
{
    struct agent_call *call = arg;
    if (call->result.state)
        call->options.on_done(call->options.arg, &call->result);
}

/* Runs `next` once the call has credentials, or with the reason why it has none. */
static void with_credentials(struct agent_call *call, void (*next)(void *arg, const char *error))
{
    if (credentials_ready(call->credentials))
        next(call, NULL);
    else
        credentials_fetch(call->credentials, next, call);
}

/* Verifying */

static void finish_task(struct agent_call *call);

static void on_verified(void *arg, const struct verify_result *verdict)
{
    struct agent_call *call = arg;

    call->verified = verdict->verified;
    call->result.signatures = json_incref(verdict->signatures);
    if (verdict->error) {
        agent_call_conclude_failure(call, span_of(verdict->error));
    } else {
        call->may_quote_task = true;
        finish_task(call);
    }
    report(call);
}

/* A signature covers what the agent sent, so it is checked on a copy that is not redacted. */
static void verify_task(struct agent_call *call, const struct agent_answer *answer)
{
    struct error error;

    call->raw_body = jsonx_parse_exact(answer->http->body, "data", &error);
    if (!a2a_reply_read(jsonrpc_read_reply(call->raw_body).result, &call->raw_task, &error)) {
        agent_call_conclude_failure(call, span_of(error.message));
        return;
    }
    call->verify = verify_start(&(struct verify_options){
        .io = call->options.io,
        .identity = call->options.settings->identity,
        .agent = call->options.agent,
        .did = call->options.card->did,
        .task = &call->raw_task,
        .on_done = on_verified,
        .arg = call,
    });
}

/* Polling */

static void on_polled(void *arg, const struct io_reply *http);
static void poll_task(void *arg);

static void poll_after(struct agent_call *call, uint64_t *wait_ms)
{
    call->pending = io_set_timer(call->options.io, *wait_ms, poll_task, call);
    *wait_ms = *wait_ms * 2 < AGENT_SLOWEST_POLL_MS ? *wait_ms * 2 : AGENT_SLOWEST_POLL_MS;
}

/* Google's executor settles once its task has completed, and only a later poll shows how. */
static void finish_task(struct agent_call *call)
{
    if (!agent_call_awaits_receipt(call) || call->receipt_polls == AGENT_MAX_RECEIPT_POLLS) {
        agent_call_conclude_task(call);
        return;
    }
    if (call->receipt_polls++ == 0)
        call->wait_ms = AGENT_FIRST_POLL_MS;
    poll_after(call, &call->wait_ms);
}

/* The answer is in hand, and no later reply may replace it or fail the call. */
static void on_receipt_polled(void *arg, const struct io_reply *http)
{
    struct agent_call *call = arg;
    json_t *body = json_incref(call->body);
    struct a2a_reply task = call->task;
    struct agent_answer answer = agent_call_receive(call, http);

    json_decref(call->body);
    call->body = body;
    call->task = task;
    if (agent_answer_is_rejection(&answer))
        agent_call_conclude_task(call);
    else
        finish_task(call);
    agent_answer_release(&answer);
    report(call);
}

static void fail_poll(struct agent_call *call, struct span reason, bool may_pass)
{
    if (call->receipt_polls > 0) {
        finish_task(call);
    } else if (may_pass && ++call->poll_failures < AGENT_MAX_POLL_FAILURES) {
        if (call->poll_failures == 1)
            call->retry_ms =
                call->wait_ms > AGENT_RETRY_POLL_MS ? call->wait_ms : AGENT_RETRY_POLL_MS;
        poll_after(call, &call->retry_ms);
    } else {
        agent_call_post_cancel(call);
        agent_call_conclude_failure(call, reason);
    }
}

static void send_poll(void *arg, const char *error)
{
    struct agent_call *call = arg;

    if (!error) {
        agent_call_post_poll(call, call->receipt_polls > 0 ? on_receipt_polled : on_polled);
        return;
    }
    fail_poll(call, span_of(error), true);
    report(call);
}

static void poll_task(void *arg)
{
    with_credentials(arg, send_poll);
}

static void follow_task(struct agent_call *call, const struct agent_answer *answer)
{
    call->poll_failures = 0;
    if (call->task.phase == A2A_RUNNING)
        poll_after(call, &call->wait_ms);
    else if (call->task.is_stale && call->payment == PAYMENT_SENT)
        agent_call_conclude_failure(call, span_of("the task has not moved on from its demand"));
    else if (verify_is_wanted(call->options.agent))
        verify_task(call, answer);
    else
        finish_task(call);
}

static void recover_from_poll(struct agent_call *call, const struct agent_answer *answer)
{
    /* Bindu answers every malformed request with a parse error. */
    bool wrong_key =
        answer->rpc.code == JSONRPC_INVALID_PARAMS || answer->rpc.code == JSONRPC_PARSE_ERROR;
    size_t next_key = call->task_id_key + 1;
    if (wrong_key && next_key < A2A_TASK_ID_KEYS && call->dialect->task_id_keys[next_key]) {
        call->task_id_key = next_key;
        poll_task(call);
        return;
    }
    if (wrong_key)
        call->task_id_key = 0;

    bool gets_new_token = answer->http->status == 401 && !credentials_ready(call->credentials);
    bool may_pass = answer->http->outcome != PLAN_CALL_TOO_LARGE &&
                    (gets_new_token || !agent_answer_is_rejection(answer));
    fail_poll(call, buf_span(&answer->flaw), may_pass);
}

/* Acts on the reply to a message or a poll. One with no task and no demand goes to `recover`. */
static void take_reply(struct agent_call *call, const struct io_reply *http,
                       void (*recover)(struct agent_call *call, const struct agent_answer *answer))
{
    struct agent_answer answer = agent_call_receive(call, http);

    if (answer.flaw.size == 0)
        follow_task(call, &answer);
    else if (answer.body && http->status == 402)
        agent_call_conclude_402(call, http->headers, answer.body);
    else
        recover(call, &answer);
    agent_answer_release(&answer);
    report(call);
}

static void on_polled(void *arg, const struct io_reply *http)
{
    take_reply(arg, http, recover_from_poll);
}

/* Sending */

static void on_sent(void *arg, const struct io_reply *http);

/* Fails a call that reached no agent. A pause that it came to resume waits again. */
static void fail_unsent(struct agent_call *call, struct span reason)
{
    call->result.reached_agent = false;
    if (call->resumed.ticket)
        pauses_unclaim(call->options.pauses, call->options.agent);
    if (call->resumed.payment)
        call->payment = PAYMENT_NOT_SENT;
    agent_call_conclude_failure(call, reason);
}

/* Whether a failure says nothing about the task: the message may not have got as far as that. */
static bool leaves_task_alone(const struct agent_answer *answer)
{
    int status = answer->http->status;
    return answer->http->outcome == PLAN_CALL_BROKEN || status == 401 || status == 403 ||
           status == 408 || status == 429 || (status >= 500 && !answer->rpc.is_error) ||
           status == 503;
}

/* Whether the agent may have set to work, with its reply lost here or at a proxy. */
static bool is_reply_lost(const struct agent_answer *answer)
{
    const struct io_reply *http = answer->http;
    return http->outcome != PLAN_CALL_COMPLETE || http->status == 502 || http->status == 504;
}

static void fail_send(struct agent_call *call, const struct agent_answer *answer)
{
    if (answer->http->outcome == PLAN_CALL_UNREACHABLE) {
        fail_unsent(call, buf_span(&answer->flaw));
        return;
    }

    if (answer->http->outcome == PLAN_CALL_TIMED_OUT ||
        (!call->resumed.ticket && is_reply_lost(answer)))
        agent_call_post_cancel(call);
    else if (call->resumed.ticket && call->payment == PAYMENT_NONE && leaves_task_alone(answer))
        pauses_unclaim(call->options.pauses, call->options.agent);
    if (call->payment == PAYMENT_SENT && agent_answer_is_rejection(answer))
        agent_call_note_rejection(call, answer);
    agent_call_conclude_failure(call, buf_span(&answer->flaw));
}

/*
 * Whether an agent whose card says 1.0 has turned the version down, and so has done nothing. Even
 * then a payment is not sent twice.
 */
static bool may_fall_back(const struct agent_call *call, const struct agent_answer *answer)
{
    bool lacks_version =
        answer->rpc.code == JSONRPC_METHOD_NOT_FOUND ||
        (answer->rpc.code == A2A_VERSION_NOT_SUPPORTED && answer->http->status != 401);
    return call->dialect == &a2a_v1_0 && lacks_version && call->payment == PAYMENT_NONE;
}

static void fall_back(struct agent_call *call, const struct agent_answer *answer)
{
    call->result.warning = jsonx_format(
        "the agent's card says A2A 1.0, but it refused that with error %d, so 0.3 was used",
        (int)answer->rpc.code);
    call->dialect = &a2a_v0_3;
    agent_call_post_first(call, on_sent);
}

static void recover_from_send(struct agent_call *call, const struct agent_answer *answer)
{
    if (may_fall_back(call, answer))
        fall_back(call, answer);
    else
        fail_send(call, answer);
}

static void on_sent(void *arg, const struct io_reply *http)
{
    take_reply(arg, http, recover_from_send);
}

static void send_first(void *arg, const char *error)
{
    struct agent_call *call = arg;

    if (error) {
        fail_unsent(call, span_of(error));
        report(call);
        return;
    }
    call->has_sent = true;
    call->result.reached_agent = true;
    if (call->resumed.payment)
        call->payment = PAYMENT_SENT;
    agent_call_post_first(call, on_sent);
}

/* Starting and stopping */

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
            error, "not sent: the agent's card offers no JSON-RPC interface in A2A 1.0 or 0.3, "
                   "and this gateway has no gRPC or HTTP+JSON");
    return credentials_check(options->settings->identity, &options->agent->auth, error);
}

/*
 * A paywall answers before its agent has read a word, so a pause with no task does not bear out a
 * dialect. The agent's own card overrules a guess, and older pauses do not say that Bindu's is one.
 */
static void follow_ticket(struct agent_call *call, const struct pause_ticket *ticket)
{
    bool may_be_guess = ticket->dialect == &a2a_bindu || ticket->guessed;
    if (may_be_guess && !ticket->remote_task_id && !call->is_guessing)
        return;
    call->dialect = ticket->dialect;
    call->path = ticket->path;
    call->tenant = ticket->tenant;
    call->is_guessing = ticket->guessed;
}

/* A paywall would take the money even if the agent behind it then refused the message. */
static void refuse_to_guess(struct agent_call *call)
{
    const char *missing = call->options.card->missing;
    char *reason =
        buf_format("not sent: no agent card was found (%s), and a payment is not spent "
                   "on a guess at the agent's dialect",
                   missing ? missing : "none but a further folder's, which may be another agent's");
    fail_unsent(call, span_of(reason));
    free(reason);
    call->pending = io_set_timer(call->options.io, 0, report, call);
}

static void begin(void *arg)
{
    struct agent_call *call = arg;
    const struct agent_call_options *options = &call->options;
    struct error error;

    if (!check_may_send(options, &error)) {
        agent_call_conclude_failure(call, span_of(error.message));
        call->pending = io_set_timer(options->io, 0, report, call);
        return;
    }
    if (pauses_hold(options->pauses, options->agent, &call->hold))
        return;

    if (pauses_claim(options->pauses, options->agent, &call->resumed))
        follow_ticket(call, call->resumed.ticket);
    if (call->resumed.payment && call->is_guessing) {
        refuse_to_guess(call);
        return;
    }
    call->credentials =
        credentials_new(options->io, options->settings->identity, &options->agent->auth);
    with_credentials(call, send_first);
}

/* The call that paid is still ending, and its frames come first. */
static void begin_later(void *arg)
{
    struct agent_call *call = arg;
    call->pending = io_set_timer(call->options.io, 0, begin, call);
}

struct agent_call *agent_call_start(const struct agent_call_options *options)
{
    struct agent_call *call = mem_alloc(sizeof *call);
    *call = (struct agent_call){
        .options = *options,
        .task_id = mem_strdup(options->task_id),
        .context_id = mem_strdup(options->context_id),
        .arguments = jsonx_share(options->arguments),
        .hold = {.on_release = begin_later, .arg = call},
        .dialect = options->card->dialect,
        .path = options->card->path,
        .tenant = options->card->tenant,
        .is_guessing = options->card->missing || options->card->is_stand_in,
        .wait_ms = AGENT_FIRST_POLL_MS,
        .verified = "unknown",
        .may_quote_task = !verify_is_wanted(options->agent),
    };
    call->options.task_id = call->task_id;
    call->options.context_id = call->context_id;
    call->options.arguments = call->arguments;

    begin(call);
    return call;
}

static void stop_waiting(struct agent_call *call)
{
    io_cancel(call->options.io, call->pending);
    pause_hold_drop(&call->hold);
    if (call->credentials)
        credentials_cancel(call->credentials);
    verify_free(call->verify);
    call->verify = NULL;
}

const struct task_result *agent_call_abandon(struct agent_call *call, const char *reason)
{
    stop_waiting(call);
    if (call->result.state)
        return &call->result;

    if (call->receipt_polls > 0) {
        agent_call_conclude_task(call);
    } else if (call->has_sent) {
        agent_call_post_cancel(call);
        agent_call_conclude_failure(call, span_of(reason));
    } else {
        fail_unsent(call, span_of(reason));
    }
    return &call->result;
}

void agent_call_free(struct agent_call *call)
{
    if (!call)
        return;

    stop_waiting(call);
    credentials_free(call->credentials);
    json_decref(call->raw_body);
    task_result_release(&call->result);
    json_decref(call->receipts);
    json_decref(call->body);
    json_decref(call->arguments);
    free(call->context_id);
    free(call->task_id);
    free(call);
}
