/* historyLength. An agent need keep no history, so a limit counts as tried only where it cuts. */
#include "harness/check/outcome.h"
#include "harness/check/tasks.h"

#define HINT "give --input-prompt, for a task with more than one message in its history"

/* Asked for in place of no limit, for which an agent may choose to send no history. */
#define AMPLE_LENGTH 100

static const struct check checks[] = {
    {"history.get-limit",
     "Getting a task returns no more history than historyLength",
     {{LEVEL_MUST, "3.1.3, 3.2.4"}, {LEVEL_SHOULD, "7.3.1"}, {LEVEL_SHOULD, "A2A 0.3, 7.3.1"}},
     "Keep only the last historyLength messages in the reply",
     HINT},
    {"history.send-limit",
     "A send returns no more history than configuration.historyLength",
     {{LEVEL_MUST, "3.2.2, 3.2.4"}, {LEVEL_SHOULD, "7.1.1"}},
     "Keep only the last historyLength messages in the reply",
     HINT},
    {"history.list-limit",
     "A listed task has no more history than historyLength",
     {{LEVEL_MUST, "3.2.4"}},
     "Keep only the last historyLength messages of each task",
     HINT},
    {"history.most-recent",
     "A shortened history keeps the most recent messages",
     {{LEVEL_MUST, "3.2.4"}, {LEVEL_SHOULD, "7.3.1"}, {LEVEL_SHOULD, "A2A 0.3, 7.3.1"}},
     "Drop messages from the start of the history, not from its end",
     HINT},
    {"history.zero",
     "With historyLength 0 there is no history",
     {{LEVEL_SHOULD, "3.2.4"}},
     "Tell 0 from a missing historyLength, and leave `history` out",
     "give a --prompt whose task has a history"},
    {"history.negative",
     "A negative historyLength is refused as invalid",
     {{LEVEL_SHOULD, "3.3.2, 6.5"}},
     "Answer with -32602, or with 400 on HTTP+JSON",
     TASKS_HINT},
    {0},
};

static size_t length_of(const json_t *task)
{
    return json_array_size(json_object_get(task, "history"));
}

static const char *last_message_id(const json_t *task)
{
    return view_text(json_array_get(json_object_get(task, "history"), length_of(task) - 1),
                     "messageId");
}

/* Of the tasks at rest that have been shown so far, the one with most history; else `fallback`. */
static const json_t *longest_seen(const struct probe *probe, const json_t *fallback)
{
    const json_t *longest = fallback;
    const struct exchange *exchange;
    for (size_t i = 0; (exchange = wire_exchange_at(probe, i)); i++) {
        const json_t *task = view_task(&exchange->reply);
        enum state state = view_state(task);
        if (exchange->interface == probe->interface && !exchange->odd &&
            exchange->request.caller == CALLER_FIRST && view_task_id(task) &&
            state_is_settled(state) && length_of(task) > length_of(longest))
            longest = task;
    }
    return longest;
}

static bool check_one_message(struct probe *probe, const char *id, const struct exchange *exchange,
                              const json_t *task)
{
    return task && check_that(probe, id, length_of(task) <= 1, exchange, task, "history",
                              "historyLength was 1, and %zu messages came", length_of(task));
}

static const struct exchange *get_limited(struct probe *probe, const char *id, int limit)
{
    return wire_call(probe, &(struct a2a_request){OP_GET, .task_id = id, .history_length = &limit,
                                                  .odd = limit < 0});
}

static void check_get(struct probe *probe, const char *id, const json_t *before)
{
    const struct exchange *got = get_limited(probe, id, 1);
    const json_t *cut = view_task(&got->reply);
    if (!outcome_succeeds(probe, "history.get-limit", got) ||
        !check_one_message(probe, "history.get-limit", got, cut) || !last_message_id(cut))
        return;
    /* A message may have been added meanwhile. */
    struct span kept = span_of(last_message_id(cut));
    const char *was = last_message_id(before);
    const char *is = last_message_id(view_task(&get_limited(probe, id, AMPLE_LENGTH)->reply));
    if (was && is)
        check_that(probe, "history.most-recent", span_is(kept, was) || span_is(kept, is), got, cut,
                   "history.0", "the most recent message is \"%s\"", is);
}

static void check_list(struct probe *probe, const json_t *task)
{
    const struct exchange *listed =
        wire_call(probe, &(struct a2a_request){OP_LIST, .context_id = view_context_id(task),
                                               .history_length = &(int){1}});
    check_one_message(probe, "history.list-limit", listed,
                      view_listed_task(listed, view_task_id(task)));
}

static void probe_history(struct probe *probe)
{
    const struct task *finished = tasks_shared(probe, TASK_FINISHED);
    const char *id = view_task_id(longest_seen(probe, finished->json));
    const json_t *whole = id ? view_task(&get_limited(probe, id, AMPLE_LENGTH)->reply) : NULL;
    if (!whole || !jsonx_is(whole, "id", id))
        return;
    if (length_of(whole) > 1)
        check_get(probe, id, whole);
    if (probe_dialect(probe) != DIALECT_1_0)
        return;
    if (length_of(whole) > 1)
        check_list(probe, whole);
    const struct exchange *got = get_limited(probe, id, 0);
    const json_t *bare = view_task(&got->reply);
    if (bare && length_of(whole) && !check_is_broken(probe, "history.get-limit"))
        check_that(probe, "history.zero", !length_of(bare), got, bare, "history",
                   "%zu messages came", length_of(bare));
    outcome_is_error(probe, "history.negative", get_limited(probe, id, -1), ERROR_INVALID_PARAMS,
                     "historyLength -1");
}

/* A follow-up is a task's second message at least, so there a limit of 1 has something to cut. */
static void on_exchange(struct probe *probe, const struct exchange *exchange)
{
    const json_t *params = view_params(exchange);
    if (exchange->operation == OP_SEND && !exchange->odd && jsonx_get(params, "message.taskId") &&
        jsonx_integer(params, "configuration.historyLength", 0) == 1 &&
        length_of(view_task(&exchange->reply)))
        check_one_message(probe, "history.send-limit", exchange, exchange->reply.item);
}

static const struct probe_spec probes[] = {
    {probe_history, "history.*", .shares = SHARES(TASK_FINISHED)},
    {0},
};

const struct topic history_topic = {checks, probes, .on_exchange = on_exchange};
