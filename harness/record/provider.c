#include "harness/record/provider.h"

#include <ctype.h>

#include "mocks/llm/api.h"
#include "src/net/url.h"

/* Skips a segment such as /v1 or /v1beta. */
static bool skip_version(struct span *path)
{
    struct span rest = *path;
    if (!span_skip(&rest, "/v") || !rest.size || !isdigit((unsigned char)rest.data[0]))
        return false;
    while (rest.size > 0 && isalnum((unsigned char)rest.data[0]))
        rest = span_from(rest, 1);
    *path = rest;
    return true;
}

static bool ends_in_version(struct span path)
{
    for (; path.size > 0; path = span_from(path, 1)) {
        struct span rest = path;
        if (skip_version(&rest) && !rest.size)
            return true;
    }
    return false;
}

/* A base URL of OpenAI's kind holds the version. The others' SDKs add theirs, unless it has one. */
char *provider_locate(const struct provider *provider, const struct http_request *request)
{
    struct span base = url_slice(provider->url).path, rest = span_of(request->target);
    struct span version = span_of(PROVIDER_BASE_PATH);
    while (span_ends_with(base, "/"))
        base.size--;
    for (struct span before = rest; skip_version(&rest); before = rest)
        version = span_slice(before, 0, before.size - rest.size);
    const struct llm_api *api;
    char *path = mem_copy(request->target, strcspn(request->target, "?"));
    llm_api_find(request->method, path, &request->headers, &api);
    free(path);
    if (!api->key_header || ends_in_version(base))
        version.size = 0;
    return buf_format("%.*s%.*s%.*s", SPAN_ARGS(base), SPAN_ARGS(version), SPAN_ARGS(rest));
}

static char *path_of(const struct fixture_request *request)
{
    return buf_format(PROVIDER_BASE_PATH "%.*s", (int)strcspn(request->target, "?"),
                      request->target);
}

/* NULL unless it asks for a reply. */
static const struct llm_api *api_of(const struct fixture_request *request)
{
    const struct llm_api *api;
    char *path = path_of(request);
    const struct llm_route *route = llm_api_find(request->method, path, &request->headers, &api);
    free(path);
    return route && !route->answer ? api : NULL;
}

bool provider_is_asked_to_reply(const struct fixture_request *request)
{
    return api_of(request) != NULL;
}

bool provider_admit(struct provider *provider, const struct fixture_request *request,
                    struct error *error)
{
    const struct llm_api *api;
    char *path = path_of(request);
    const struct llm_route *route = llm_api_find(request->method, path, &request->headers, &api);
    const char *unserved = route ? NULL : llm_api_unserved(path);
    free(path);
    if (unserved)
        return error_set(error, "it is for %s, which a replay cannot serve", unserved);
    if (route && provider->api &&
        !span_equal(span_of(api->key_header), span_of(provider->api->key_header)))
        return error_set(
            error,
            "it is in the %s API and --llm has been asked in the %s API, so its key may be "
            "for another provider",
            api->name, provider->api->name);
    if (route && !route->answer)
        provider->api = api;
    return true;
}
