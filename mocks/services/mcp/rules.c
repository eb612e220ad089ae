#include "mocks/services/mcp/rules.h"

#include "src/base/crypto.h"

#define META "io.modelcontextprotocol/"

#define INVALID_PARAMS (-32602)
#define HEADER_MISMATCH (-32020)
#define UNSUPPORTED_VERSION (-32022)

static json_t *new_error(int code, const char *message)
{
    return json_pack("{si ss}", "code", code, "message", message);
}

static bool header_is(const struct headers *headers, const char *name, const json_t *value)
{
    const char *given = headers_get(headers, name);
    return given && span_equal(span_of(given), jsonx_span(value));
}

/* A name that is not plain ASCII must come as =?base64?...?=, and any other may. */
static bool name_is(const struct headers *headers, const json_t *value)
{
    struct span given = span_of(headers_get(headers, "Mcp-Name"));
    if (!span_ends_with(given, "?=") || !span_skip(&given, "=?base64?"))
        return span_count_ascii(given) == given.size && header_is(headers, "Mcp-Name", value);
    struct buf name = {0};
    bool is_same = crypto_base64_decode(&name, span_slice(given, 0, given.size - strlen("?="))) &&
                   span_equal(buf_span(&name), jsonx_span(value));
    buf_release(&name);
    return is_same;
}

json_t *mcp_rules_refusal(const struct headers *headers, const json_t *request)
{
    const json_t *meta = jsonx_get(request, "params._meta");
    json_t *version = json_object_get(meta, META "protocolVersion");
    if (!json_is_string(version) ||
        !json_is_object(json_object_get(meta, META "clientCapabilities")))
        return new_error(INVALID_PARAMS, "this server speaks only " MCP_RULES_VERSION
                                         ", so params._meta needs " META "protocolVersion and " META
                                         "clientCapabilities");
    if (!header_is(headers, "MCP-Protocol-Version", version))
        return new_error(HEADER_MISMATCH, "MCP-Protocol-Version is not the version in the body");
    if (!header_is(headers, "Mcp-Method", json_object_get(request, "method")))
        return new_error(HEADER_MISMATCH, "Mcp-Method is not the method in the body");
    if (jsonx_is(request, "method", "resources/read") &&
        !name_is(headers, jsonx_get(request, "params.uri")))
        return new_error(HEADER_MISMATCH, "Mcp-Name is not the uri in the body");
    if (span_is(jsonx_span(version), MCP_RULES_VERSION))
        return NULL;

    json_t *error = new_error(UNSUPPORTED_VERSION, "the protocol version is not the server's");
    json_object_set_new(
        error, "data",
        json_pack("{s[s] sO}", "supported", MCP_RULES_VERSION, "requested", version));
    return error;
}
