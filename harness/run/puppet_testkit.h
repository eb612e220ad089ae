/*
 * A gateway that does what each request tells it to, right or wrong, and a way to run scenarios
 * against it. A plan's `do` lists its actions, which stand between a session and a final and done
 * unless the plan is `bare`. `status` and `type` set the reply's head.
 *
 *     {event: NAME, data: DATA}    {raw: TEXT}       write to the stream
 *     {ask: TEXT or BODY}          asks the LLM and waits; with `drop`, only for its first bytes
 *     {rpc: METHOD, to: URL, text} calls an agent; `remembered` is an earlier plan's `remember`
 *     {print: TEXT}                {exit: STATUS}    {signal: NUMBER}
 *     {flood: BYTES}               writes a comment line over and over, to that size
 *     {cat: PATH}                  says a file's text
 *     {pause: MS}                  waits
 *     deaf                         cuts every later request off unanswered
 *     {leave: STATUS}              exits once it has answered the next other request
 *     end, break, hang             end the stream and go on; cut it; stop here
 *
 * A plan with `mirror`, and any other path, gets {pid, headers, sent} as JSON.
 * On SIGHUP it prints a line. On SIGTERM it exits with $PUPPET_STATUS, or stays if that is -1.
 */
#ifndef RUN_PUPPET_TESTKIT_H
#define RUN_PUPPET_TESTKIT_H

#include "harness/report/result.h"
#include "harness/run/run.h"

#define PUPPET_COMMAND "\"$PUPPET\" puppet"

/* Call first in main. It does not return if this process was started as the gateway. */
void puppet_main(int argc, char **argv);

struct puppet_run {
    /* Set by the test. The command is PUPPET_COMMAND by default. */
    struct run_options options;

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
