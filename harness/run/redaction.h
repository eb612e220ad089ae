/* What a run tells the redactor, so that its reports and results folders hold no user's secret. */
#ifndef RUN_REDACTION_H
#define RUN_REDACTION_H

#include "harness/report/result.h"
#include "harness/traffic/redact.h"

struct run_options;
struct trial;

/* A new one that knows the token, the command and the environment, and what the gateway printed. */
struct redactor *redaction_for_run(const struct run_options *options, struct span log);

/* It also knows the credentials that the gateway sent, and leaves those of the scenario alone. */
struct redactor *redaction_for_trial(const struct trial *trial, struct span log);

void redaction_apply(struct redactor *redactor, struct result *result);

#endif
