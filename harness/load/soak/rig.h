/* A gateway under a soak: its process, what its log says of each plan, and the verdict so far. */
#ifndef LOAD_SOAK_RIG_H
#define LOAD_SOAK_RIG_H

#include "harness/load/plan_client.h"
#include "harness/target/testbed.h"

struct rig {
    struct testbed *testbed;
    struct target *gateway; /* the testbed's */
    struct loop *loop;
    json_t *outcomes; /* session id to the `outcome` of each plan that the log says has ended */

    bool failed;
    struct error flaw; /* the first. It starts with the name of the invariant */

    uint64_t patience_ms;
    uint64_t last_progress_ms;
    size_t log_position;
    struct timer *tick;
    struct http_client *prober; /* apart, so that the gateway keeps one old and idle connection */
    struct http_call *health_call;
};

/* Starts a gateway with `limits`, which it takes, as gateway.limits. Release the rig either way. */
bool rig_start(struct rig *rig, const struct target_launch *launch, json_t *limits,
               uint64_t patience_ms);
void rig_release(struct rig *rig);

/* Keeps the first flaw. Returns false. */
bool rig_fail(struct rig *rig, const char *format, ...) PRINTF_LIKE(2, 3);

/* Restarts the patience of the wait that is under way. */
void rig_note_progress(struct rig *rig);

/*
 * Runs the loop until `holds` does, and then returns true. It gives up if the rig has failed, which
 * it does if the gateway ends, or after patience_ms with no progress.
 */
bool rig_await(struct rig *rig, bool (*holds)(void *arg), void *arg);

/* The gateway's descriptors, once it has dealt with the connections that its clients closed. */
size_t rig_count_files(struct rig *rig);

/* Fills in the gateway's address and key, and starts the plan. Takes `body`. */
struct plan_client *rig_post(struct rig *rig, struct http_client *http, json_t *body,
                             struct plan_client_options options);

#endif
