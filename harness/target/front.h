/*
 * A front is the way in which a target is called. It says what the target starts with, turns a step
 * into requests, and reads what comes back. Nothing else in the harness asks which front it has.
 */
#ifndef TARGET_FRONT_H
#define TARGET_FRONT_H

#include "src/base/jsonx.h"

struct front_agent;
struct front_call;
struct target;

/* An event that fails a step unless the step's `events` list it. */
struct front_alarm {
    const char *event, *reason;
};

struct front {
    const char *name;
    const char *noun; /* what messages call its target */

    /* Starting */

    const char *ready_path;    /* it answers GET with 200 once it is up */
    const char *port_variable; /* tells it where to listen */

    /* Writes the files that it starts with, and adds to its variables. */
    bool (*prepare)(const struct target *target, json_t *variables, struct error *error);

    /* Whether a target with this set-up must give the LLM the key that it was given. */
    bool (*keeps_llm_key)(const json_t *setup);

    /* Calling: see front_call.h */

    /* Makes the step's first request. An error has the place of its cause, if it has one. */
    bool (*send)(struct front_call *call, struct error *error);

    /* Adds the events that a piece of a stream completes. */
    bool (*read)(struct front_call *call, struct span bytes, struct error *error);

    /* Whether a stream may end here. */
    bool (*may_end)(const struct front_call *call, struct error *error);

    /* New values, for a step's `answer` and for its `outcome_key`. The latter may fail. */
    json_t *(*answer)(const struct front_call *call);
    json_t *(*outcome)(const struct front_call *call, struct error *error);
    const char *outcome_key;

    const char *answer_event;         /* that which carries a piece of the answer */
    const struct front_alarm *alarms; /* they end with an empty one */

    /* Once the step has passed: keeps in call->memory what a client would. */
    void (*remember)(struct front_call *call);

    /* Whether the call told the target of this agent, without which no message may reach it. */
    bool (*names_agent)(const struct front_call *call, const struct front_agent *agent);

    /* Recording */

    /* Whether a client's request is a call, and so makes a step. */
    bool (*is_call)(const char *method, const char *path);

    /* The agents that a call's body names: a borrowed list of {name, endpoint}, or NULL. */
    json_t *(*agents_in)(json_t *body);
};

extern const struct front plan_front;

#endif
