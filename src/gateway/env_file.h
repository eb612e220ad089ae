/*
 * .env files: lines of NAME=VALUE, with an optional `export`, quotes and # comments.
 * No message here quotes a value, since most are secrets.
 */
#ifndef GATEWAY_ENV_FILE_H
#define GATEWAY_ENV_FILE_H

#include "src/base/jsonx.h"

#define ENV_FILE_MAX_LINES 10000 /* besides blank ones and comments; setenv's cost is quadratic */

/*
 * Adds the variables of .env, and then those of .env.local, to this process's environment. One
 * that is already set stays as it is. Doubtful lines add a string each to the array `warnings`.
 */
bool env_file_load(json_t *warnings, struct error *error);

/* Reads one file, which may be missing, into the object `variables`. */
bool env_file_read(const char *path, json_t *variables, json_t *warnings, struct error *error);

#endif
