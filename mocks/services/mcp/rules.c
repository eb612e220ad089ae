#include "mocks/services/mcp/rules.h"

#include "src/base/crypto.h"

#define META "io.modelcontextprotocol/"

/* Every revision */

bool mcp_rules_origin_is_local(const struct headers *headers)
{
    static const char *const hosts[] = {"http://127.0.0.1", "http://localhost", "http://[::1]"};
    struct span origin = span_of(headers_get(headers, "Origin"));
    for (size_t i = 0; i < COUNT_OF(hosts); i++) {
        struct span rest = origin;
        int64_t port;
        if (span_skip(&rest, hosts[i]))
            return !rest.size || (span_skip(&rest, ":") && span_to_integer(rest, &port));
    }
    return !origin.size;
}

static bool accepts(const struct headers *headers, const char *type, const char *family)
{
    for (struct span rest = span_of(headers_get(headers, "Accept")), range;
         span_split(&rest, ',', &range);) {
        range = span_trim(span_slice(range, 0, span_find(range, span_of(";"))));
        if (span_is_ignoring_case(range, type) || span_is_ignoring_case(range, family) ||
            span_is(range, "*/*"))
            return true;
    }
    return false;
}

bool mcp_rules_accepts_both(const struct headers *headers)
{
    return accepts(headers, "application/json", "application/*") &&
           accepts(headers, "text/event-stream", "text/*");
}

const char *mcp_rules_message_flaw(const json_t *body)
{
    const json_t *id = json_object_get(body, "id"), *method = json_object_get(body, "method");
    const json_t *params = jsonx_given(body, "params");
    if (!jsonx_is(body, "jsonrpc", "2.0"))
        return "the body must be one JSON-RPC 2.0 message";
    if (!method && json_object_get(body, "error"))
        return NULL;
    if (id && !json_is_string(id) && !json_is_integer(id))
        return "an id must be text or a whole number";
    if (!method && id && json_object_get(body, "result"))
        return NULL;
    if (!json_is_string(method))
        return "the method must be text";
    return params && !json_is_object(params) ? "params must be an object" : NULL;
}

/* The modern revision */

static json_t *new_error(enum mcp_error code, const char *message)
{
    return json_pack("{si ss}", "code", code, "message", message);
}

static bool header_is(const struct headers *headers, const char *name, struct span text)
{
    const char *given = headers_get(headers, name);
    return given && span_equal(span_of(given), text);
}

/* Text that is not plain ASCII must come as =?base64?...?=, and any other may. */
static bool header_mirrors(const struct headers *headers, const char *name, struct span text)
{
    struct span given = span_of(headers_get(headers, name));
    if (!span_skip(&given, "=?base64?") || !span_ends_with(given, "?="))
        return span_count_ascii(given) == given.size && header_is(headers, name, text);
    struct buf decoded = {0};
    bool is_same =
        crypto_base64_decode(&decoded, span_slice(given, 0, given.size - strlen("?="))) &&
        span_equal(buf_span(&decoded), text);
    buf_release(&decoded);
    return is_same;
}

/* The member of `params` that Mcp-Name repeats, or NULL. */
static const json_t *name_of(const json_t *request)
{
    const json_t *params = json_object_get(request, "params");
    if (jsonx_is(request, "method", "resources/read"))
        return jsonx_given(params, "uri");
    if (jsonx_is(request, "method", "tools/call") || jsonx_is(request, "method", "prompts/get"))
        return jsonx_given(params, "name");
    return NULL;
}

/* `argument` may be NULL. A list or an object cannot be mirrored, and so has no header either. */
static json_t *mirror_refusal(const struct headers *headers, const char *token,
                              const json_t *argument)
{
    char *name = buf_format("Mcp-Param-%s", token);
    struct buf text = {0};
    bool is_mirrored = argument && !json_is_array(argument) && !json_is_object(argument);
    if (is_mirrored)
        jsonx_add_as_text(&text, argument);
    json_t *error = NULL;
    if (is_mirrored ? !header_mirrors(headers, name, buf_span(&text))
                    : headers_get(headers, name) != NULL)
        error = json_pack("{si so}", "code", MCP_HEADER_MISMATCH, "message",
                          jsonx_format("%s is not the argument in the body", name));
    buf_release(&text);
    free(name);
    return error;
}

/* A property with `x-mcp-header` asks for its argument in a header as well. */
static json_t *mirrors_refusal(const struct headers *headers, const json_t *schema,
                               const json_t *arguments)
{
    const char *key;
    json_t *property;
    json_object_foreach (json_object_get(schema, "properties"), key, property) {
        const char *token = jsonx_text(property, "x-mcp-header");
        const json_t *argument = jsonx_given(arguments, key);
        json_t *error = token ? mirror_refusal(headers, token, argument)
                              : mirrors_refusal(headers, property, argument);
        if (error)
            return error;
    }
    return NULL;
}

json_t *mcp_rules_modern_refusal(const struct headers *headers, const json_t *request,
                                 const json_t *input_schema)
{
    const json_t *meta = jsonx_get(request, "params._meta"), *name = name_of(request);
    json_t *version = json_object_get(meta, META "protocolVersion");
    if (!json_is_string(version) ||
        !json_is_object(json_object_get(meta, META "clientCapabilities")))
        return new_error(MCP_INVALID_PARAMS, "in " MCP_MODERN_VERSION ", params._meta needs " META
                                             "protocolVersion and " META "clientCapabilities");
    if (!header_is(headers, "MCP-Protocol-Version", jsonx_span(version)))
        return new_error(MCP_HEADER_MISMATCH,
                         "MCP-Protocol-Version is not the version in the body");
    if (!header_is(headers, "Mcp-Method", jsonx_span(json_object_get(request, "method"))))
        return new_error(MCP_HEADER_MISMATCH, "Mcp-Method is not the method in the body");
    if (name && !(json_is_string(name) && header_mirrors(headers, "Mcp-Name", jsonx_span(name))))
        return new_error(MCP_HEADER_MISMATCH, "Mcp-Name is not the name or uri in the body");
    if (span_is(jsonx_span(version), MCP_MODERN_VERSION))
        return mirrors_refusal(headers, input_schema, jsonx_get(request, "params.arguments"));

    json_t *error = new_error(MCP_UNSUPPORTED_VERSION, "the protocol version is not the server's");
    json_object_set_new(
        error, "data",
        json_pack("{s[s] sO}", "supported", MCP_MODERN_VERSION, "requested", version));
    return error;
}
