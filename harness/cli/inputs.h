/* The files that a command reads, so that no report is written over one of them. */
#ifndef CLI_INPUTS_H
#define CLI_INPUTS_H

#include "src/base/options.h"

/* `struct inputs inputs = {0}` holds none. */
struct inputs {
    char **paths; /* absolute, with no links */
    size_t count;
};

void inputs_release(struct inputs *inputs);

/* Adds a file, or a folder with all that is in it. It need not exist, and `path` may be NULL. */
void inputs_add(struct inputs *inputs, const char *path);

/* Adds what was given to each option that takes one FILE. */
void inputs_add_options(struct inputs *inputs, const struct option_spec *options);

/* Adds the scenarios at a PATH and the files that they name, whatever mistakes they have. */
void inputs_add_scenarios(struct inputs *inputs, const char *path);

/* Whether `path` is one of them, however it is spelt. */
bool inputs_include(const struct inputs *inputs, const char *path);

#endif
