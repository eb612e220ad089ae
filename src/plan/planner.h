/*
 * One /plan request, from its `session` frame to its `done`, as a state machine with no I/O, clock
 * or randomness of its own. The same seed and inputs always give the same actions.
 *
 *     planner = planner_new(&settings, request, seed);
 *     planner_feed(planner, &(struct plan_input){.kind = PLAN_INPUT_START, .now_ms = now});
 *     while (planner_next_action(planner, &action))
 *         perform(&action);                  and so on after every input, until PLAN_ACTION_FINISH
 *
 * The planner never calls out, so the driver cannot be re-entered. Keep-alive comments and the
 * frames of a repeated request are the gateway's.
 */
#ifndef PLAN_PLANNER_H
#define PLAN_PLANNER_H

#include "src/plan/action.h"
#include "src/sources/bundle_file.h"

struct library;
struct identity;
struct plan_request;
struct planner;

#define DELEGATE_DEFAULT_DEPTH 1
#define DELEGATE_MAX_DEPTH 3
#define DELEGATE_DEFAULT_TURNS 25

/* The `delegate` keys of the config file. Zero and NULL stand for the defaults. */
struct delegate_settings {
    int64_t max_depth;      /* up to DELEGATE_MAX_DEPTH */
    int64_t max_turns;      /* the most that a call or a source may ask for */
    const json_t *models;   /* an object: alias to model id */
    const json_t *tool_map; /* an object: a source's tool name to a string or an array of them, each
                               an agent's name, a tool id or "*". It replaces the default, which
                               maps developer and Bash to "*" */
};

/* What the operator has set. One copy serves every plan. */
struct planner_settings {
    const char *base_url;          /* "/chat/completions" is added */
    const char *api_key;           /* NULL or empty: the plan ends in an `error` frame */
    const char *model;             /* as configured, "openrouter/" included; NULL: likewise */
    const json_t *fallback_models; /* an array of strings, or NULL */
    const json_t *temperature;     /* a number, or NULL to leave it to the provider */
    const json_t *top_p;           /* likewise */

    const char *prompt;                /* may be NULL */
    const json_t *instructions;        /* an array of strings, or NULL */
    int64_t max_steps;                 /* unless the request has its own; 0 for no cap */
    int64_t context_window;            /* in tokens; 0 to go by the model */
    int64_t max_concurrent_tool_calls; /* 0 for no cap */
    int64_t catalog_wait_ms;           /* for the live indexes, before the first step */

    const struct library *library; /* the recipes, and the permissions in the planner's file */
    struct identity *identity;     /* the gateway's DID, tokens and cached keys; may be NULL */

    bundle_file_reader *read_file; /* for `load`; needed if the library's sources are on */
    bool live_catalogs;            /* whether the driver answers calls to PLAN_PEER_CATALOG */
    struct delegate_settings delegate;
};

/* How a plan went, for the log and for deciding whether it may be tried again. */
struct planner_result {
    /* "final", "error", "deadline", "interrupted" or "client-gone"; NULL while it runs. */
    const char *outcome;
    bool succeeded;       /* it ended in a `final` frame */
    bool agent_contacted; /* some agent may have been sent a message */
    int64_t steps;        /* questions put to the LLM, without retries and the summary */
    int64_t input_tokens; /* of those steps, as the provider counts them */
    int64_t output_tokens;
};

/* `settings` and `request` must outlive the planner. `seed` is 16 or more random bytes. */
struct planner *planner_new(const struct planner_settings *settings,
                            const struct plan_request *request, struct span seed);

/* May be called at any time. The driver then drops the plan's calls and timers itself. */
void planner_free(struct planner *planner);

/* Inputs after the plan has finished are dropped. */
void planner_feed(struct planner *planner, const struct plan_input *input);

/* Takes the oldest action, valid until the next is taken. False if there is none. */
bool planner_next_action(struct planner *planner, struct plan_action *action);

/* Known from planner_new on, and valid until planner_free. */
const char *planner_session_id(const struct planner *planner);

struct planner_result planner_result(const struct planner *planner);

#endif
