/*
 * One tool call to one agent: a message, sent once, and then polls until the task ends or pauses.
 * A message that is paid for at an HTTP paywall waits for its task, as each poll may be charged
 * too. Whatever happens, the call ends in a result. It has no deadline but its owner's.
 *
 * A poll is tried again after a lost connection, a timeout, HTTP 408, 429 or 5xx, error -32603, a
 * reply with no task, or a 401 to a token from Hydra. In 0.3 and Bindu's dialect, -32602 or -32700
 * makes it try the other names for the task's id. A 402 pauses the call.
 *
 * An agent may answer a follow-up with the task as it stood, still paused. Such a task counts as
 * running for AGENT_MAX_STALE_POLLS. Then it pauses again, or, after a payment, fails with the
 * outcome `unknown`. A message that carried a payment and has had no reply is never cancelled, so
 * that the payment can be sent again.
 */
#ifndef PLAN_AGENT_CALL_H
#define PLAN_AGENT_CALL_H

#include "src/plan/agent/card.h"
#include "src/plan/agent/pause.h"
#include "src/plan/tools/task_result.h"

#define AGENT_REQUEST_TIMEOUT_MS 60000
#define AGENT_CANCEL_TIMEOUT_MS 2000
#define AGENT_MAX_REPLY_BYTES (16 * 1024 * 1024)
#define AGENT_MAX_ERROR_BYTES 4096 /* of result.error; the content holds all of it */
#define AGENT_FIRST_POLL_MS 10     /* each wait is twice the one before */
#define AGENT_SLOWEST_POLL_MS 2000
#define AGENT_RETRY_POLL_MS 100    /* the least wait after a poll that failed */
#define AGENT_MAX_POLL_FAILURES 6  /* in a row */
#define AGENT_MAX_STALE_POLLS 10   /* of a task that still asks what it has been told */
#define AGENT_MAX_RECEIPT_POLLS 10 /* of a paid task that has completed unsettled: 6.5 s */

struct agent_call;
struct planner_settings;

/* `task_id`, `context_id` and `arguments` are copied. The rest must outlive the call. */
struct agent_call_options {
    struct io *io;
    const struct planner_settings *settings;
    struct pauses *pauses;
    const struct plan_agent *agent;
    const struct plan_skill *skill;
    const struct card *card;
    const char *task_id;     /* of the tool call, as the frames have it */
    const char *context_id;  /* the session's id */
    const json_t *arguments; /* the tool's, already checked */

    /* Comes once, never from inside agent_call_start. The result lives until the call is freed. */
    void (*on_done)(void *arg, const struct task_result *result);
    void *arg;
};

struct agent_call *agent_call_start(const struct agent_call_options *options);

/*
 * Ends a call that is still open, without `on_done`: it fails with `reason`, and a task that may
 * be running is sent a cancel, if its id is known. A call that has ended keeps its result.
 */
const struct task_result *agent_call_abandon(struct agent_call *call, const char *reason);

/* Sends nothing. May be called from `on_done`. */
void agent_call_free(struct agent_call *call);

#endif
