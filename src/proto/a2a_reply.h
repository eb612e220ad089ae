/*
 * Reads the result of a send or a get, in any dialect: camelCase or snake_case, bare or wrapped,
 * a Task or a Message. It asks only for what the gateway needs, which is a task's id and state.
 */
#ifndef PROTO_A2A_REPLY_H
#define PROTO_A2A_REPLY_H

#include "src/base/jsonx.h"

#define A2A_PAYMENT_REQUIRED "payment-required"

enum a2a_phase {
    A2A_RUNNING, /* also for a state that is not known here */
    A2A_COMPLETED,
    A2A_FAILED, /* failed, rejected or canceled */
    A2A_PAUSED,
};

/* Points into the result. What the agent left out is NULL. */
struct a2a_reply {
    enum a2a_phase phase; /* a Message is complete */
    const char *state;    /* a known one as A2A 0.3 spells it; NULL for a Message */
    const char *task_id;
    const char *context_id;
    const json_t *artifacts;
    const json_t *metadata;        /* the task's */
    const json_t *status_metadata; /* status.message's, which may have no parts */

    /* The agent's last word: the Message, or status.message, or its turn that ends the history. */
    const json_t *message;

    /* Paused at a question that its own history shows answered: the agent has yet to catch up. */
    bool is_stale;

    /* Its status message is, to the letter, one that the history shows answered. */
    bool repeats_status;
};

/*
 * Parses the body of a JSON-RPC reply, or returns NULL. Numbers in data stay as they were written
 * (see jsonx_exact.h). An agent that streams may keep a part for each chunk, cut anywhere, so text
 * parts that follow one another in an artifact become one. A signed part is whole, and stays apart.
 */
json_t *a2a_reply_parse(struct span body, struct error *error);

bool a2a_reply_read(const json_t *result, struct a2a_reply *reply, struct error *error);

/* Whether a task in this state waits for its client. `state` may be NULL. */
bool a2a_state_is_pause(const char *state);

/*
 * Append parts as paragraphs, each parted by a blank line from what *out holds: text as it is,
 * data as compact JSON, and a file as its text or else a line that names it.
 */
void a2a_add_message_text(struct buf *out, const struct a2a_reply *reply);
void a2a_add_artifact_text(struct buf *out, const struct a2a_reply *reply);

#endif
