/* Cuts a tape into the steps of a scenario: each call of the client's, with what it set off. */
#ifndef RECORD_STEPS_H
#define RECORD_STEPS_H

#include "harness/record/recorder.h"
#include "harness/traffic/event_stream.h"

struct recorded_step {
    const struct fixture_exchange *first, *end; /* the call, and those that it set off */
    const struct fixture_exchange
        *late;                  /* the first of them that began after its reply, or `end` */
    struct event_stream stream; /* a gateway's reply */
    json_t *account;            /* any other target's; else NULL */
};

/* They borrow from the tape. */
struct recorded_steps {
    struct recorded_step *items;
    size_t count;
};

/*
 * A plan that was refused, or whose stream did not end, is left out. So is traffic between calls
 * that follows a longer silence than a replay listens for.
 * `warn` is told of those, and of what else a replay may trip on. It may be NULL.
 */
struct recorded_steps steps_find(const struct tape *tape, void (*warn)(const char *message));
void steps_release(struct recorded_steps *steps);

/* What the user calls one: "plan" or "message". */
const char *steps_noun(const struct front *front);

/* Whether the replay's LLM is to give this reply. Any other is to a request on the side. */
bool steps_is_llm_turn(const struct fixture_exchange *exchange);

/* Whether a party's own fixture is to have this exchange, which is one of the tape's. */
bool steps_need(const struct recorded_steps *steps, const struct tape *tape,
                const struct fixture_exchange *exchange);

/* Whether the party is one of the tape's services. */
bool steps_is_service(const struct tape *tape, const char *party);

#endif
