/* Checks that the files and folders which a scenario names are there, and can be read. */
#ifndef SCENARIO_NAMED_FILES_H
#define SCENARIO_NAMED_FILES_H

#include "harness/scenario/scenario.h"

struct named_files {
    const struct scenario *scenario;
    const struct scenario_checks *checks;
    struct error *error;
    bool had_sources; /* a step was recorded with recipes or settings */
};

/* Each accepts a `name` that is NULL. The working folder comes after all recordings. */
bool named_files_check_transcript(struct named_files *files, const struct yamlx *name);
bool named_files_check_recording(struct named_files *files, const struct yamlx *name);
bool named_files_check_fixture(struct named_files *files, const struct yamlx *name);
bool named_files_check_workdir(struct named_files *files, const struct yamlx *name);

#endif
