/* The keys of the config file, and what each may hold. */
#ifndef GATEWAY_CONFIG_KEYS_H
#define GATEWAY_CONFIG_KEYS_H

#include "src/base/jsonx.h"

#define CONFIG_MAX_PORT 65535

/*
 * Fails on the first known key whose value does not fit. A key that looks misspelt, or that names
 * a variable that is not set, adds a string to the array `warnings`.
 */
bool config_keys_check(const json_t *root, json_t *warnings, struct error *error);

/* The same for one entry of `catalogs`, which messages call `place`. */
bool config_keys_check_catalog(const char *place, const json_t *entry, json_t *warnings,
                               struct error *error);

#endif
