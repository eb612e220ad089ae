/*
 * The delivery of push notifications. One task has its config in its message. Another, which stays
 * open, is given three, loses one, and is then brought to its end.
 */
#include <string.h>

#include "harness/check/engine.h"
#include "harness/check/rules/protocol/model.h"
#include "harness/check/rules/push/push.h"

#define MAX_QUOTED_BYTES 1000

static const struct check checks[] = {
    {"webhook.delivered",
     "A config that was created for a task is notified of its updates",
     {{LEVEL_MUST, "4.3.3"}, {LEVEL_SHOULD, "7.5, 9.5"}},
     "On each update of a task, POST to the URL of each of its configs",
     TASKS_OPEN_HINT},
    {"webhook.in-message",
     "A config that comes with a message is notified of the task's updates",
     {{LEVEL_MUST, "3.2.2, 4.3.3"}, {LEVEL_SHOULD, "7.1.1, 9.5"}},
     "Store the config in the message's `configuration` before the work starts"},
    {"webhook.each",
     "Each of a task's configs is notified",
     {{LEVEL_MUST, "4.3.3"}},
     "Call every config of the task, not only one",
     TASKS_OPEN_HINT},
    {"webhook.deleted",
     "A deleted config is notified of nothing further",
     {{LEVEL_MUST, "3.1.10"}, {LEVEL_SHOULD, "7.8"}},
     "Read the task's configs anew for each update",
     TASKS_OPEN_HINT},
    {"webhook.retried",
     "A notification that fails is sent again",
     {{LEVEL_SHOULD, "13.2"}},
     "After a 5xx or a lost connection, try again with growing delays",
     TASKS_OPEN_HINT},
    {"webhook.payload",
     "A notification is a POST of one stream event in 1.0, and of the task in 0.3",
     {{LEVEL_MUST, "4.3.3"}, {LEVEL_SHOULD, "9.5"}},
     "POST one of task, message, statusUpdate and artifactUpdate, with no JSON-RPC envelope on any "
     "binding; in 0.3, the bare task"},
    {"webhook.task-id",
     "A notification names the task that its config is for",
     {{LEVEL_MUST, "4.3.3"}, {LEVEL_SHOULD, "9.5"}},
     "Send a config only the updates of its own task, each with that task's id"},
    {"webhook.content-type",
     "A notification is labelled application/a2a+json, or application/json as in 1.0.0",
     {{LEVEL_SHOULD, "4.3.3"}},
     "Send Content-Type: application/a2a+json"},
    {"webhook.authorization",
     "A notification bears the scheme and credentials of its config",
     {{LEVEL_MUST, "4.3.3"}},
     "Send Authorization: SCHEME CREDENTIALS, from the config's `authentication`"},
    {"webhook.token",
     "A notification bears the token of its config",
     {[DIALECT_0_3] = {LEVEL_SHOULD, "9.5"}},
     "Send the config's `token` in X-A2A-Notification-Token"},
    {0},
};

struct target {
    struct hook *hook; /* NULL unless the agent took its config, and the task then moved */
    const char *task_id;
    const struct exchange *exchange; /* that registered or deleted it: the evidence */
};

struct targets {
    struct target in_message, deleted, first, second;
};

/* Setting up */

static struct target send_with_config(struct probe *probe, struct hook *hook)
{
    const struct a2a_request request = {.push = push_config_of(hook),
                                        .waiting = WAITING_RETURN_AT_ONCE};
    struct task task = tasks_make(probe, TASK_FINISHED, &request);
    if (!view_succeeded(task.sent))
        probe_skip(probe, "the agent refused a message with a webhook (%s); " PUSH_URL_HINT,
                   view_outcome(task.sent).text);
    else if (task.lacking)
        check_skip(probe, "webhook.in-message", "%s", task.lacking);
    return (struct target){task.lacking ? NULL : hook, task.id, task.sent};
}

static struct target create(struct probe *probe, struct hook *hook, const char *task_id)
{
    const struct exchange *made = wire_call(
        probe, &(struct a2a_request){OP_PUSH_CREATE, task_id, .push = push_config_of(hook)});
    if (!view_succeeded(made))
        probe_skip(probe, "the agent refused the webhook (%s); " PUSH_URL_HINT,
                   view_outcome(made).text);
    return (struct target){view_succeeded(made) ? hook : NULL, task_id, made};
}

static void withdraw(struct probe *probe, struct target *target)
{
    const char *id = push_id_of(target->exchange, target->hook);
    target->exchange =
        wire_call(probe, &(struct a2a_request){OP_PUSH_DELETE, target->task_id, .push.id = id});
    if (!view_succeeded(target->exchange) || check_is_broken(probe, "push.delete")) {
        check_skip(probe, "webhook.deleted", "the config could not be deleted");
        target->hook = NULL;
    }
}

/* Answers the task if it waits, and cancels it if that does not end it. */
static bool bring_to_end(struct probe *probe, const struct task *task)
{
    const struct a2a_request answer = {.task_id = task->id, .context_id = task->context_id};
    if (task->state == STATE_INPUT_REQUIRED) {
        struct task answered = tasks_make(probe, TASK_FINISHED, &answer);
        if (!answered.lacking && !strcmp(answered.id, task->id))
            return true;
    }
    const struct exchange *got = wire_call(probe, &(struct a2a_request){OP_CANCEL, task->id});
    return state_is_terminal(view_state(view_task(&got->reply)));
}

static void run_open_task(struct probe *probe, struct receiver *receiver, struct targets *targets)
{
    enum task_kind kind = push_task_kind(probe);
    if (kind == TASK_FINISHED)
        return;
    struct task task = tasks_make(probe, kind, NULL);
    if (task.lacking) {
        probe_skip(probe, "%s", task.lacking);
        return;
    }
    /* The one to be deleted is the oldest, so an agent that calls them in turn calls it first. */
    struct target deleted = create(probe, receiver_add_hook(receiver), task.id);
    if (!deleted.hook)
        return;
    struct target first = create(probe, receiver_add_hook(receiver), task.id);
    struct target second = create(probe, receiver_add_hook(receiver), task.id);
    withdraw(probe, &deleted);
    if (second.hook)
        second.hook->stumbles =
            probe->agent->webhook.awaits_retry && check_applies(probe, "webhook.retried");
    if (first.hook && second.hook && push_task_is_open(probe, task.id) &&
        bring_to_end(probe, &task))
        *targets = (struct targets){targets->in_message, deleted, first, second};
    else
        probe_skip(probe, "the task could not be ended after its configs were made");
}

/* Waiting */

static bool is_due(const struct target *target)
{
    return target->hook && !target->hook->end;
}

/* An agent may tell every webhook of the end twice, which is no retry. */
static bool was_retried(const struct targets *targets)
{
    return targets->second.hook->end_repeats > targets->first.hook->end_repeats;
}

static bool all_came(void *arg)
{
    const struct targets *targets = arg;
    if (targets->second.hook && targets->second.hook->stumbles && !was_retried(targets))
        return false;
    return !is_due(&targets->in_message) && !is_due(&targets->first) && !is_due(&targets->second);
}

/* Judging */

static bool is_payload(enum a2a_dialect dialect, const struct notification *notification)
{
    const struct payload *payload = &notification->payload;
    if (dialect != DIALECT_1_0)
        return payload->kind == ITEM_TASK && payload->item == payload->json;
    return view_count_items(payload->json, false) == 1;
}

static void judge_header(struct probe *probe, const char *id, bool holds,
                         const struct target *target, const struct headers *headers,
                         const char *name)
{
    const char *value = headers_get(headers, name);
    /* A wrong credential may be someone else's, so it is not quoted. */
    check_that(probe, id, holds, target->exchange, NULL, NULL,
               "a notification for this config had %s %s", value ? "another" : "no", name);
}

static void judge_headers(struct probe *probe, const struct target *target,
                          const struct headers *headers)
{
    judge_header(probe, "webhook.content-type",
                 headers_have_media_type(headers, "application/a2a+json") ||
                     headers_have_media_type(headers, "application/json"),
                 target, headers, "Content-Type");
    struct span credentials = span_of(headers_get(headers, "Authorization")), scheme = {0};
    span_split(&credentials, ' ', &scheme);
    judge_header(probe, "webhook.authorization",
                 span_is_ignoring_case(scheme, "Bearer") &&
                     span_is(span_trim(credentials), target->hook->credentials.text),
                 target, headers, "Authorization");
    const char *name = "X-A2A-Notification-Token";
    judge_header(probe, "webhook.token",
                 span_is(span_of(headers_get(headers, name)), target->hook->token.text), target,
                 headers, name);
}

/* The evidence is the call that made the config, so a finding must say where the flaw was seen. */
static void judge_model(struct probe probe, const struct target *target,
                        const struct notification *notification, const char *body)
{
    char *remark = buf_format("seen in a notification for this config: %s", body);
    probe.remark = remark;
    model_judge(&probe, target->exchange, &notification->payload);
    free(remark);
}

static void judge_body(struct probe *probe, const struct target *target,
                       const struct notification *notification)
{
    char *whole =
        notification->json ? jsonx_dump(notification->json) : mem_strdup("what is not JSON");
    /* It is redacted before it is cut, which might leave half a credential. */
    char *body = finding_redact(probe->session, span_of(whole));
    body[strnlen(body, MAX_QUOTED_BYTES)] = 0;
    free(whole);
    bool is_valid =
        !strcmp(notification->method, "POST") && is_payload(probe_dialect(probe), notification);
    check_that(probe, "webhook.payload", is_valid, target->exchange, NULL, NULL,
               "a notification for this config was a %s of %s", notification->method, body);
    if (is_valid)
        judge_model(*probe, target, notification, body);
    free(body);
    const char *id = view_task_id(notification->payload.item);
    if (is_valid && (id || notification->payload.kind != ITEM_MESSAGE))
        check_that(probe, "webhook.task-id", id && !strcmp(id, target->task_id), target->exchange,
                   NULL, NULL, "a notification for task \"%s\" named \"%s\"", target->task_id,
                   id ? id : "");
}

static void judge_notifications(struct probe *probe, const struct target *target)
{
    for (size_t i = 0; target->hook && i < target->hook->kept_count; i++) {
        judge_body(probe, target, &target->hook->kept[i]);
        judge_headers(probe, target, &target->hook->kept[i].headers);
    }
}

static bool judge_arrival(struct probe *probe, const char *id, bool came,
                          const struct target *target)
{
    return check_that(probe, id, came, target->exchange, NULL, NULL,
                      "the task ended, and no notification came for this config; if the agent is "
                      "slow to send them, give --webhook-wait");
}

static void judge_open_task(struct probe *probe, const struct targets *targets)
{
    const struct hook *first = targets->first.hook, *second = targets->second.hook;
    if (!judge_arrival(probe, "webhook.delivered", first->calls || second->calls,
                       &targets->first)) {
        probe_skip(probe, "no notification came");
        return;
    }
    judge_arrival(probe, "webhook.each", first->calls && second->calls,
                  first->calls ? &targets->second : &targets->first);
    /* An earlier update may have been on its way, but the end came after the deletion. */
    if (targets->deleted.hook && (first->end || second->end))
        check_that(probe, "webhook.deleted", !targets->deleted.hook->end, targets->deleted.exchange,
                   NULL, NULL, "the config was deleted, and then notified of the task's end");
    if (!second->stumbles)
        check_skip(probe, "webhook.retried",
                   "give --webhook-wait, with the time that a retry may take");
    else if (second->end)
        check_that(probe, "webhook.retried", was_retried(targets), targets->second.exchange, NULL,
                   NULL, "the webhook answered the task's end with 503, and was not told again");
    probe_skip(probe, "no notification told of the task's end");
}

static void probe_delivery(struct probe *probe)
{
    struct receiver *receiver = push_receiver(probe);
    if (!receiver)
        return;
    struct targets targets = {send_with_config(probe, receiver_add_hook(receiver))};
    run_open_task(probe, receiver, &targets);
    uint64_t wait_ms = probe->agent->webhook.wait_ms;
    wire_wait(probe, all_came, &targets, wait_ms ? wait_ms : RECEIVER_WAIT_MS);
    /* An agent in a container has another loopback, and one may refuse ours only when it dials. */
    bool was_called = receiver_was_called(receiver);
    if (!was_called && !probe->agent->webhook.url) {
        probe_skip(
            probe,
            "nothing came to the loopback webhook, which an agent may refuse; " PUSH_URL_HINT);
        return;
    }
    if (targets.first.hook)
        judge_open_task(probe, &targets);
    if (targets.in_message.hook && (was_called || !targets.first.hook))
        judge_arrival(probe, "webhook.in-message", targets.in_message.hook->calls,
                      &targets.in_message);
    judge_notifications(probe, &targets.in_message);
    judge_notifications(probe, &targets.first);
    judge_notifications(probe, &targets.second);
}

static const struct probe_spec probes[] = {
    {probe_delivery, "webhook.*", .messages = 3, .needs = NEED_PUSH},
    {0},
};

const struct topic webhook_topic = {checks, probes};
