/* One mock on its own, from printing its URL until a signal stops it. */
#ifndef CLI_MOCK_SERVE_H
#define CLI_MOCK_SERVE_H

#include "src/base/jsonx.h"

struct mock_settings {
    const char *command; /* for messages */
    int64_t port;
    const char *journal_path; /* may be NULL */

    /* An agent has these, */
    const char *name;
    const json_t *spec;

    /* and the LLM these. */
    const json_t *replies;
    bool repeats; /* the replies start again when they run out */
    const char *api_key;
    int64_t pace_ms;
};

/* Returns the exit code. */
int mock_serve(const struct mock_settings *settings);

#endif
