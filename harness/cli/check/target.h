/* `assay check` with no URL: a session against the target of assay.yaml, whose LLM Assay plays. */
#ifndef CLI_CHECK_TARGET_H
#define CLI_CHECK_TARGET_H

#include "harness/check/session.h"
#include "harness/target/target_file.h"

/*
 * As session_run. The target is started first, and is gone when this returns. If Assay started it,
 * *log becomes a new copy of its output, with no secret.
 */
struct session_end check_target_run(struct loop *loop, const struct target_file *file,
                                    struct session_options options, struct report *report,
                                    char **log);

#endif
