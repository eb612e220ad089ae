/* What all the conversations of one request share. The planner owns it. */
#ifndef PLAN_CONTEXT_H
#define PLAN_CONTEXT_H

#include "src/plan/agent/card.h"
#include "src/plan/agent/pause.h"
#include "src/plan/io.h"
#include "src/plan/live/indexes.h"
#include "src/plan/planner.h"
#include "src/proto/chat_reply.h"

struct plan_context {
    struct io *io;
    const struct planner_settings *settings;
    const struct plan_request *request;
    struct uuid session_id;
    struct cards *cards; /* NULL if the request has no agent */
    struct pauses *pauses;
    struct live_indexes *live; /* NULL if no live catalog is configured */
    json_t *task_ids;          /* a set of those that frames have used */

    struct chat_usage usage; /* of every step so far */
    int64_t steps;
    size_t answer_bytes; /* of all that agents have answered */
    bool agent_contacted;
    int delegations; /* started so far */
    int open_delegations;
};

#endif
