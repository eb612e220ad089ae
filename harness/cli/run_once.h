/* One run: from arguments to the runner, and from its results to reports and an exit code. */
#ifndef CLI_RUN_ONCE_H
#define CLI_RUN_ONCE_H

#include "harness/cli/run_args.h"
#include "harness/cli/watch.h"
#include "harness/run/run.h"

/*
 * `refusal` is a mistake in the arguments, or NULL. With one, only the reports are written.
 * `parking` may be NULL. So may `watch`, which gets the files that the scenarios name.
 */
int run_once(const struct run_args *args, const char *refusal, struct parking *parking,
             struct watch *watch);

#endif
