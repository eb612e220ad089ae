/* One run of `assay check`: finds the card, runs the subjects, and fills a report. */
#ifndef CHECK_SESSION_H
#define CHECK_SESSION_H

#include "harness/check/check.h"
#include "harness/report/report.h"
#include "src/net/headers.h"
#include "src/net/tls.h"

#define SESSION_WORK_TIMEOUT_MS 60000  /* for a message, a stream, or a task to settle */
#define SESSION_REPLY_TIMEOUT_MS 10000 /* for any other request */

struct credentials {
    struct headers headers;
    const char *bearer_variable; /* where Authorization came from, for curl lines; may be NULL */
};

/* Everything is borrowed. */
struct session_options {
    const char *url; /* the agent's, or its card's */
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
    uint64_t timeout_ms; /* 0 for the two above */

    /* Optional: lines that say what was found and how many messages may follow, before the first.
     */
    void (*on_plan)(const char *lines);
};

struct session_end {
    char *trouble;  /* why the agent could not be checked, for the caller to free; else NULL */
    char *idleness; /* why no message to an interface got any work done; likewise */
    int signal;     /* the one that interrupted the run; else 0 */
    unsigned messages_allowed, messages_sent;
    unsigned messages_withheld; /* beyond what their probes declared: a bug in a subject */
    unsigned tasks_left;        /* that may still be running, since they could not be cancelled */
};

/* Adds a result for each selected check that applies to the agent, and each unchecked interface,
 * and says in the report what was judged. */
struct session_end session_run(struct loop *loop, const struct session_options *options,
                               struct report *report);

/* Whether `card_only` exercises the check. */
bool session_judges_by_card(const struct check *check);

#endif
