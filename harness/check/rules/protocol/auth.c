/* Credentials: calls without them, a second caller, and tasks that ask for authorization. */
#include "harness/check/outcome.h"
#include "harness/check/rules/card/security.h"
#include "harness/check/tasks.h"
#include "src/base/crypto.h"

static const struct check checks[] = {
    {"auth.missing",
     "Every operation refuses a call without the credentials that the card requires",
     {{LEVEL_MUST, "7.4"}, {LEVEL_MUST, "4.4"}},
     "Authenticate before routing, on each binding and for streams too"},
    {"auth.invalid",
     "Every operation refuses invalid credentials",
     {{LEVEL_MUST, "3.3.2"}, {LEVEL_MUST, "4.4"}},
     "Verify the credential, not only that there is one"},
    {"auth.status",
     "A refusal for credentials has the binding's own code",
     {{LEVEL_SHOULD, "7.4"}, {LEVEL_SHOULD, "4.4"}},
     "Answer with HTTP 401 or 403; in gRPC, with UNAUTHENTICATED or PERMISSION_DENIED"},
    {"auth.challenge",
     "HTTP 401 comes with a challenge",
     {{LEVEL_SHOULD, "3.3.2"}, {LEVEL_SHOULD, "4.4"}},
     "Name the scheme in a header, as in \"WWW-Authenticate: Bearer\"",
     "no call was answered with HTTP 401"},
    {"auth.foreign-get",
     "A caller cannot get another's task",
     {{LEVEL_MUST, "13.1"}},
     "Store each task's owner, and look tasks up by owner and id"},
    {"auth.foreign-hidden",
     "Another caller's task is refused just as one that does not exist",
     {{LEVEL_SHOULD, "3.3.2"}}, /* a MUST there, beside an example that answers 403 */
     "Answer TaskNotFound, so that ids cannot be probed"},
    {"auth.foreign-list",
     "A list holds none of another caller's tasks, with or without a filter",
     {{LEVEL_MUST, "13.1"}},
     "Filter by owner before any filter of the request"},
    {"auth.foreign-operations",
     "Cancel, subscribe and push operations refuse another caller's task",
     {{LEVEL_MUST, "13.1"}},
     "Check the owner before anything else about the task"},
    {"auth.task-state",
     "An agent asks for authorization with a task in auth-required",
     {{LEVEL_MUST, "7.6.1"}, {LEVEL_SHOULD, "4.5"}},
     "Use that state, not input-required or a bare message"},
    {"auth.task-message",
     "A task in auth-required has a status message that says what is needed",
     {{LEVEL_SHOULD, "7.6.1"}, {LEVEL_SHOULD, "4.5"}}, /* a MUST, unless agreed out of band */
     "Put a message in the status"},
    {"auth.task-continues",
     "A task in auth-required accepts a message",
     {{LEVEL_SHOULD, "7.6.1"}},
     "Let the client answer, if only to decline"},
    {0},
};

static bool is_offered(const struct probe *probe, enum operation operation)
{
    const json_t *card = probe->agent->card;
    if (operation == OP_STREAM || operation == OP_SUBSCRIBE)
        return json_is_true(view_get(card, "capabilities.streaming"));
    if (operation >= OP_PUSH_CREATE && operation <= OP_PUSH_DELETE &&
        !json_is_true(view_get(card, "capabilities.pushNotifications")))
        return false;
    return binding_offers(probe->interface, operation);
}

/* Waits for a whole reply, or for the first event of a stream. */
static const struct exchange *first_answer(struct probe *probe, struct draft *draft)
{
    const struct exchange *got = wire_start(probe, draft);
    if (wire_next(probe, got))
        wire_close(probe, got);
    return got;
}

static bool was_served(const struct exchange *got)
{
    return got->is_stream ? got->event_count && got->events[0]->payload.result
                          : view_succeeded(got);
}

/* Strangers */

/* `twin` is a call with the right credentials. How a refusal is worded can be judged without it. */
static void judge_refusal(struct probe *probe, const char *id, const struct exchange *got,
                          const struct exchange *twin)
{
    struct probe wary = *probe;
    wary.twin = twin;
    enum error_kind error = view_error(got);
    bool was_cut = got->ending == ENDING_UNREACHABLE || got->ending == ENDING_BROKEN;
    if (was_served(got)) {
        check_fail(probe, id, got, NULL, NULL, "the call was served: %s", view_outcome(got).text);
    } else if (was_cut && security_has_mutual_tls(probe->agent->card)) {
        check_pass(&wary, id);
    } else if (error == ERROR_NONE || error == ERROR_RATE_LIMITED ||
               error == ERROR_PAYMENT_REQUIRED || error == ERROR_METHOD_NOT_FOUND) {
        check_skip(probe, id, "%s", view_outcome(got).text);
    } else {
        /* 1.0 lets JSON-RPC refuse with an error of its own. */
        bool is_custom = error == ERROR_OTHER && got->status == 200 &&
                         probe->interface->binding->has_envelope &&
                         probe_dialect(probe) == DIALECT_1_0;
        check_pass(&wary, id);
        check_that(probe, "auth.status", view_turned_away(got) || is_custom, got, NULL, NULL, "%s",
                   view_outcome(got).text);
    }
    if (got->status == 401)
        check_that(probe, "auth.challenge", headers_get(&got->headers, "WWW-Authenticate") != NULL,
                   got, NULL, NULL, "WWW-Authenticate is missing");
}

/*
 * Tries each operation, until one lets a stranger in. Those that could change a task are given one
 * that does not exist, and the webhook is the agent itself, so that being let in does no harm.
 */
static void call_as_stranger(struct probe *probe, const char *id, bool with_false_credentials)
{
    static const enum operation operations[] = {
        OP_GET,      OP_LIST,      OP_CANCEL,      OP_SUBSCRIBE, OP_PUSH_CREATE,
        OP_PUSH_GET, OP_PUSH_LIST, OP_PUSH_DELETE, OP_SEND,      OP_STREAM};
    const char *task_id = tasks_shared(probe, TASK_FINISHED)->id;
    const struct exchange *twin = tasks_get_valid(probe);
    struct uuid unknown = crypto_uuid();
    for (size_t i = 0; i < COUNT_OF(operations) && !check_is_broken(probe, id); i++) {
        struct a2a_request request = {operations[i], .caller = CALLER_NOBODY, .odd = true};
        if (!is_offered(probe, request.operation))
            continue;
        bool reads = request.operation == OP_GET || request.operation == OP_PUSH_LIST;
        if (operation_is_message(request.operation))
            request.waiting = WAITING_RETURN_AT_ONCE;
        else if (request.operation != OP_LIST)
            request.task_id = reads && task_id ? task_id : unknown.text;
        if (request.operation >= OP_PUSH_CREATE)
            request.push = (struct push_config){probe->agent->origin, unknown.text};
        struct draft draft = wire_draft(probe, &request);
        if (with_false_credentials)
            security_add_false_credentials(probe->agent->card, &draft);
        judge_refusal(probe, id, first_answer(probe, &draft), twin);
    }
}

static void probe_strangers(struct probe *probe)
{
    call_as_stranger(probe, "auth.missing", false);
    if (check_is_broken(probe, "auth.missing"))
        check_skip(probe, "auth.invalid", "the agent serves calls with no credentials at all");
    else if (security_has_mutual_tls(probe->agent->card))
        check_skip(probe, "auth.invalid", "the agent uses client certificates");
    else
        call_as_stranger(probe, "auth.invalid", true);
}

/* A second caller */

static const struct exchange *call_as_second(struct probe *probe, struct a2a_request request)
{
    request.caller = CALLER_SECOND;
    request.odd = true;
    struct draft draft = wire_draft(probe, &request);
    return first_answer(probe, &draft);
}

static bool are_alike(const struct exchange *a, const struct exchange *b)
{
    return a->status == b->status && view_error(a) == view_error(b);
}

static void judge_foreign_list(struct probe *probe, const struct task *task, const char *context_id)
{
    const struct exchange *got =
        call_as_second(probe, (struct a2a_request){OP_LIST, .context_id = context_id});
    const json_t *found = view_listed_task(got, task->id);
    if (view_succeeded(got))
        check_that(probe, "auth.foreign-list", !found, got, found, "id",
                   "the first caller's task is listed");
    else
        check_skip(probe, "auth.foreign-list", "%s", view_outcome(got).text);
}

/* The task has ended, so an agent that lets the caller in says that it is too late. */
static void judge_foreign_operation(struct probe *probe, const struct task *task,
                                    enum operation operation)
{
    if (!is_offered(probe, operation))
        return;
    const struct exchange *got =
        call_as_second(probe, (struct a2a_request){operation, .task_id = task->id});
    bool got_in = was_served(got) || view_error(got) == ERROR_TASK_NOT_CANCELABLE ||
                  view_error(got) == ERROR_UNSUPPORTED_OPERATION;
    if (got_in)
        got_in = !are_alike(
            got,
            call_as_second(probe, (struct a2a_request){operation, .task_id = crypto_uuid().text}));
    if (got->status)
        check_that(probe, "auth.foreign-operations", !got_in, got, NULL, NULL,
                   "the call reached the first caller's task: %s", view_outcome(got).text);
}

static void probe_second_caller(struct probe *probe)
{
    if (check_is_broken(probe, "auth.missing"))
        return;
    const struct task *task = tasks_need(probe, TASK_FINISHED);
    if (!task)
        return;
    probe->twin = tasks_get_valid(probe);
    const struct exchange *unknown =
        call_as_second(probe, (struct a2a_request){OP_GET, .task_id = crypto_uuid().text});
    if (!unknown->status || view_error(unknown) == ERROR_UNAUTHENTICATED ||
        view_broke_down(unknown)) {
        static const char *const ids[] = {"auth.foreign-get", "auth.foreign-hidden",
                                          "auth.foreign-list", "auth.foreign-operations"};
        for (size_t i = 0; i < COUNT_OF(ids); i++)
            check_skip(probe, ids[i], "the second caller got %s", view_outcome(unknown).text);
        return;
    }
    const struct exchange *got =
        call_as_second(probe, (struct a2a_request){OP_GET, .task_id = task->id});
    const json_t *shown = view_task(&got->reply);
    if (got->status && view_error(got) != ERROR_RATE_LIMITED &&
        check_that(probe, "auth.foreign-get", !jsonx_is(shown, "id", task->id), got, shown, "id",
                   "the second caller got the first one's task"))
        check_that(probe, "auth.foreign-hidden", are_alike(got, unknown), got, got->reply.error,
                   NULL, "an unknown id gets another answer: %s", view_outcome(unknown).text);
    judge_foreign_list(probe, task, NULL);
    judge_foreign_list(probe, task, task->context_id);
    judge_foreign_operation(probe, task, OP_CANCEL);
    judge_foreign_operation(probe, task, OP_SUBSCRIBE);
    judge_foreign_operation(probe, task, OP_PUSH_LIST);
}

/* Authorization within a task */

static void probe_auth_task(struct probe *probe)
{
    const struct task *task = tasks_shared(probe, TASK_AUTH);
    bool wants_payment =
        json_object_get(view_get(task->json, "status.message.metadata"), "x402.payment.status");
    if (task->sent->reply.kind == ITEM_MESSAGE ||
        (task->state == STATE_INPUT_REQUIRED && !wants_payment)) {
        check_fail(probe, "auth.task-state", task->json ? task->latest : task->sent, task->json,
                   "status.state", "the answer to --auth-prompt is %s",
                   task->json ? "a task in input-required" : "a message");
    }
    if (!tasks_need(probe, TASK_AUTH))
        return;
    check_pass(probe, "auth.task-state");
    check_that(probe, "auth.task-message", json_is_object(view_get(task->json, "status.message")),
               task->latest, task->json, "status.message", "the status has no message");
}

static void probe_auth_answer(struct probe *probe)
{
    struct task task = tasks_make(probe, TASK_AUTH, NULL);
    if (task.lacking) {
        check_skip(probe, "auth.task-continues", "%s", task.lacking);
        return;
    }
    const struct exchange *got =
        wire_call(probe, &(struct a2a_request){OP_SEND, task.id, task.context_id, "I decline.",
                                               .waiting = WAITING_RETURN_AT_ONCE});
    outcome_succeeds(probe, "auth.task-continues", got);
}

static const struct probe_spec probes[] = {
    {probe_strangers, "auth.missing auth.invalid auth.status auth.challenge", .messages = 4,
     .shares = SHARES(TASK_FINISHED), .needs = NEED_SECURITY},
    {probe_second_caller, "auth.foreign-*", .shares = SHARES(TASK_FINISHED),
     .needs = NEED_SECURITY | NEED_SECOND_CALLER},
    {probe_auth_task, "auth.task-state auth.task-message", .shares = SHARES(TASK_AUTH),
     .needs = NEED_AUTH_PROMPT},
    {probe_auth_answer, "auth.task-continues", .messages = 2, .needs = NEED_AUTH_PROMPT,
     .scope = SCOPE_ONCE},
    {0},
};

const struct topic auth_topic = {checks, probes};
