/*
 * The operator's settings: Bindu's environment variables, over its .env files, over its config
 * file, over the defaults. docs/gateway/settings.md lists them. Unknown keys are ignored.
 */
#ifndef GATEWAY_CONFIG_H
#define GATEWAY_CONFIG_H

#include "src/net/tls.h"
#include "src/plan/planner.h"
#include "src/sources/library.h"
#include "src/sources/permission.h"

#define CONFIG_DEFAULT_HOSTNAME "127.0.0.1"
#define CONFIG_DEFAULT_PORT 3774
#define CONFIG_DEFAULT_BASE_URL "https://openrouter.ai/api/v1"
#define CONFIG_DEFAULT_CATALOG_WAIT_MS 2000
#define CONFIG_DEFAULT_CONCURRENT_TOOL_CALLS 3
#define CONFIG_DEFAULT_BODY_BYTES ((int64_t)16 * 1024 * 1024)
#define CONFIG_DEFAULT_BODY_VALUES 500000
#define CONFIG_DEFAULT_PLANS 4096
#define CONFIG_DEFAULT_KEYS 1000000
#define CONFIG_DEFAULT_UNREAD_BYTES ((int64_t)32 * 1024 * 1024)
#define CONFIG_DEFAULT_KEEP_ALIVE_MS 15000
#define CONFIG_DEFAULT_DRAIN_MS 25000 /* Kubernetes kills at 30 s */

struct config {
    const char *hostname;
    int port;
    bool requires_token;
    const json_t *tokens;    /* an array of strings, or NULL */
    json_t *variables;       /* those that a request may name, as plan_request_parse takes them */
    const char *environment; /* shown by /health */
    json_t *allowed_hosts;   /* from endpoints_read_hosts; NULL allows any */
    const char *comms_url;   /* NULL if events are not forwarded */
    json_t *catalogs;        /* from config_catalogs_read */
    struct tls_files *tls;   /* NULL for plain HTTP */
    bool requires_client_cert;

    size_t max_body_bytes;
    size_t max_body_values;
    size_t max_plans;        /* running at once */
    size_t max_keys;         /* in the idempotency table */
    size_t max_reply_bytes;  /* of any call; each kind of call has a bound of its own as well */
    size_t max_unread_bytes; /* of one stream, before its client is dropped */
    uint64_t keep_alive_ms;
    uint64_t drain_ms;

    json_t *warnings; /* strings, about settings that may not do what was meant */
    struct permissions permissions;
    struct planner_settings planner; /* only what is configured: see config_planner_settings */
    json_t *root;                    /* owns the text */
};

/*
 * Adds the .env files to the environment, then reads that and the config file. The error names the
 * variable, or the file and key.
 */
bool config_init(struct config *config, struct error *error);

/* Also needed after config_init has failed. */
void config_release(struct config *config);

/* Reads the working directory's library as the `sources` keys say. */
struct library *config_load_library(const struct config *config, struct error *error);

/* The library's planner with each configured key in its place. The result borrows from both. */
struct planner_settings config_planner_settings(const struct config *config,
                                                const struct library *library);

#endif
