/*
 * The live LLM of a recording. A target is given one base URL for every API, as for the mock LLM,
 * and each SDK adds its own paths to that. This turns them into the provider's.
 */
#ifndef RECORD_PROVIDER_H
#define RECORD_PROVIDER_H

#include "mocks/fixture/fixture.h"
#include "src/net/http_server.h"

#define PROVIDER_BASE_PATH "/v1" /* what the target's base URL ends in */

/* The owner sets the first. */
struct provider {
    const char *url;           /* the base URL that the user gave */
    const struct llm_api *api; /* of the first request for a reply; NULL until then */
};

/* A new string: the path and query at the provider, for those that the target asked for. */
char *provider_locate(const struct provider *provider, const struct http_request *request);

/* These two take a request as it is recorded, whose target is below PROVIDER_BASE_PATH. */

/* Whether it asks for a reply, and not for a list of models, a count of tokens or the like. */
bool provider_is_asked_to_reply(const struct fixture_request *request);

/* Refuses what no replay could serve, and what would carry one provider's key to another. */
bool provider_admit(struct provider *provider, const struct fixture_request *request,
                    struct error *error);

#endif
