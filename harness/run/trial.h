/*
 * One run of one scenario: its agents, its captures, its steps and its verdict. The first failure
 * is the verdict, and ends the trial.
 *
 *     trial_new, trial_begin, trial_advance until it is over, late.h, trial_take_result, trial_free
 *
 * Callbacks only record what happened and wake the owner, who then calls trial_advance.
 */
#ifndef RUN_TRIAL_H
#define RUN_TRIAL_H

#include "harness/run/evidence.h"
#include "harness/run/run.h"
#include "harness/scenario/scenario.h"
#include "harness/target/front_call.h"
#include "harness/target/testbed.h"
#include "mocks/services/service.h"

#define TRIAL_DRAIN_MS 2000

struct divergences;
struct session;
struct step;

/* Steps that run one after another: the scenario's, or a step's `meanwhile`. */
struct sequence {
    const struct yamlx *steps;
    size_t begun;
    struct step *current;
    json_t *memory; /* see front_call.h; NULL until a step calls the target */
};

struct trial_service {
    const char *name;
    struct mock_service *mock;
};

/* See late.h. */
struct trial_late {
    struct step *step;   /* the last that counted what the mocks got; it has ended. May be NULL */
    struct timer *timer; /* NULL unless the trial listens, or has listened */
    uint64_t began_ms, ends_ms;
    size_t first_entry; /* in the journal */
    size_t spare_turns; /* optional ones that were left, whose requests may come */
    size_t requests;    /* to the LLM, so far */
    bool is_judged;     /* or else it only keeps the mocks' journal, for doubt.h */
    bool is_over;
};

struct trial {
    const struct scenario *scenario;
    const struct run_options *options;
    const struct target_launch *launch;
    struct result *result;
    json_t *captures;
    json_t *setup; /* NULL if the trial failed before it was known */
    struct front_agent *agents;
    size_t agent_count;
    struct trial_service *services;
    size_t service_count;
    struct journal *journal;
    size_t entries_checked;
    struct wait_for *wait_for;
    struct evidence evidence;
    struct sequence sequence;
    struct divergences *divergences; /* NULL until a recorded step begins */
    struct trial_late late;
    struct session *session; /* NULL unless the scenario has `laws` */
    struct testbed *testbed; /* borrowed from trial_begin on. One that listens may outlive it */
    struct target *target;   /* the testbed's */
    bool has_begun, owns_mocks;
    json_t *sent; /* see stray.h: the texts of its steps so far; NULL before the first call */
    bool is_heard;
    size_t replies_given, calls_given; /* see surplus.h */
    struct timer *drain; /* after a failure, while the target may yet finish the call */
    bool is_drained;
    uint64_t started_ms;
    bool has_disturbed; /* a step has hung up, signalled, changed files or left a turn unused */
    loop_callback *wake;
    void *arg;
};

/* Starts the mocks and works out the set-up. If that goes wrong, the trial has failed already. */
struct trial *trial_new(const struct scenario *scenario, const struct run_options *options,
                        const struct target_launch *launch, loop_callback *wake, void *arg);
void trial_free(struct trial *trial);

/* Whether a target that has served others will do. */
bool trial_can_share(const struct trial *trial, const struct target *target);

/* The target is ready, and must outlive the trial's steps. */
void trial_begin(struct trial *trial, struct testbed *testbed);

/* Gives up the testbed's mocks, so that another trial can begin. */
void trial_release_mocks(struct trial *trial);

/* Does what can be done now. Returns true once the trial is over. */
bool trial_advance(struct trial *trial);

/* Whether the target may still be acting on this trial, and so is unfit for another. */
bool trial_may_spill(const struct trial *trial);

/* Ends the steps that are still open, and reads the session if there is one. */
void trial_close(struct trial *trial);

/* Gives a result the traffic of a closed trial, and saves that if the result is a failure. */
void trial_add_evidence(struct trial *trial, struct result *result);

/* Completes the result, and saves the evidence of a failure. */
struct result *trial_take_result(struct trial *trial);

/* For the trial's parts. */

void trial_wake(struct trial *trial);
bool trial_has_failed(const struct trial *trial);
const struct front_agent *trial_find_agent(const struct trial *trial, const char *name);

/* Each fails a trial that has not yet failed. A node may be NULL. A mismatch is released. */
struct failure *trial_fail(struct trial *trial, const struct yamlx *node, const char *title,
                           const char *format, ...) PRINTF_LIKE(4, 5);
struct failure *trial_fail_mismatch(struct trial *trial, const char *title, const char *subject,
                                    struct mismatch *mismatch);
void trial_fail_at_error(struct trial *trial, const char *title, const struct error *error);
void trial_point_at(const struct trial *trial, struct failure *failure, const struct yamlx *node);

#endif
