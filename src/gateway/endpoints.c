#include "src/gateway/endpoints.h"

#include <string.h>

#include "src/net/address.h"
#include "src/net/url.h"

/* The entry as the HTTP client would spell its host, with a leading dot for *. ; or NULL. */
static json_t *read_host(struct span entry)
{
    bool wildcard = span_skip(&entry, "*.");
    if (!entry.size || strpbrk(entry.data, "/?#@*") ||
        (entry.data[0] == '[' && !span_ends_with(entry, "]")))
        return NULL;
    /* A colon means IPv6. If it was meant for a port, the URL will not parse. */
    bool needs_brackets = entry.data[0] != '[' && span_contains(entry, ":");
    char *url = buf_format(needs_brackets ? "http://[%s]/" : "http://%s/", entry.data);
    char *host = url_host(url);
    json_t *pattern = host ? jsonx_format("%s%s", wildcard ? "." : "", host) : NULL;
    free(host);
    free(url);
    return pattern;
}

json_t *endpoints_read_hosts(const json_t *entries, struct error *error)
{
    json_t *hosts = json_array();
    for (size_t i = 0; i < json_array_size(entries); i++) {
        json_t *host = read_host(jsonx_span(json_array_get(entries, i)));
        if (!host) {
            error_set(
                error,
                "item %zu: expected a name, an address or *.NAME, with no scheme, port or path", i);
            json_decref(hosts);
            return NULL;
        }
        json_array_append_new(hosts, host);
    }
    return hosts;
}

static bool is_listed(const char *host, const json_t *allowed_hosts)
{
    for (size_t i = 0; i < json_array_size(allowed_hosts); i++) {
        const char *pattern = json_string_value(json_array_get(allowed_hosts, i));
        if (*pattern == '.' ? span_ends_with(span_of(host), pattern) : !strcmp(host, pattern))
            return true;
    }
    return false;
}

const char *endpoints_objection(const char *url, const json_t *allowed_hosts)
{
    char *host = url_host(url);
    const char *objection = NULL;
    if (!host)
        objection = "expected a URL with a valid host and port";
    else if (address_host_is_link_local(host))
        objection = "an agent may not be at a link-local address";
    else if (allowed_hosts && !is_listed(host, allowed_hosts))
        objection = "the host is not in gateway.agents.allowedHosts";
    free(host);
    return objection;
}

bool endpoints_check(const struct plan_request *request, const json_t *allowed_hosts,
                     json_t **refusal)
{
    json_t *issues = json_array();
    for (size_t i = 0; i < request->agent_count && json_array_size(issues) < PLAN_MAX_ISSUES; i++) {
        const char *objection = endpoints_objection(request->agents[i].endpoint, allowed_hosts);
        if (!objection)
            continue;
        json_t *path = jsonx_format("agents.%zu.endpoint", i);
        json_array_append_new(issues, json_pack("{so ss}", "path", path, "message", objection));
    }
    *refusal = plan_request_refusal(issues);
    json_decref(issues);
    return !*refusal;
}
