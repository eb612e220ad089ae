/* Runs scenarios against the puppet, and gives their verdicts as text. */
#ifndef RUN_RUN_TESTKIT_H
#define RUN_RUN_TESTKIT_H

#include "harness/report/result.h"
#include "harness/run/puppet_testkit.h"
#include "harness/run/run.h"

struct puppet_run {
    /* Set by the test. The command is PUPPET_COMMAND by default. */
    struct run_options options;
    uint64_t late_ms;   /* in place of the profile's */
    const char *target; /* the text of an assay.yaml, in place of the command; may be NULL */

    char *folder; /* holds the scenarios, as 0.yaml and so on, and `results` */
    struct result **results;
    size_t count;
    struct run_end end;
};

/* Runs scenarios that are given as YAML with no `name`, and end with NULL. It may be repeated. */
void puppet_run(struct puppet_run *run, const char *const *texts);
void puppet_release(struct puppet_run *run);

/* The result with this id, as text: "failed 3: TITLE: REASON; SUBJECT = VALUE; NOTE; ...". */
const char *puppet_verdict(const struct puppet_run *run, const char *id);

/* A scenario, and a part of its verdict. */
struct puppet_case {
    const char *scenario, *verdict;
};

void puppet_check(const struct puppet_case *cases, size_t count, double timeout_scale);

#endif
