/* Turns a command line and its script into the same specs that a scenario would hold. */
#ifndef CLI_MOCK_SPEC_H
#define CLI_MOCK_SPEC_H

#include "src/base/options.h"
#include "src/base/shape.h"

/* An option's value, and the key of a spec that it stands for. */
struct mock_member {
    const char *key;
    const char *text; /* NULL if the option was not given */
    bool plain;       /* to be typed as YAML would */

    /* In place of `text`, a map as NAME=VALUE. A plain VALUE with commas is a list. */
    const struct arguments *pairs;

    const struct arguments *items; /* in place of `text`, a list, which is left out if empty */
    const char *option;            /* its name, if that is not the key with - for _ */
};

/* A new spec that fits `shape`; or NULL once it has said which option is wrong, and why. */
json_t *mock_spec_new(const char *command, const struct shape *shape,
                      const struct mock_member *members, size_t count);

/* What the file holds, which fits `shape`; or NULL once it has said why. */
json_t *mock_spec_load(const char *path, const struct shape *shape);

/* The tree of a file of `replies`, each of which fits `reply`; or NULL once it has said why. */
struct yamlx *mock_spec_load_script(const char *path, const struct shape *reply);

/* A new list of the file's replies, each of which fits `reply`; or NULL once it has said why. */
json_t *mock_spec_load_replies(const char *path, const struct shape *reply);

#endif
