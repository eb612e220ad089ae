/* An agent's reply, recorded or live, in the form in which two are compared. */
#ifndef DRIFT_REPLY_H
#define DRIFT_REPLY_H

#include "harness/a2a/view.h"
#include "harness/drift/drift.h"

/* `struct reply reply = {0}` is empty. */
struct reply {
    int status;
    json_t *media_type; /* NULL if none was stated */
    json_t *body;       /* its JSON, an array of a stream's events, or else its text */
    bool stale;         /* its task is running again, though it still shows the status before */
};

/* Replaces what *reply holds. */
void reply_read(struct reply *reply, int status, const struct headers *headers, struct span body);
void reply_release(struct reply *reply);

/* The task that is the reply's result, in any dialect, or NULL. */
json_t *reply_task(const struct reply *reply);
bool reply_is_running(const struct reply *reply);

/* How far a task had got is left out if the recorded one was still running. */
void reply_compare(struct drift *drift, const struct reply *recorded, const struct reply *live);

#endif
