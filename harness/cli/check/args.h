/* The command line of `assay check`, and what the session needs from it. */
#ifndef CLI_CHECK_ARGS_H
#define CLI_CHECK_ARGS_H

#include "harness/check/session.h"
#include "harness/cli/inputs.h"
#include "harness/target/target_file.h"
#include "src/base/options.h"

#define CHECK_COMMAND "assay check"

struct check_args {
    struct session_options session;
    struct target_file *target; /* NULL if a URL was given */
    struct arguments reports;
    struct inputs inputs;
    const char *profile_path, *baseline_path; /* may be NULL */
    const char *results_folder;
    bool verbose, quiet;

    /* What `session` borrows. */
    struct arguments operands, only, headers, second_headers;
    char *tls_arguments[2];
    json_t *card_keys;
};

/* Fills zeroed `args`, as options_read does. They must be released whatever this returns. */
bool check_args_read(struct check_args *args, int argc, char **argv, bool *helped,
                     struct error *error);
void check_args_release(struct check_args *args);

#endif
