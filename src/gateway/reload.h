/* Reads the library again for a running gateway, so that a slip in an edit takes nothing away. */
#ifndef GATEWAY_RELOAD_H
#define GATEWAY_RELOAD_H

#include "src/gateway/config.h"

/*
 * The library to use in place of `current`. NULL, with the reason in the log, if the files would
 * not let a gateway start, or if the file of one of its sources would now be skipped.
 */
struct library *reload_library(const struct config *config, const struct library *current);

/* Logs each of a library's diagnostics. */
void reload_log_diagnostics(const struct library *library);

#endif
