/*
 * Faults: ways in which a mock agent breaks one rule. A fault bears the id of the check that must
 * catch it, and is a row in its subject's table. The row either edits what goes on the wire, or has
 * no edits and is tested by name where the agent decides: `if (breaks(agent, "get.current"))`.
 * JSON in a row is written with ' in place of ".
 */
#ifndef MOCKS_AGENT_FAULTS_FAULT_H
#define MOCKS_AGENT_FAULTS_FAULT_H

#include "mocks/core/mock_exchange.h"

#define FAULT_MAX_EDITS 4

/*
 * Everything that an agent sends has tags:
 *
 *     operation  card, keys, did, send, stream, get, list, cancel, subscribe, push-create,
 *                push-get, push-list, push-delete, extended-card, webhook; or unknown
 *     dialect    1.0, 0.3, bindu
 *     binding    jsonrpc, rest, grpc (none for card, keys and did)
 *     form       result; error and its name, such as TaskNotFound (see ../refusal.c);
 *                head, for the start of a stream; event, and first or last where it is so;
 *                http, for an answer outside A2A, such as a 402
 *
 * A card has no form.
 *
 * A path is steps with "/" between: a key, an index, "*" for every member or item, or, as the last
 * step of `set`, "-" to append. "" is the value itself. `set` makes a missing last step only.
 */
struct fault_edit {
    /* Tags that must all hold, such as "get|cancel result !rest". Required. */
    const char *on;

    /*
     * Where paths start. NULL is the whole body, envelope and all; "result" is the body without any
     * JSON-RPC envelope. "task", "message", "artifact", "part", "status-update" and
     * "artifact-update" are each such object, at any depth and in any dialect.
     */
    const char *in;

    /* "PATH": it exists there. "PATH=TEXT": its JSON holds TEXT, in any case. "!..." negates. */
    const char *when;

    /* Any of these. */
    const char *set;    /* a path, whose value becomes the JSON in `to` */
    const char *remove; /* a path */
    const char *rename; /* a path, whose last key becomes `to` */
    const char *header; /* a name, such as Content-Type: set to `to`, or removed if that is NULL */
    const char *to;
    int status;       /* the HTTP status */
    const char *body; /* these bytes in place of the body, or of a whole event with its framing */
    bool drop;        /* an event or a webhook call is not sent */
    bool repeat;      /* it is sent twice */
};

struct fault {
    const char *name;
    const char *about; /* a sentence: what the agent does wrong */

    /*
     * Members of the agent's spec that the fault needs, such as "{'demands_token':'sesame'}"; may
     * be NULL. The user's own win, but for `kind`; and another `dialect` than this one is refused.
     * An echo agent whose dialect neither names speaks 1.0.
     */
    const char *needs;
    struct fault_edit edits[FAULT_MAX_EDITS];
};

/* The subjects' tables. Each ends with an unnamed row. */
extern const struct fault card_faults[], framing_faults[], grpc_faults[], errors_faults[],
    model_faults[], task_faults[], list_faults[], stream_faults[], push_faults[], auth_faults[],
    bindu_faults[], x402_flaws[];

/* All faults, by index from 0, and then NULL. */
const struct fault *fault_at(size_t index);

/* Fails with the nearest name. */
const struct fault *fault_find(const char *name, struct error *error);

/* A new spec: `spec`, and what its `fault`, if any, needs. NULL if the two disagree. */
json_t *fault_complete_spec(const json_t *spec, struct error *error);

/* A new value from a row's JSON, which must be valid. */
json_t *fault_json(const char *text);

/*
 * Applies the edits that match `tags` to a reply, whose body is JSON if any path is to match.
 * Returns how many times to send it: 0, 1 or 2. `fault` may be NULL.
 */
int fault_apply(const struct fault *fault, const char *tags, struct mock_reply *reply);

#endif
