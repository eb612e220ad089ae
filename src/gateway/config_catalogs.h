/* The `catalogs` key of the config file: the MCP servers that live catalogs are read from. */
#ifndef GATEWAY_CONFIG_CATALOGS_H
#define GATEWAY_CONFIG_CATALOGS_H

#include "src/base/jsonx.h"

#define CONFIG_MAX_CATALOGS 16

/*
 * A new array of the enabled connections, in order, each {url, headers}; or NULL. `entries` is an
 * array, or NULL for none. No message quotes a URL or a header's value, since either may be secret.
 */
json_t *config_catalogs_read(const json_t *entries, json_t *warnings, struct error *error);

#endif
