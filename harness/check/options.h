/* What a run of `assay check` is given, and how it ended. */
#ifndef CHECK_OPTIONS_H
#define CHECK_OPTIONS_H

#include <sys/types.h>

#include "src/net/headers.h"
#include "src/net/tls.h"

#define SESSION_WORK_TIMEOUT_MS 60000  /* for a message, a stream, or a task to settle */
#define SESSION_REPLY_TIMEOUT_MS 10000 /* for any other request */

/* What the user gave. Everything is borrowed, and NULL if it was not given. */
struct prompts {
    const char *plain; /* else a skill's example: see tasks_prompt */
    const char *runs_long, *asks_for_input, *asks_for_auth;
};

/* Where push notifications are received: see receiver.h. Borrowed, and zero if not given. */
struct webhook_options {
    const char *listen; /* "HOST:PORT"; else a free port on loopback */
    const char *url;    /* by which the agent reaches that */
    uint64_t wait_ms;   /* for a notification that is due */
    bool awaits_retry;  /* which takes all of that time with an agent that makes none */
};

struct credentials {
    struct headers headers;
    const char *bearer_variable; /* where Authorization came from, for curl lines; may be NULL */
};

/* Everything is borrowed. */
struct session_options {
    const char *url;      /* the agent's, or its card's */
    const char *grpc_url; /* the card's gRPC address, with its scheme; it gets credentials too */
    struct credentials first, second;
    struct tls_files *tls;           /* the CA and the client certificate; may be NULL */
    struct tls_files *anonymous_tls; /* the CA alone: the same pointer if that is all */
    const char *tls_arguments[2];    /* the same two as words for curl; may be NULL */
    const json_t *card_keys;         /* a JSON Web Key Set; may be NULL */
    struct prompts prompts;
    struct webhook_options webhook;
    const char *const *only; /* ids, their first words, or globs */
    size_t only_count;
    bool card_only, strict;
    bool stays_at_url;   /* Assay started what is there: no other host or program is called */
    pid_t root;          /* from which that target's processes descend */
    uint64_t timeout_ms; /* 0 for the two above */
    uint64_t wait_ms;    /* how long to go on looking for the card */

    /* Optional: lines that say what was found and how many messages may follow, before the first.
     */
    void (*on_plan)(const char *lines);

    /* Optional: may take prompts away, once the plain one has shown how the agent works. */
    void (*review_prompts)(void *arg, struct prompts *prompts);
    void *review_arg;
};

struct session_end {
    char *trouble;  /* why the agent could not be checked, for the caller to free; else NULL */
    char *idleness; /* why no message to an interface got any work done; likewise */
    int signal;     /* the one that interrupted the run; else 0 */
    unsigned messages_allowed, messages_sent;
    unsigned messages_withheld; /* beyond what their probes declared: a bug in a topic */
    unsigned tasks_left;        /* that may still be running, since they could not be cancelled */
};

#endif
