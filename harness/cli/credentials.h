/* The options --header and --bearer-env, with which a command is given an agent's credentials. */
#ifndef CLI_CREDENTIALS_H
#define CLI_CREDENTIALS_H

#include "src/base/options.h"
#include "src/net/headers.h"

/*
 * Adds each "NAME: VALUE" in `fields`, and the bearer token in `variable`, which may be NULL.
 * `prefix` is what the two options' names start with, such as "second-". No error quotes a secret.
 */
bool credentials_read(struct headers *headers, const struct arguments *fields, const char *variable,
                      const char *prefix, struct error *error);

#endif
