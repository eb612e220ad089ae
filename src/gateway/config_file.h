/* Finds and reads the config file, where Bindu's gateway looks for it. */
#ifndef GATEWAY_CONFIG_FILE_H
#define GATEWAY_CONFIG_FILE_H

#include "src/base/jsonx.h"

#define SETTINGS_MAX_FILE_BYTES ((size_t)1024 * 1024) /* of this file, and of a .env file */

/* An environment variable's value; NULL if it is not set or empty. */
const char *config_variable(const char *name);

/* Fails if the variable is set and is not UTF-8, as it must be to become a setting. */
bool config_variable_check(const char *name, struct error *error);

/*
 * The path of the config file, for the caller to free; NULL if there is none. What GATEWAY_CONFIG
 * names is returned even if it is missing, so that a typo cannot mean "use the defaults".
 */
char *config_file_find(void);

/*
 * Reads a JSON object that may hold comments and trailing commas. A string that is exactly $NAME
 * takes that variable's value, if it is set. Returns NULL with an error that names the file and
 * quotes none of it, since it holds secrets.
 */
json_t *config_file_read(const char *path, struct error *error);

/* Whether `text`, which a NUL must follow, has the form $NAME. */
bool config_file_is_reference(struct span text);

#endif
