/* The baselines of `assay check-client`, for a run that has finished. */
#ifndef CLI_CHECK_CLIENT_BASELINE_H
#define CLI_CHECK_CLIENT_BASELINE_H

#include "harness/profile/profile.h"
#include "harness/report/report.h"
#include "harness/scenario/suite.h"

#define CLIENT_COMMAND "assay check-client"

/* Brings the profile's known failures and checked cases up to date, and saves it at `path`. */
void client_baseline_write(struct profile *profile, const char *path, struct report *report);

/* Accepts the known failures, and fails what had a verdict and now has none. */
void client_baseline_apply(struct profile *profile, const struct suite *cases,
                           struct report *report);

#endif
