/*
 * A request with the agents "shop" and "other", on the fake clock, for tests of calls and
 * pauses.
 */
#ifndef PLAN_AGENT_CALL_TESTKIT_H
#define PLAN_AGENT_CALL_TESTKIT_H

#include "src/plan/agent/call.h"
#include "src/plan/io_testkit.h"
#include "src/plan/planner.h"

#define RIG_MAX_CALLS 4

/* A test may change the agents and the card before it makes a call. */
struct rig {
    struct fake *fake;
    struct planner_settings settings;
    struct plan_agent agents[2];
    struct plan_request request;
    struct card card;
    struct pauses *pauses;
    struct agent_call *calls[RIG_MAX_CALLS];
    size_t call_count;
    const struct task_result *result; /* what `on_done` has given since the last call began */
};

/* Takes `resume`, which may be NULL and must be valid. */
struct rig *rig_new(json_t *resume);
void rig_free(struct rig *rig);

/* Frees the rig, and returns that of the next request, which resumes its result. */
struct rig *rig_resume(struct rig *rig, const char *payment);

/* Starts a call to the agent with this index. All JSON here is written with ' for ". */
struct agent_call *rig_start(struct rig *rig, size_t agent, const char *arguments);

/* Calls "shop" with the input "go", and returns the message that it is sent. */
struct fake_call *rig_send(struct rig *rig);

/* Answers with a JSON-RPC result; or with the task t1 of context c1, and these other members. */
void rig_answer(struct rig *rig, struct fake_call *call, const char *result);
void rig_answer_task(struct rig *rig, struct fake_call *call, const char *members);

/* Lets the longest wait pass, and returns the poll that follows. */
struct fake_call *rig_poll(struct rig *rig);

#endif
