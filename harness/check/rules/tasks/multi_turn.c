/* More than one message: contexts, follow-ups, and what a message may ask for. */
#include <string.h>
#include <strings.h>

#include "harness/check/outcome.h"
#include "harness/check/tasks.h"
#include "src/base/crypto.h"

#define UNKNOWN_MEDIA_TYPE "application/x-assay-unknown"

static const struct check checks[] = {
    {"context.shown",
     "A context id that the agent made is in its reply",
     {{LEVEL_MUST, "3.4.1"}},
     "Set contextId in the reply to the send, as in the stored task",
     "the agent made no context"},
    {"context.kept",
     "A context id that the caller made is kept or refused, never replaced",
     {{LEVEL_MUST, "3.4.1"}, {LEVEL_NONE}, {LEVEL_MUST, "A2A 1.0, 3.4.1"}},
     "Use the message's contextId, or answer with an error"},
    {"context.continues",
     "A message with only the id of the agent's context is answered in that context",
     {{LEVEL_MAY, "3.4.3"}, {LEVEL_MAY, "6.4"}, {LEVEL_MAY, "A2A 0.3, 6.4"}},
     "Start a new task, and give it the message's contextId",
     "the agent made no context"},
    {"context.references",
     "A message may name earlier tasks in referenceTaskIds",
     {{LEVEL_SHOULD, "3.4.3"}},
     "Accept referenceTaskIds, and read those tasks to understand the message",
     TASKS_HINT},
    {"turn.unknown-task",
     "A message to a task that does not exist gives TaskNotFound, and makes no task",
     {{LEVEL_MUST, "3.4.2"}},
     "Never make a task with an id that the caller chose"},
    {"turn.wrong-context",
     "A message whose contextId is not that of its task is refused",
     {{LEVEL_MUST, "3.4.3"}},
     "Compare the message's contextId with the task's"},
    {"turn.accepted",
     "A task that asked for input takes a message with its id",
     {{LEVEL_MUST, "3.4.3"}, {LEVEL_MUST, "7.1"}, {LEVEL_MUST, "A2A 0.3, 7.1"}},
     "Find the task by the message's taskId, and take the context from the task"},
    {"turn.same-task",
     "The answer to a follow-up is about the same task, in its context",
     {{LEVEL_MUST, "3.4.3"}, {LEVEL_MUST, "7.1"}, {LEVEL_MUST, "A2A 0.3, 7.1"}},
     "Continue the task that the message names, and do not start another"},
    {"send.input-mode",
     "A part of a media type that the card does not list gives ContentTypeNotSupported",
     {{LEVEL_SHOULD, "3.1.1, 13.4"}},
     "Compare each part's mediaType with the card's input modes, and refuse with that error",
     "the card takes any media type"},
    {"send.output-mode",
     "Output has a media type that the caller accepts",
     {{LEVEL_SHOULD, "3.2.2"}},
     "Read configuration.acceptedOutputModes",
     "give a --prompt whose task has an artifact in the card's first output mode"},
    {0},
};

/* The shared task if its message was answered, with a task or not; else skips `id`. */
static const struct task *need_answer(struct probe *probe, const char *id)
{
    const struct task *first = tasks_shared(probe, TASK_FINISHED);
    if (first->sent->reply.item)
        return first;
    check_skip(probe, id, "%s", first->lacking);
    return NULL;
}

/* Sends with the dialect's own way of waiting, which in 1.0 the tracker expects to block. */
static const struct exchange *send_in_context(struct probe *probe, const char *context_id,
                                              json_t *more)
{
    bool is_1_0 = probe_dialect(probe) == DIALECT_1_0;
    return wire_call(probe,
                     &(struct a2a_request){OP_SEND, .context_id = context_id, .more = more,
                                           .waiting = is_1_0 ? WAITING_UNSAID : WAITING_BLOCK});
}

static void check_context(struct probe *probe, const char *id, const struct exchange *sent,
                          const char *context_id)
{
    const char *shown = view_context_id(sent->reply.item);
    if (shown)
        check_that(probe, id, !strcmp(shown, context_id), sent, sent->reply.item, "contextId",
                   "the context is not \"%s\"", context_id);
}

static void probe_context_shown(struct probe *probe)
{
    const struct task *first = need_answer(probe, "context.shown");
    if (!first)
        return;
    const json_t *item = first->sent->reply.item;
    if (view_context_id(item))
        check_pass(probe, "context.shown");
    else if (first->id && view_context_id(tasks_get(probe, first->id)->reply.item))
        check_fail(probe, "context.shown", first->sent, item, "contextId",
                   "the reply lacks the context that a get shows");
}

static void probe_agents_context(struct probe *probe)
{
    const struct task *first = need_answer(probe, "context.continues");
    const char *context_id = first ? view_context_id(first->sent->reply.item) : NULL;
    if (!context_id)
        return;
    bool refers = first->id && probe_dialect(probe) == DIALECT_1_0;
    const struct exchange *referring = send_in_context(
        probe, context_id,
        refers ? json_pack("{s{s[s]}}", "message", "referenceTaskIds", first->id) : NULL);
    const struct exchange *sent = referring;
    if (refers && view_error(referring) && !view_turned_away(referring))
        sent = send_in_context(probe, context_id, NULL);
    if (!view_succeeded(sent)) {
        outcome_succeeds(probe, "context.continues", sent);
        return;
    }
    check_context(probe, "context.continues", sent, context_id);
    if (refers)
        outcome_succeeds(probe, "context.references", referring);
}

static void check_output_mode(struct probe *probe, const struct exchange *sent, const char *mode)
{
    const json_t *artifacts = json_object_get(view_task(&sent->reply), "artifacts");
    for (size_t i = 0; i < json_array_size(artifacts); i++) {
        const json_t *parts = view_parts(json_array_get(artifacts, i));
        for (size_t j = 0; j < json_array_size(parts); j++) {
            const json_t *part = json_array_get(parts, j);
            const char *type = view_text(part, "mediaType");
            if (type && *type)
                check_that(probe, "send.output-mode", !strncasecmp(type, mode, strcspn(mode, ";")),
                           sent, part, "mediaType", "only %s was accepted", mode);
            else if (json_object_get(part, "text") && !strcmp(mode, "text/plain"))
                check_pass(probe, "send.output-mode");
        }
    }
}

/* One message serves two checks. Either request may be refused, and neither is then judged. */
static void probe_callers_choices(struct probe *probe)
{
    if (!need_answer(probe, "context.kept"))
        return;
    struct uuid context = crypto_uuid();
    const char *mode = jsonx_text(probe->agent->card, "defaultOutputModes.0");
    bool asks =
        mode && strchr(mode, '/') && !strchr(mode, '*') && check_applies(probe, "send.output-mode");
    const struct exchange *sent = send_in_context(
        probe, context.text,
        asks ? json_pack("{s{s[s]}}", "configuration", "acceptedOutputModes", mode) : NULL);
    if (!view_succeeded(sent))
        check_skip(probe, "context.kept", "it was refused: %s", view_outcome(sent).text);
    check_context(probe, "context.kept", sent, context.text);
    if (asks)
        check_output_mode(probe, sent, mode);
}

static bool has_wildcard(const json_t *modes)
{
    for (size_t i = 0; i < json_array_size(modes); i++) {
        struct span mode = jsonx_span(json_array_get(modes, i));
        if (span_starts_with(mode, "*") || span_is(mode, "application/*") ||
            span_is(mode, "application/octet-stream"))
            return true;
    }
    return false;
}

static void probe_input_mode(struct probe *probe)
{
    const json_t *skills = json_object_get(probe->agent->card, "skills");
    bool takes_any = has_wildcard(json_object_get(probe->agent->card, "defaultInputModes"));
    for (size_t i = 0; i < json_array_size(skills); i++)
        takes_any |= has_wildcard(json_object_get(json_array_get(skills, i), "inputModes"));
    if (takes_any || !need_answer(probe, "send.input-mode"))
        return;
    const struct a2a_request send = {
        OP_SEND, .odd = true,
        .patch =
            "{'message': {'parts': [{'raw': 'AAAA', 'mediaType': '" UNKNOWN_MEDIA_TYPE "'}]}}"};
    outcome_is_error(probe, "send.input-mode", wire_call(probe, &send),
                     ERROR_CONTENT_TYPE_NOT_SUPPORTED, "a part of type " UNKNOWN_MEDIA_TYPE);
}

static void probe_unknown_task(struct probe *probe)
{
    const char *check = "turn.unknown-task";
    if (!need_answer(probe, check))
        return;
    struct uuid id = crypto_uuid();
    const struct exchange *sent =
        wire_call(probe, &(struct a2a_request){OP_SEND, .task_id = id.text, .odd = true});
    if (!outcome_is_error(probe, check, sent, ERROR_TASK_NOT_FOUND, "an unknown taskId"))
        return;
    const struct exchange *got = tasks_get(probe, id.text);
    if (jsonx_is(got->reply.item, "id", id.text) && !check_is_broken(probe, "get.unknown"))
        check_fail(probe, check, got, got->reply.item, "id", "the refused message made a task");
}

/* Returns the reply, or NULL if nothing was sent. Replaces a task that no longer waits. */
static const struct exchange *try_wrong_context(struct probe *probe, struct task *task)
{
    if (task->lacking || !task->context_id || !check_applies(probe, "turn.wrong-context"))
        return NULL;
    const struct exchange *sent =
        wire_call(probe, &(struct a2a_request){OP_SEND, .task_id = task->id,
                                               .context_id = crypto_uuid().text, .odd = true});
    if (view_succeeded(sent))
        outcome_is_refusal(probe, "turn.wrong-context", sent, "another contextId");
    if (view_succeeded(sent) ||
        view_state(tasks_get(probe, task->id)->reply.item) != STATE_INPUT_REQUIRED)
        *task = tasks_make(probe, TASK_WAITING, NULL);
    return sent;
}

static void probe_follow_up(struct probe *probe)
{
    struct task task = tasks_make(probe, TASK_WAITING, NULL);
    const struct exchange *astray = try_wrong_context(probe, &task);
    if (task.lacking) {
        probe_skip(probe, "%s", task.lacking);
        return;
    }
    /* Only 1.0 says that the agent infers the context. The history's checks watch the limit. */
    bool is_1_0 = probe_dialect(probe) == DIALECT_1_0;
    const struct exchange *sent = wire_call(
        probe, &(struct a2a_request){OP_SEND, .task_id = task.id, .waiting = WAITING_BLOCK,
                                     .context_id = is_1_0 ? NULL : task.context_id,
                                     .history_length = &(int){1}});
    const char *id = view_task_id(sent->reply.item);
    if (outcome_succeeds(probe, "turn.accepted", sent) && id)
        check_that(probe, "turn.same-task", !strcmp(id, task.id), sent, sent->reply.item,
                   sent->reply.kind == ITEM_TASK ? "id" : "taskId", "the task is not \"%s\"",
                   task.id);
    tasks_get(probe, task.id);
    probe->twin = sent;
    if (astray)
        outcome_is_refusal(probe, "turn.wrong-context", astray, "another contextId");
}

static const struct probe_spec probes[] = {
    {probe_context_shown, "context.shown", .shares = SHARES(TASK_FINISHED)},
    {probe_agents_context, "context.continues context.references", 2, SHARES(TASK_FINISHED)},
    {probe_callers_choices, "context.kept send.output-mode", 1, SHARES(TASK_FINISHED)},
    {probe_input_mode, "send.input-mode", 1, SHARES(TASK_FINISHED)},
    {probe_unknown_task, "turn.unknown-task", 1, SHARES(TASK_FINISHED)},
    {probe_follow_up, "turn.wrong-context turn.accepted turn.same-task history.*", 4,
     .needs = NEED_INPUT_PROMPT},
    {0},
};

const struct topic multi_turn_topic = {checks, probes};
