/* What `run`, `list` and `lint` share: getting from the command line to loaded scenarios. */
#ifndef CLI_SELECTION_H
#define CLI_SELECTION_H

#include "harness/scenario/suite.h"
#include "harness/target/target_file.h"
#include "src/base/options.h"

#define SELECTION_ONLY_ABOUT                                                                       \
    "Keep only what matches this id, folder, glob or tag. A pattern that matches nothing is an "   \
    "error"
#define SELECTION_SHARD_ABOUT                                                                      \
    "Split the selection into N parts, at most 10000, and keep part I, counting from 1. An empty " \
    "part is an error"
#define SELECTION_TARGET_ABOUT "Read this file instead of ./assay.yaml"

struct selection {
    struct arguments
        paths;       /* none means the folders beside assay.yaml, or else the bundled suite */
    bool is_bundled; /* with no paths: the bundled suite in any case */
    const char *target_path; /* of assay.yaml; may be NULL */
    struct arguments only;
    const char *shard; /* "2/5", or NULL for all */
    bool transcripts_may_be_missing;
    bool may_be_empty;   /* if there is an assay.yaml, which is then all that is checked */
    const char *workdir; /* in place of each scenario's; may be NULL */
    void (*on_named)(void *arg, const char *path); /* as in struct scenario_checks */
    void *arg;

    /* Set by selection_load. */
    size_t shard_number, shard_count; /* both 0 with no shard */
    struct suite suite;
    struct target_file *target;
};

/* As target_file_find. If there is none, it says so when the user seems to mean one nearby. */
const char *selection_find_target(const char *given);

/* Visits the scenarios' folders beside assay.yaml that are there, until a visit fails. */
bool selection_visit_folders(const char *target_path,
                             bool (*visit)(void *arg, const char *path, struct error *error),
                             void *arg, struct error *error);

void selection_release(struct selection *selection);

/*
 * A new object whose keys are the ids of all scenarios that were found, selected or not, and of the
 * bundled ones. NULL if a path names one file, which says nothing of the others that there are.
 */
json_t *selection_all_ids(const struct selection *selection);

/* Fills `target` and `suite`, and prints its mistakes. Fails if it has any, or if nothing was
 * selected. */
bool selection_load(struct selection *selection, struct error *error);

/* Prints the mistakes of a loaded suite, and fails if it has any. */
bool selection_refuse_mistakes(const struct suite *suite, struct error *error);

#endif
