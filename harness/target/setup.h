/*
 * What a target starts with. A set-up is a JSON object with a scenario's `files`, `config` and
 * `env`, as far as it has them, and the standing mocks that it changes (testbed.h). So two
 * scenarios can share a target if their set-ups are equal.
 */
#ifndef TARGET_SETUP_H
#define TARGET_SETUP_H

#include "src/base/yamlx.h"

/*
 * A new set-up from a scenario's root. With no `captures` the references stay as written, which
 * cannot fail; otherwise one that leads nowhere gives NULL.
 */
json_t *setup_from_scenario(const struct yamlx *root, const json_t *captures, struct error *error);

/* Writes each of `files` below `folder`. A null removes a file or a folder, which must be there. */
bool setup_change_files(const char *folder, const json_t *files, struct error *error);

#endif
