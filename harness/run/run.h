/*
 * Runs scenarios against a gateway that it starts itself or that runs already, and judges them.
 *
 * Everything happens on one loop, inside run_scenarios. Each of `jobs` workers runs one scenario at
 * a time, and keeps its gateway for as long as scenarios need the same files, config and variables.
 * However the run ends, no process that it started is left behind.
 */
#ifndef RUN_RUN_H
#define RUN_RUN_H

#include <stddef.h>
#include <stdint.h>

#include "src/base/buf.h"
#include "src/base/error.h"

#define RUN_MAX_JOBS 64
#define RUN_MAX_ROUNDS 100000
#define RUN_MAX_SESSIONS 1000
#define RUN_DEFAULT_SESSIONS 32 /* which gives each of the generator's themes two */

struct baseline;
struct openapi;
struct parking;
struct profile;
struct result;
struct scenario;
struct target_file;
struct trial;

struct run_options {
    const char *gateway_command; /* for sh -c, in the gateway's scratch folder */

    /* In its place: a gateway that is running, and that gets one scenario at a time. */
    const char *gateway_url;
    int llm_port;
    const char *api_key; /* NULL if it asks for none */

    /* Or assay.yaml, whose `start` and `url` the first two must then repeat. */
    const struct target_file *target_file;
    struct parking *parking; /* may be NULL. The file must not have changed since its last run */

    const struct profile *profile;
    struct baseline *baseline;     /* if set, it judges in place of the known failures */
    const struct openapi *openapi; /* what each step's exchange is held to; may be NULL */
    size_t jobs;                   /* 1 to RUN_MAX_JOBS; see run_default_jobs */
    bool fail_fast;                /* start no more scenarios after a failure */
    double timeout_scale;          /* multiplies every wait; 0 means 1 */
    bool update;                   /* write transcripts in place of comparing them */
    const char *const *accepted;   /* without `update`: the ids of recordings' changes to accept */
    size_t accepted_count;
    const char *workdir; /* in place of each scenario's `workdir`; may be NULL */

    size_t rounds;  /* how often each scenario runs, unless it fails; 0 means 1 */
    bool isolate;   /* no two scenarios share a gateway */
    bool adds_jobs; /* it starts with one job, and adds more only where that saves time */
    bool shuffle;   /* each round has its own order, which `seed` decides */
    uint64_t seed;

    size_t sessions;     /* laws are judged on the seeds from 1 to this; 0 means the default */
    uint64_t explore_ms; /* how long laws are judged on further sessions, from that of `seed` on */

    bool drops_passed_timelines; /* nothing would show them, and they make each fork dearer */
    const char *results_folder;  /* a failure's traffic and log go below it; NULL for nowhere */
    const char *fixtures_folder; /* where a replay agent's `fixture` is looked for */
    struct span usual_results;   /* for cases: what a planner has told its LLM of plain successes */
    const char *const *failure_texts; /* and what the user says that it tells it of failures */
    size_t failure_text_count;
    size_t max_journal_bytes; /* for tests; 0 means JOURNAL_MAX_BYTES */

    /*
     * Comes each time that a scenario has been judged, once for each that is skipped, and
     * for each gateway that exits badly when it is stopped. The callee owns `result`.
     */
    void (*on_result)(void *arg, struct result *result);

    /* Optional: comes before that with the closed trial, whose result it may change (trial.h). */
    void (*on_trial)(void *arg, struct trial *trial);
    void *arg;
};

enum run_outcome {
    RUN_FINISHED,    /* the results hold the verdict */
    RUN_NOT_STARTED, /* the gateway cannot be started at all, or reached */
    RUN_INTERRUPTED, /* by SIGINT, SIGTERM or SIGHUP */
};

struct run_end {
    enum run_outcome outcome;
    size_t explored; /* sessions */
    int signal;      /* for RUN_INTERRUPTED */
    char *reason;    /* for RUN_NOT_STARTED: lines with the gateway's output. The caller frees it */
};

/* Scenarios mostly wait, so a gateway known to be `light` gets more jobs than there are cores. */
size_t run_default_jobs(bool light);

/* Judges a finished result by the baseline, if one is being written, or else by the profile. */
void run_apply_profile(const struct run_options *options, struct result *result);

struct run_end run_scenarios(struct scenario *const *scenarios, size_t count,
                             const struct run_options *options);

#endif
