/* The command line of `assay run`: read, checked, and written again to repeat one scenario. */
#ifndef CLI_RUN_ARGS_H
#define CLI_RUN_ARGS_H

#include "harness/cli/inputs.h"

#define RUN_COMMAND "assay run"
#define RUN_MAX_EXPLORE_S (7 * 24 * 3600)
#define RUN_MAX_SEED 4294967295
#define RUN_MAX_API_KEY_BYTES 8192

/* Strings are borrowed, and NULL if their option was not given. */
struct run_args {
    struct arguments paths, only;
    const char *shard;

    const char *target_path; /* given or found; NULL beside either of the next two */
    bool is_target_given, bundled;
    const char *gateway_command; /* with none of these three, the reference gateway is used */
    const char *gateway_url;
    int64_t llm_port;
    const char *api_key_variable, *api_key;

    const char *profile_name, *baseline_path, *openapi_path;
    int64_t jobs; /* 0 for the default */
    int64_t rounds;
    int64_t sessions;  /* 0 for the default */
    int64_t explore_s; /* 0 for not at all */
    int64_t seed;      /* given or drawn */
    double timeout_scale;
    bool shuffle, isolate, fail_fast, update, bisect, quiet;

    bool watch;
    struct arguments watched;

    struct arguments accepted; /* the ids of changes to recordings */
    const char *workdir;

    const char *results_folder; /* never NULL */
    struct arguments reports;
};

/* As options_read. Whatever it returns, *args has all that could be read, and must be released. */
bool run_args_read(struct run_args *args, int argc, char **argv, bool *helped, struct error *error);
void run_args_release(struct run_args *args);

/* What a run would read, as far as a report is in danger of replacing it. */
struct inputs run_args_inputs(const struct run_args *args);

/* A new shell command that runs the scenario at `path` against the same gateway. */
char *run_args_rerun(const struct run_args *args, const char *path);

#endif
