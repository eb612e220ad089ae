/*
 * A front is the way in which a target is called. It says what the target starts with, turns a step
 * into requests, and reads what comes back. Nothing else in the harness asks which front it has.
 * Each has a row in target_file.c.
 */
#ifndef TARGET_FRONT_H
#define TARGET_FRONT_H

#include "harness/scenario/grammar.h"
#include "harness/scenario/scenario.h"

struct front_agent;
struct front_call;
struct target;

/* An event that fails a step unless the step's `events` list it. */
struct front_alarm {
    const char *event, *reason;
};

struct front {
    struct shape settings;              /* the keys of assay.yaml's `target`. It comes first */
    const struct scenario_terms *terms; /* NULL if its scenarios are a gateway's */
    const char *noun;                   /* what messages call its target */
    bool is_agent; /* its target serves A2A, and so `assay check` can judge it */

    /* Starting */

    /* It is up once a GET of this path gets a status below this. NULL if it is no server. */
    const char *ready_path;
    int ready_below;
    const char *port_variable; /* tells it where to listen */
    bool runs_in_scratch; /* where its files are the scenario's, and not in the user's folder */

    /* Writes the files that it starts with, and adds to its variables. */
    bool (*prepare)(const struct target *target, json_t *variables, struct error *error);

    /* Optional: whether a target with this set-up must give the LLM the key that it was given. */
    bool (*keeps_llm_key)(const json_t *setup);

    /* Optional: frees target->front_state. */
    void (*forget)(void *state);

    /* Calling: see front_call.h */

    /* Makes the step's first request. An error has the place of its cause, if it has one. */
    bool (*send)(struct front_call *call, struct error *error);

    /*
     * For a front that uses front_call_request. `read` adds the events that a piece of a stream
     * completes. `go_on` is optional, comes after a whole reply, and may make another request.
     */
    bool (*read)(struct front_call *call, struct span bytes, struct error *error);
    void (*go_on)(struct front_call *call);
    const char *const *line_types; /* media types that `read` takes as lines of JSON; or NULL */

    /* For any other: stops what is under way, and frees call->state. */
    void (*hang_up)(struct front_call *call);

    /* Judging */

    int failure_status; /* from this HTTP status on, a step must say that it expects it */
    const char *const *stream_keys;   /* those of a step that need a stream; may be NULL */
    const struct front_alarm *alarms; /* they end with an empty one; may be NULL */

    /* Optional: what to change if it answers a step's request with a 4xx. */
    const char *refusal_advice;

    /* Optional: what to change if it takes all scenarios for one conversation. */
    const char *session_advice;

    /* Optional: whether the reply may end here. */
    bool (*may_end)(const struct front_call *call, struct error *error);

    /* A new value for a step's `answer`; and the event that carries it, if that is known. */
    json_t *(*answer)(const struct front_call *call);
    const char *answer_event;

    /* Optional: a step's key, such as "task", and a new *value for it, which may be NULL. */
    const char *outcome_key;
    bool (*outcome)(const struct front_call *call, json_t **value, struct error *error);

    /* Its target is meant to work on after a reply, so each step waits for that (step.h). */
    bool lingers;

    /* Optional: once the step has passed, keeps in call->memory what a client would. */
    void (*remember)(struct front_call *call);

    /* Optional: whether the call told the target of this agent, as it must for any message. */
    bool (*names_agent)(const struct front_call *call, const struct front_agent *agent);

    /* Recording. A front has the first of these, or else its target has a client of the user's. */

    /*
     * Adds what a recording compares of a reply besides its answer, under a step's own keys: the
     * outcome_key, `status`, and `events` as a list of {NAME: data}; and under `body`.
     */
    void (*account)(const struct front_call *call, json_t *account);

    /* Whether a client's request is a call, and so makes a step. */
    bool (*is_call)(const char *method, const char *path);

    /* The agents that a call's body names: a borrowed list of {name, endpoint}, or NULL. */
    json_t *(*agents_in)(json_t *body);
};

extern const struct front a2a_front, http_front, command_front, plan_front;

/* The settings of every front, and of every one whose target is a server. */
extern const struct shape front_command_shape, front_url_shape, front_ports_shape,
    front_names_shape;

/* clang-format off */
#define FRONT_SETTINGS \
    {"start", &front_command_shape, \
     "The shell command that starts your program. A server must listen on $PORT. It runs in " \
     "this file's folder, or for a gateway in a scratch folder"}, \
    {"env", &grammar_variables, \
     "Extra environment variables, which may use ${llm.url}, ${agents.NAME.url} and " \
     "${services.NAME.url}. null removes one"}, \
    {"keep_env", &front_names_shape, \
     "Environment variables to pass on to the program even though they look like secrets"}, \
    {"ports", &front_ports_shape, \
     "Fixed ports for target, llm or a mock's name. Scenarios then run one at a time"}

#define FRONT_SERVER_SETTINGS \
    FRONT_SETTINGS, \
    {"url", &front_url_shape, "Instead of start: the URL of a program that is already running"}, \
    {"ready", &grammar_url_path, \
     "A path that answers GET with 2xx once the program is ready. Assay waits 30 seconds for it"}
/* clang-format on */

#endif
