/*
 * The body of POST /plan, validated. Unknown keys are ignored, and null is not accepted for an
 * optional field. Every string points into the parsed body, which the request owns. A span may hold
 * NULs; a `const char *` never does. What the caller left out is NULL, the absent span or 0.
 */
#ifndef PLAN_REQUEST_REQUEST_H
#define PLAN_REQUEST_REQUEST_H

#include "src/base/jsonx.h"

#define PLAN_MIN_TIMEOUT_MS 1000
#define PLAN_MAX_TIMEOUT_MS 21600000
#define PLAN_DEFAULT_TIMEOUT_MS 1800000
#define PLAN_MAX_AGENTS 1000
#define PLAN_MAX_SKILLS 10000    /* of all agents together */
#define PLAN_MAX_NAME_BYTES 1024 /* of an agent or a skill */
#define PLAN_MAX_ISSUES 100      /* reported for one body */
#define PLAN_TOOL_ID_MAX 64      /* the longest function name that providers accept */

struct plan_turn {
    bool from_user; /* else from the assistant */
    struct span *parts;
    size_t part_count; /* at least 1 */
};

struct plan_skill {
    const char *id;
    struct span description;
    const json_t *input_schema; /* any JSON value, as sent */
    const json_t *output_modes; /* an array of strings */
    const json_t *tags;         /* likewise */

    /*
     * call_AGENT_SKILL, with _ for each character outside A-Za-z0-9_. One that is too long is cut,
     * and ends in a hash of both names. Unique within the request.
     */
    char tool_id[PLAN_TOOL_ID_MAX + 1];
};

enum plan_auth_type {
    PLAN_AUTH_NONE,
    PLAN_AUTH_BEARER,
    PLAN_AUTH_BEARER_ENV,
    PLAN_AUTH_DID_SIGNED,
};

struct plan_auth {
    enum plan_auth_type type;
    const char *variable; /* envVar or tokenEnvVar, which the operator has allowed */
    const char *token;    /* the bearer token, or that variable's value; NULL if it is not set */
};

struct plan_trust {
    bool verify_did;
    bool require_signature;
    const char *pinned_did;
    const char *pinned_key; /* base58 of an Ed25519 public key */
};

struct plan_agent {
    const char *name;     /* may be empty, and need not be unique */
    const char *endpoint; /* an http or https URL */
    struct plan_auth auth;
    struct plan_trust trust;
    struct plan_skill *skills;
    size_t skill_count;
    const char *prior_task_id; /* prior_task_ids[name], unless that is empty */
};

struct plan_preferences {
    uint64_t timeout_ms; /* PLAN_DEFAULT_TIMEOUT_MS if left out */
    int64_t max_steps;
    struct span response_format;
};

struct plan_request {
    struct span question;   /* not empty */
    struct span session_id; /* the caller's own, which frames echo as external_session_id */
    struct span prior_summary;
    struct plan_turn *history; /* oldest first */
    size_t history_count;
    struct plan_preferences preferences;
    struct plan_agent *agents;
    size_t agent_count;
    const json_t *resume; /* an object: agent name to {from, payment?} */
    json_t *body;
};

/*
 * Parses and validates `body`. `variables` is an object of the environment variables that a request
 * may name, each a string or, if not set, null; it must outlive the request, and may be NULL.
 *
 * On failure returns NULL, and sets *refusal to a new JSON body for a 400 reply:
 * {"error": "invalid_request", "detail", "issues"?: [{"path", "message"}]}.
 */
struct plan_request *plan_request_parse(struct span body, const json_t *variables,
                                        json_t **refusal);
void plan_request_free(struct plan_request *request);

/* The same body, for a list of {"path", "message"}. NULL if the list is empty. */
json_t *plan_request_refusal(const json_t *issues);

#endif
