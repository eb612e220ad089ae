/* Reads the catalog again for a running gateway, so that a slip in an edit takes nothing away. */
#ifndef GATEWAY_RELOAD_H
#define GATEWAY_RELOAD_H

#include "src/gateway/config.h"

/*
 * The catalog to use in place of `current`. NULL, with the reason in the log, if the files would
 * not let a gateway start, or if the file of one of its sources would now be skipped.
 */
struct catalog *reload_catalog(const struct config *config, const struct catalog *current);

/* Logs each of a catalog's diagnostics. */
void reload_log_diagnostics(const struct catalog *catalog);

#endif
