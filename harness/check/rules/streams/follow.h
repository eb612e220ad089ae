/* Following a stream to its end, for the probes of streaming and subscribing. */
#ifndef CHECK_RULES_STREAMS_FOLLOW_H
#define CHECK_RULES_STREAMS_FOLLOW_H

#include "harness/check/wire.h"

bool follow_is_error(const struct event *event);
bool follow_is_update(const struct event *event);

/* The latest state that the stream has shown; a terminal one is never replaced. */
enum state follow_state(const struct exchange *stream);

/* The first task id in the stream, or NULL. */
const char *follow_task_id(const struct exchange *stream);

/* Whether its first event has come, and is no error. */
bool follow_has_begun(const struct exchange *stream);

/* How long an agent gets for what takes no work, such as closing a stream that is over. */
uint64_t follow_grace_ms(const struct probe *probe);

/* Waits until the stream has ended, or has said that its task has ended or is interrupted. */
void follow_to_rest(struct probe *probe, const struct exchange *stream, uint64_t timeout_ms);

/* Gives check `id` its verdict: the agent closes this stream, which has nothing more to say. */
void follow_expect_close(struct probe *probe, const char *id, const struct exchange *stream);

/*
 * Subscribes, and waits for the reply or its first event. With HTTP+JSON the specification's text
 * says POST and its proto says GET, so the other is tried where one is not served.
 */
const struct exchange *follow_subscribe(struct probe *probe, const char *task_id);

/*
 * Gives check `id` its verdict: the request is refused with `kind`, as plain JSON or as the first
 * event. Before 1.0 any error will do, if the probe has a twin. Closes the stream.
 */
void follow_expect_refusal(struct probe *probe, const char *id, const struct exchange *stream,
                           enum error_kind kind);

#endif
