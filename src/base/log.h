/* The structured log: one JSON object to a line on standard error, starting with time and event. */
#ifndef BASE_LOG_H
#define BASE_LOG_H

#include "src/base/jsonx.h"

enum log_level {
    LOG_LEVEL_INFO,
    LOG_LEVEL_WARNING,
    LOG_LEVEL_ERROR
};

/* Takes `fields`, an object or NULL, which must hold no secret. */
void log_event(enum log_level level, const char *event, json_t *fields);

#endif
