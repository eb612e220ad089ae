/* Sends a recording's requests to the live agent, in order, and judges each reply. */
#ifndef DRIFT_VERIFY_H
#define DRIFT_VERIFY_H

#include "harness/drift/live.h"
#include "harness/report/result.h"

#define VERIFY_FIRST_POLL_MS 20 /* the wait between polls doubles from this */
#define VERIFY_MAX_POLL_MS 1000

/* Just after its answer, a task may still show the pause. It gets this long to move on. */
#define VERIFY_PAUSE_GRACE_MS 2000

struct verify_options {
    const struct fixture *fixture;
    const char *name; /* the fixture's, with which each result's id starts */
    struct live *live;
    const struct drift_rules *rules;

    /* Takes the result of one exchange. */
    void (*on_result)(void *arg, struct result *result);
    void *arg;
};

/* Stops, and returns false, as soon as the agent cannot be reached. */
bool verify_fixture(const struct verify_options *options, struct error *error);

#endif
