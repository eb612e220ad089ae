/* What every command that judges does before and after: its report files and its summary. */
#ifndef CLI_REPORTING_H
#define CLI_REPORTING_H

#include "harness/cli/inputs.h"
#include "harness/report/report.h"
#include "harness/traffic/redact.h"
#include "src/base/options.h"

struct reporting {
    const char *command;      /* "assay run" */
    struct arguments targets; /* those that can be written */
    struct report *report;
    bool has_own_times; /* the command may set this, if the report is of earlier runs */
};

/*
 * Starts the clock of an empty report, and marks each KIND=FILE as unfinished. A FILE that is one
 * of `inputs` is an error, and is left alone. `refusal` is a mistake on the command line, or NULL.
 * The command goes on only if the report then has no error.
 */
struct reporting reporting_begin(const char *command, const struct arguments *targets,
                                 const struct inputs *inputs, const char *refusal,
                                 struct report *report);

/* Names what is judged, less its secrets. `members` are pairs; a NULL value leaves one out. */
void reporting_name_target(struct report *report, struct redactor *redactor,
                           const char *const members[][2], size_t count);

/* Writes the files, prints the summary, releases the report, and returns its exit code. */
int reporting_end(struct reporting *reporting);

#endif
