/* The variables that a target starts with, and those of the user's that it is not to see. */
#ifndef TARGET_ENVIRONMENT_H
#define TARGET_ENVIRONMENT_H

#include "harness/target/target.h"
#include "harness/traffic/redact.h"

#define ENVIRONMENT_STAND_IN "assay-withheld"
#define ENVIRONMENT_MAX_DOTENV_BYTES (1024 * 1024)

/* A new list for environment_free: our variables, and those of the .env files that `file`, if any,
 * has. */
char **environment_of_user(const struct target_file *file);

/* Teaches a redactor the secrets among those. */
void environment_teach(struct redactor *redactor, const struct target_file *file);

/*
 * A new object with a stand-in for each key, token or password that a target of assay.yaml would
 * inherit, or would read from a .env file. Programs prefer a variable to such a file. It is empty
 * if the launch passes the keys.
 */
json_t *environment_stand_ins(const struct target_launch *launch);

/* A front's `prepare`: points the SDKs of every LLM API at the target's, and switches tracing off.
 */
bool environment_for_sdks(const struct target *target, json_t *variables, struct error *error);

/*
 * A new list that ends with NULL: what of ours is no gateway's setting, key or proxy, or is one
 * that the launch keeps; and `variables`, in which a null removes one.
 */
char **environment_new(const struct target_launch *launch, const json_t *variables);
void environment_free(char **environment);

#endif
