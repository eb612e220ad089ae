/* What a profile, or a baseline that is being written, does to the results of `assay check`. */
#ifndef CLI_CHECK_PROFILE_H
#define CLI_CHECK_PROFILE_H

#include "harness/cli/check/args.h"
#include "harness/profile/profile.h"

/* Leaves *profile NULL if none is asked for. A new baseline starts as --profile, or else empty. */
bool check_profile_load(const struct check_args *args, struct profile **profile,
                        struct error *error);

/*
 * Excuses the known failures, and fails each selected check that had a verdict in the baseline and
 * has none now. With --write-baseline the run is accepted as it is. A run that is not whole already
 * has no verdict, so it is neither held to the baseline's checks nor written.
 */
void check_profile_apply(const struct check_args *args, const struct profile *profile,
                         bool is_whole, struct report *report);

#endif
