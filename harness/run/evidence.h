/* What passed between the parties in a scenario, to be shown in reports and saved if it fails. */
#ifndef RUN_EVIDENCE_H
#define RUN_EVIDENCE_H

#include "harness/report/result.h"
#include "harness/traffic/redact.h"
#include "mocks/core/journal.h"

struct evidence_mark;

/* The owner sets the first three. */
struct evidence {
    struct loop *loop;
    struct journal *journal;
    const char *target; /* what to call it */

    struct evidence_mark *marks; /* in the order of events, which the clock is too coarse for */
    size_t count;
    size_t entries_marked;
    size_t blamed;        /* the mark at which the failure showed, from 1; 0 for none */
    struct buf exchanges; /* the client's requests and replies, whole */
};

void evidence_release(struct evidence *evidence);

/*
 * Notes what the client sent, and returns the number of that mark, from 1; or what it got, which
 * is counted if it comes many times over. `data` is an event's, or NULL.
 */
size_t evidence_sent(struct evidence *evidence, const char *method, const char *path);
void evidence_got(struct evidence *evidence, const char *summary, const json_t *data);
void evidence_left(struct evidence *evidence);

/* Adds a request or a reply to `exchanges`. */
void evidence_keep_message(struct evidence *evidence, const struct headers *headers,
                           const struct buf *body);

/* Gives a mark its whole request and reply, and takes both. `reply` is NULL if none came. */
void evidence_attach(struct evidence *evidence, size_t mark, char *request, char *reply);

/* Says that the failure showed at a mock's entry; or, given NULL, at the client's latest mark. */
void evidence_blame(struct evidence *evidence, const struct journal_entry *entry);

/* Or at the event that has this very value in it, and not only its equal, if there is one. */
void evidence_blame_holder(struct evidence *evidence, const json_t *value);

/* Tells a failure where a text that was missed does appear, and what an agent refused. */
void evidence_note_source(const struct evidence *evidence, struct failure *failure,
                          struct span text);
void evidence_note_refusal(const struct evidence *evidence, struct failure *failure);

void evidence_add_timeline(struct evidence *evidence, struct result *result);

/*
 * Writes the log, as `target`.log, below `results_folder` for a failed result and, unless
 * `evidence` is NULL, client.txt and mocks.jsonl, all without secrets. With no folder it does
 * nothing.
 */
void evidence_save(struct result *result, const char *results_folder,
                   const struct evidence *evidence, const char *target, struct span log,
                   struct redactor *redactor);

/* Writes the generated scenario in which a law failed beside its traffic, and points at it. */
void evidence_save_session(struct result *result, const char *results_folder, struct span scenario);

/* Removes what an earlier run saved under this result's id. */
void evidence_discard(const struct result *result, const char *results_folder);

#endif
