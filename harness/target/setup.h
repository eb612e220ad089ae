/*
 * What a gateway starts with. A set-up is a JSON object with a scenario's `files`, `config` and
 * `env`, as far as it has them, so two scenarios can share a gateway if their set-ups are equal.
 * It is laid out in a scratch folder:
 *
 *     config.json   what GATEWAY_CONFIG names
 *     work/         the working directory, with `files` in it
 */
#ifndef TARGET_SETUP_H
#define TARGET_SETUP_H

#include "src/base/yamlx.h"

#define SETUP_WORK_FOLDER "work"

/* What the runner decides, and not the scenario. */
struct setup_site {
    const char *folder; /* absolute */
    int port;
    const char *llm_url;
    const char *api_key, *llm_key;
};

/*
 * A new set-up from a scenario's root. With no `captures` the references stay as written, which
 * cannot fail; otherwise one that leads nowhere gives NULL.
 */
json_t *setup_from_scenario(const struct yamlx *root, const json_t *captures, struct error *error);

bool setup_write(const json_t *setup, const struct setup_site *site, struct error *error);

/* Whether a path is relative and has no ".." in it. */
bool setup_path_stays_inside(const char *path);

/* Writes each of `files` below `folder`. A null removes a file or a folder, which must be there. */
bool setup_change_files(const char *folder, const json_t *files, struct error *error);

/*
 * The gateway's variables, ending with NULL: those of `inherited` that are no gateway's setting,
 * key or proxy; then the site's; then the set-up's.
 */
char **setup_environment(const json_t *setup, const struct setup_site *site,
                         char *const *inherited);
void setup_free_environment(char **environment);

#endif
