#include "harness/drift/verify.h"

#include <string.h>

#include "harness/drift/ids.h"
#include "harness/traffic/redact.h"
#include "mocks/x402/x402.h"

struct verifier {
    const struct verify_options *options;
    struct live *live;
    json_t *ids;
    json_t *lost;     /* recorded tasks that have no live twin, each with the reason */
    json_t *statuses; /* the latest of each recorded task */
};

/* One recorded exchange. */
struct turn {
    const struct fixture_exchange *exchange;
    json_t *request; /* NULL if the body is not JSON */
    char *task_id;   /* the one that the request names, as recorded; may be NULL */
    struct reply recorded;
};

static void turn_init(struct turn *turn, const struct fixture_exchange *exchange)
{
    struct error not_json;
    *turn = (struct turn){.exchange = exchange,
                          .request = jsonx_parse(buf_span(&exchange->request.body), &not_json)};
    turn->task_id = mem_strdup(view_named_task(json_object_get(turn->request, "params")));
    const struct fixture_response *response = &exchange->response;
    reply_read(&turn->recorded, response->status, &response->headers, buf_span(&response->body));
}

static void turn_release(struct turn *turn)
{
    json_decref(turn->request);
    free(turn->task_id);
    reply_release(&turn->recorded);
}

/* Errs towards yes: the name anywhere in the body is enough. */
static bool may_pay(const struct turn *turn)
{
    const struct fixture_request *request = &turn->exchange->request;
    char *plain = turn->request ? jsonx_dump(turn->request) : span_copy(buf_span(&request->body));
    bool pays = x402_has_payment(NULL, &request->headers) || strstr(plain, X402_PAYLOAD_KEY);
    free(plain);
    return pays;
}

/* Only there does the client name a new task, and does a poll say `taskId`. */
static bool is_bindus(const json_t *task)
{
    return json_object_get(task, "context_id");
}

/* Whether the recorded reply shows that the agent knew a task that the recording never started. */
static bool needs_older_task(const struct verifier *verifier, const struct turn *turn)
{
    if (!turn->task_id || json_object_get(verifier->ids, turn->task_id))
        return false;
    const json_t *task = reply_task(&turn->recorded);
    if (task)
        return !(jsonx_get(turn->request, "params.message") && is_bindus(task));
    const json_t *error = json_object_get(turn->recorded.body, "error");
    return error_kind_is_named(ERROR_TASK_NOT_CANCELABLE, error) ||
           (jsonx_get(error, "code") && !error_kind_is_named(ERROR_TASK_NOT_FOUND, error) &&
            span_contains(buf_span(&turn->exchange->response.body), turn->task_id));
}

static void lose_task(struct verifier *verifier, const struct turn *turn, const char *reason)
{
    const char *ids[] = {turn->task_id, jsonx_text(reply_task(&turn->recorded), "id")};
    for (size_t i = 0; i < COUNT_OF(ids); i++)
        if (ids[i] && !json_object_get(verifier->lost, ids[i]))
            json_object_set_new(verifier->lost, ids[i], json_string(reason));
}

/* NULL if the request can be sent. */
static const char *reason_to_skip(struct verifier *verifier, const struct turn *turn)
{
    const struct fixture_request *request = &turn->exchange->request;
    const char *reason = NULL;
    if (may_pay(turn))
        reason = "a payment is never sent again";
    else if (request->target[0] != '/')
        reason = "the recorded request has no path that can be sent";
    else if (strstr(request->target, REDACTED) || span_contains(buf_span(&request->body), REDACTED))
        reason = "a secret was removed from the request";
    else if (turn->exchange->response.cut || turn->exchange->response.abandoned)
        reason = "the recorded reply stops early";
    if (reason) {
        if (jsonx_get(turn->request, "params.message"))
            lose_task(verifier, turn, "an earlier message of its task was not sent");
        return reason;
    }
    if (needs_older_task(verifier, turn))
        lose_task(verifier, turn, "its task began before the recording");
    return turn->task_id ? json_string_value(json_object_get(verifier->lost, turn->task_id)) : NULL;
}

/* A new request that asks how `task` stands, in the dialect of the turn's own. */
static json_t *make_poll(const struct turn *turn, const json_t *task)
{
    const char *method = jsonx_text(turn->request, "method");
    if (operation_of_method(method) == OP_GET)
        return jsonx_share(turn->request);
    const char *get = operation_method(OP_GET, strchr(method, '/') ? DIALECT_0_3 : DIALECT_1_0);
    const struct a2a_request poll = {OP_GET, jsonx_text(task, "id")};
    return json_pack("{ss ss sO* so}", "jsonrpc", "2.0", "method", get, "id",
                     json_object_get(turn->request, "id"), "params",
                     a2a_request_params(&poll, is_bindus(task) ? IN_BINDU : IN_0_3, true));
}

/* Brings the task in *reply up to date. A reply with no task replaces it whole. */
static bool poll_task(struct live *live, const struct turn *turn, struct reply *reply)
{
    json_t *task = reply_task(reply);
    json_t *poll = make_poll(turn, task);
    bool answered = live_ask(live, turn->exchange, poll);
    json_decref(poll);
    if (reply_task(&live->reply)) {
        json_object_clear(task);
        json_object_update(task, reply_task(&live->reply));
    } else {
        reply_release(reply);
        *reply = live->reply;
        live->reply = (struct reply){0};
    }
    return answered;
}

/* How long a task that differs from the recording may yet take to agree with it. */
static uint64_t patience_ms(const struct live *live, const struct turn *turn,
                            const struct reply *reply)
{
    if (!reply_task(&turn->recorded) || reply_is_running(&turn->recorded) ||
        !jsonx_text(turn->request, "method") || !reply_task(reply) ||
        state_is_terminal(view_state(reply_task(reply))))
        return 0;
    return reply_is_running(reply) || live->timeout_ms < VERIFY_PAUSE_GRACE_MS
               ? live->timeout_ms
               : VERIFY_PAUSE_GRACE_MS;
}

/* Sends the request and follows its task. False if a request got no whole reply. */
static bool converse(struct live *live, const struct turn *turn, struct reply *reply,
                     struct drift *drift)
{
    if (!live_ask(live, turn->exchange, turn->request))
        return false;
    *reply = live->reply;
    live->reply = (struct reply){0};
    uint64_t since_ms = loop_now_ms(live->loop);
    for (uint64_t delay_ms = VERIFY_FIRST_POLL_MS;;) {
        reply_compare(drift, &turn->recorded, reply);
        if (!drift->count || loop_now_ms(live->loop) - since_ms >= patience_ms(live, turn, reply))
            return true;
        drift_release(drift);
        live_sleep(live, delay_ms);
        delay_ms = delay_ms * 2 < VERIFY_MAX_POLL_MS ? delay_ms * 2 : VERIFY_MAX_POLL_MS;
        if (!poll_task(live, turn, reply))
            return false;
    }
}

static void describe_drift(struct result *result, const struct drift *drift,
                           const struct turn *turn, const struct reply *reply)
{
    struct failure *failure = result_fail(result, NULL, "%zu difference%s from the recording",
                                          drift->count, drift->count == 1 ? "" : "s");
    for (size_t i = 0; i < drift->count && i < DRIFT_MAX_LINES; i++)
        failure_note(failure, "%s", drift->lines[i]);
    if (drift->count > DRIFT_MAX_LINES)
        failure_note(failure, "and %zu more", drift->count - DRIFT_MAX_LINES);
    if (reply->status == 401 && turn->recorded.status != 401)
        failure_note(failure, "a recording holds no credentials: see --bearer-env and --header");
    else if (reply->status != turn->recorded.status && turn->exchange->redacted)
        failure_note(failure, "a header whose value was removed is sent only if --header gives it");
    if (reply_is_running(reply) && reply_task(&turn->recorded) &&
        !reply_is_running(&turn->recorded))
        failure_note(failure, "the task was still running when --timeout ran out");
}

/* An agent may acknowledge the answer to a pause before it has changed the task's status. */
static void track_status(struct verifier *verifier, struct turn *turn)
{
    const json_t *task = reply_task(&turn->recorded);
    if (!task)
        return;
    const char *id = jsonx_text(task, "id");
    json_t *status = json_object_get(task, "status");
    turn->recorded.stale = jsonx_get(turn->request, "params.message") &&
                           jsonx_text(status, "timestamp") &&
                           json_equal(status, json_object_get(verifier->statuses, id));
    json_object_set(verifier->statuses, id, status);
}

static void judge(struct verifier *verifier, struct turn *turn, struct result *result)
{
    struct drift drift = {.rules = verifier->options->rules};
    struct reply reply = {0};
    track_status(verifier, turn);
    ids_refresh(verifier->ids, json_object_get(turn->request, "params"));
    if (!converse(verifier->live, turn, &reply, &drift))
        result_fail(result, NULL, "no whole reply: %s", verifier->live->error.message);
    else if (drift.count)
        describe_drift(result, &drift, turn, &reply);
    ids_learn(verifier->ids, turn->recorded.body, reply.body);
    if (reply_task(&turn->recorded) && !reply_task(&reply))
        lose_task(verifier, turn, "the live agent's earlier reply had no task");
    reply_release(&reply);
    drift_release(&drift);
}

static struct result *name_result(const char *fixture, size_t index, const struct turn *turn)
{
    const struct fixture_request *request = &turn->exchange->request;
    const char *method = jsonx_text(turn->request, "method");
    char *id = buf_format("%s/%03zu", fixture, index + 1);
    char *name = method ? mem_strdup(method)
                        : buf_format("%s %.*s", request->method, (int)strcspn(request->target, "?"),
                                     request->target);
    struct result *result = result_new(id, name, NULL);
    free(id);
    free(name);
    return result;
}

static bool verify_exchange(struct verifier *verifier, size_t index)
{
    const struct verify_options *options = verifier->options;
    struct turn turn;
    turn_init(&turn, &options->fixture->exchanges[index]);
    struct result *result = name_result(options->name, index, &turn);
    uint64_t started_ms = loop_now_ms(verifier->live->loop);
    const char *reason = reason_to_skip(verifier, &turn);
    if (reason)
        result_skip(result, "%s", reason);
    else
        judge(verifier, &turn, result);
    result->duration_ms = loop_now_ms(verifier->live->loop) - started_ms;
    turn_release(&turn);

    bool reached = verifier->live->ending != ENDING_UNREACHABLE;
    if (reached)
        options->on_result(options->arg, result);
    else
        result_free(result);
    return reached;
}

bool verify_fixture(const struct verify_options *options, struct error *error)
{
    struct verifier verifier = {.options = options,
                                .live = options->live,
                                .ids = json_object(),
                                .lost = json_object(),
                                .statuses = json_object()};
    bool reached = true;
    for (size_t i = 0; reached && i < options->fixture->count; i++)
        if (!strcmp(options->fixture->exchanges[i].party, FIXTURE_AGENT))
            reached = verify_exchange(&verifier, i);
    json_decref(verifier.ids);
    json_decref(verifier.lost);
    json_decref(verifier.statuses);
    return reached || error_set(error, "cannot reach the agent: %s", options->live->error.message);
}
