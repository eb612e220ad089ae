/*
 * Judges a client by its cases. The first exchange runs on every interface, to find those that the
 * client speaks; each other case then runs on each of those. The runner does both, side by side.
 *
 * The report gets a result for each interface, and one for each case that is selected or whose rule
 * was broken. A case that failed because the agent refused a request is skipped in favour of that
 * request's rule, so that one fault is one finding.
 */
#ifndef CLIENT_EXAMINE_H
#define CLIENT_EXAMINE_H

#include "harness/client/instance.h"
#include "harness/report/report.h"
#include "harness/run/run.h"
#include "harness/scenario/suite.h"

#define EXAMINE_FIRST_CASE "client/first-exchange"

struct examine_options {
    const struct client *client;
    const struct suite *cases; /* all of them, with the first exchange and the rules */
    const char *const *only;   /* patterns that select among them */
    size_t only_count;
    const struct client_interface *interfaces;
    size_t interface_count;
    bool is_strict;         /* what would warn fails */
    struct run_options run; /* less the target and the callbacks */

    /* A new shell command that runs this case again. */
    char *(*rerun)(const void *arg, const char *id, const struct client_interface *interface);
    const void *arg;
};

struct examine_end {
    struct run_end run;
    bool has_worked;    /* some first exchange did */
    bool has_connected; /* the agent got a request of any kind */
};

struct examine_end examine_client(const struct examine_options *options, struct report *report);

#endif
