/* A recorded MCP server as a mock one: the tools that it listed, and a result for each call. */
#include "harness/record/export.h"

/* A new value: the JSON-RPC response in a reply, which may be a stream; or NULL. */
static json_t *find_response(const struct fixture_response *response)
{
    json_t *values = export_read_values(response), *found = NULL;
    for (size_t i = 0; i < json_array_size(values); i++) {
        json_t *value = json_array_get(values, i);
        if (json_object_get(value, "result") || json_object_get(value, "error"))
            found = value;
    }
    json_incref(found);
    json_decref(values);
    return found;
}

static json_t *describe_result(const json_t *response)
{
    if (json_is_object(jsonx_get(response, "error")))
        return json_pack("{sO}", "rpc_error", jsonx_get(response, "error"));
    json_t *content = jsonx_get(response, "result.content");
    json_t *text = json_array_size(content) == 1 && jsonx_is(content, "0.type", "text")
                       ? jsonx_get(content, "0.text")
                       : NULL;
    json_t *structured = jsonx_get(response, "result.structuredContent");
    if (json_is_true(jsonx_get(response, "result.isError")))
        return json_pack("{so}", "error", jsonx_string(jsonx_span(jsonx_get(content, "0.text"))));
    if (text && !json_is_object(structured))
        return json_incref(text);
    return json_pack("{sO* sO* sO*}", "text", text, "content", text ? NULL : content, "json",
                     json_is_object(structured) ? structured : NULL);
}

/* A schema is left out, since the mock refuses one with a keyword that it cannot check. */
static void add_tools(json_t *tools, const json_t *listed)
{
    for (size_t i = 0; i < json_array_size(listed); i++) {
        const json_t *tool = json_array_get(listed, i);
        json_t *description = jsonx_get(tool, "description");
        if (jsonx_text(tool, "name"))
            json_object_set_new(tools, jsonx_text(tool, "name"),
                                json_pack("{sO*}", "description",
                                          json_is_string(description) ? description : NULL));
    }
}

static void add_result(json_t *results, const char *tool, const json_t *response)
{
    if (!json_object_get(results, tool))
        json_object_set_new(results, tool, json_array());
    json_array_append_new(json_object_get(results, tool), describe_result(response));
}

json_t *export_service(const struct fixture *fixture, const struct yamlx *standing)
{
    json_t *tools = json_object(), *results = json_object(), *list;
    bool lacks_session = false; /* in a revision that may have one */
    for (size_t i = 0; i < fixture->count; i++) {
        struct error not_json;
        json_t *request = jsonx_parse(buf_span(&fixture->exchanges[i].request.body), &not_json);
        json_t *response = find_response(&fixture->exchanges[i].response);
        const struct headers *headers = &fixture->exchanges[i].request.headers;
        add_tools(tools, jsonx_get(response, "result.tools"));
        if (response && jsonx_is(request, "method", "tools/call") &&
            jsonx_text(request, "params.name")) {
            add_result(results, jsonx_text(request, "params.name"), response);
            lacks_session |=
                !headers_get(headers, "Mcp-Session-Id") && !headers_get(headers, "Mcp-Method");
        }
        json_decref(response);
        json_decref(request);
    }
    bool has_them = true;
    const char *name;
    json_object_foreach (results, name, list) {
        has_them = has_them && yamlx_get(yamlx_get(standing, "tools"), name);
        if (!json_object_get(tools, name))
            json_object_set_new(tools, name, json_object());
        if (json_array_size(list) == 1)
            json_object_set(results, name, json_array_get(list, 0));
    }
    json_t *service = json_object_size(results)
                          ? json_pack("{ss sO* sO}", "kind", "mcp", "tools",
                                      has_them ? NULL : tools, "results", results)
                          : NULL;
    if (service && lacks_session)
        json_object_set_new(service, "session", json_false());
    json_decref(tools);
    json_decref(results);
    return service;
}
