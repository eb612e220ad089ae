/*
 * Checks the signatures on what an agent answered, before anything reads it. The key is the pinned
 * one, or else comes from the agent's DID document. A remembered key that fails is fetched once
 * more, because an agent that restarts may keep its DID and change its key.
 *
 * It has no deadline but VERIFY_TIMEOUT_MS and its owner's, who frees it.
 */
#ifndef PLAN_AGENT_VERIFY_H
#define PLAN_AGENT_VERIFY_H

#include "src/plan/agent/identity.h"
#include "src/plan/request/request.h"
#include "src/proto/a2a_reply.h"

#define VERIFY_TIMEOUT_MS 10000
#define VERIFY_MAX_DOCUMENT_BYTES ((size_t)64 * 1024)
#define VERIFY_MAX_SIGNATURES 1000 /* in one answer; more fail it */

struct io;
struct verify;

struct verify_result {
    json_t *signatures;   /* {ok, signed, verified, unsigned}, or JSON null if there was no key */
    const char *verified; /* for the envelope: "yes", "no", "unsigned" or "unknown" */

    /* Set if and only if "no". The task has then failed, and NONE of its text may be passed on. */
    const char *error;
};

/* The struct is copied. What it points to must outlive the check. */
struct verify_options {
    struct io *io;
    struct identity *identity;
    const struct plan_agent *agent;
    const char *did;              /* card->did; may be NULL */
    const struct a2a_reply *task; /* in any phase, as it was received */

    /* Comes once, never from inside verify_start. The result lives until verify_free. */
    void (*on_done)(void *arg, const struct verify_result *result);
    void *arg;
};

/* Whether the caller asked for a check. If not, frames have no `signatures` at all. */
bool verify_is_wanted(const struct plan_agent *agent);

struct verify *verify_start(const struct verify_options *options);

/* Drops what is open. Accepts NULL, and may be called from `on_done`. */
void verify_free(struct verify *verify);

#endif
