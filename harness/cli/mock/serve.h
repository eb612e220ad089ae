/* One mock on its own, from printing its URL until a signal stops it. */
#ifndef CLI_MOCK_SERVE_H
#define CLI_MOCK_SERVE_H

#include "harness/cli/mock/llm_script.h"

struct mock_settings {
    const char *command; /* for messages */
    int64_t port, grpc_port;
    const char *journal_path;                       /* may be NULL */
    const char *tls_cert, *tls_key, *tls_client_ca; /* paths; each may be NULL */

    /* An agent or a service has this, */
    const char *name;

    /* and the LLM these. */
    struct llm_script *script;
    const char *api_key;
    int64_t pace_ms, delay_ms;
    struct llm_provider provider;
};

/* Each returns the exit code. `spec` is taken, and is NULL after a mistake in the options. */
int mock_serve_llm(const struct mock_settings *settings);
int mock_serve_agent(const struct mock_settings *settings, json_t *spec);
int mock_serve_service(const struct mock_settings *settings, json_t *spec);

#endif
