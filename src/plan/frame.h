/*
 * The data of each frame that a client is sent, as a new object. A stream is one of
 *
 *     session compaction-summary? plan (text.delta | task.*)* (final | error) done
 *     session duplicate done
 *
 * and the data of `done` is an empty object. The one compaction-summary comes after `plan` if the
 * history proves too long only then.
 */
#ifndef PLAN_FRAME_H
#define PLAN_FRAME_H

#include "src/plan/agent/card.h"
#include "src/plan/tools/task_result.h"
#include "src/proto/chat_reply.h"

/* `created` is false before a `duplicate`. */
json_t *frame_session(const char *session_id, const struct plan_request *request, bool created);
json_t *frame_duplicate(const char *session_id, bool in_flight);
json_t *frame_compaction_summary(const char *session_id, struct span summary, int64_t tokens_before,
                                 int64_t tokens_after, size_t turn_count);
json_t *frame_plan(const char *session_id, const char *plan_id);
json_t *frame_text_delta(const char *session_id, const char *part_id, struct span text);

/* The tool call that a `task.*` frame is about. */
struct frame_task {
    const char *id;
    const char *parent_id; /* NULL outside a delegation */
    struct span agent;
    const char *skill;
    const struct card *card; /* NULL unless an agent is called */
};

json_t *frame_task_started(const struct frame_task *task, const json_t *input);
json_t *frame_task_artifact(const struct frame_task *task, const struct task_result *result);
json_t *frame_task_finished(const struct frame_task *task, const struct task_result *result);

/* The endings: `final`, an `error`, and the `error` of a plan that ran out of time. */
json_t *frame_final(const char *session_id, enum chat_finish finish);
json_t *frame_error(const char *message);
json_t *frame_deadline(uint64_t timeout_ms);

/* Adds what every ending has: the plan's cost, and `paused`, which is taken and may be NULL. */
void frame_add_totals(json_t *ending, struct chat_usage usage, json_t *paused);

#endif
