/* What `assay record` was asked for, once it has been checked. */
#ifndef CLI_RECORD_ARGS_H
#define CLI_RECORD_ARGS_H

#include "harness/target/target_file.h"
#include "src/base/options.h"

#define RECORD_COMMAND "assay record"

struct record_args {
    struct arguments urls, secret_names, kept_headers;
    const char *folder, *note;
    int64_t port;
    bool replaces, keeps_addresses;

    /* For a target, and not an agent on its own. */
    const char *llm_url, *gateway_command, *target_path;
    const char *workdir; /* NULL unless it is a gateway */
    struct arguments peers, messages;
    double timeout_scale, listen_s;
    bool skips_replay;
    struct target_file *file; /* NULL for a gateway that options describe */
    json_t *live_peers;       /* name to URL */
    json_t *setup;
};

/* Returns true if the command should go on, as options_parse does. It must be released anyway. */
bool record_args_read(struct record_args *args, int argc, char **argv, int *status);
void record_args_release(struct record_args *args);

#endif
