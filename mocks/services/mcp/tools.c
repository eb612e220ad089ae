#include "mocks/services/mcp/tools.h"

#include "mocks/schema/schema.h"
#include "mocks/services/mcp/spec.h"
#include "src/base/utf8.h"

#define QUOTED_NAME_BYTES 128

json_t *mcp_tools_list(const json_t *spec)
{
    json_t *list = json_array(), *tool;
    const char *name;
    json_object_foreach (json_object_get(spec, "tools"), name, tool) {
        json_t *input = json_object_get(tool, "input_schema");
        json_array_append_new(
            list, json_pack("{ss sO* sO* so sO* sO*}", "name", name, "title",
                            json_object_get(tool, "title"), "description",
                            json_object_get(tool, "description"), "inputSchema",
                            input ? json_incref(input)
                                  : json_pack("{ss s{}}", "type", "object", "properties"),
                            "outputSchema", json_object_get(tool, "output_schema"), "annotations",
                            json_object_get(tool, "annotations")));
    }
    return json_pack("{so}", "tools", list);
}

/* What the spec has for the called tool under `key`, or NULL. */
static const json_t *find(const struct mcp_request *request, const char *key)
{
    struct span name = jsonx_span(jsonx_get(request->body, "params.name"));
    return json_object_getn(json_object_get(request->call->spec, key), name.data, name.size);
}

const json_t *mcp_tools_schema(const struct mcp_request *request)
{
    if (!jsonx_is(request->body, "method", "tools/call"))
        return NULL;
    return json_object_get(find(request, "tools"), "input_schema");
}

/* Takes `text`. */
static json_t *new_text_result(json_t *text, bool is_error)
{
    return json_pack("{s[{ss so}] sb}", "content", "type", "text", "text", text, "isError",
                     is_error);
}

/* Takes `reason`. A model's mistake is told in a result, so that the model may try again. */
static void refuse(const struct mcp_request *request, json_t *reason)
{
    mock_exchange_note_refusal(request->call->exchange, json_string_value(reason));
    mcp_reply_result(request, new_text_result(reason, true));
}

/* Why the arguments, which may be NULL, do not fit the tool's schema, as a new string; or NULL. */
static json_t *new_misfit(const struct mcp_request *request, const char *name,
                          const json_t *arguments)
{
    const json_t *schema = mcp_tools_schema(request);
    if (!schema)
        return NULL;
    struct schema_set *set = schema_set_new(schema);
    json_t *none = json_object(), *misfit = NULL;
    struct schema_flaw fault;
    struct error error;
    if (!schema_prepare(set, schema, "#", &error)) {
        misfit = jsonx_format("the input_schema of %s: %s", name, error.message);
    } else if (!schema_validate(set, schema, arguments ? arguments : none, SCHEMA_STANDARD,
                                &fault)) {
        misfit = jsonx_format("bad arguments for %s: %s %s", name, fault.path, fault.reason);
        schema_flaw_release(&fault);
    }
    json_decref(none);
    schema_set_free(set);
    return misfit;
}

static json_t *new_result(const json_t *written)
{
    const json_t *text = json_is_string(written) ? written : json_object_get(written, "text");
    json_t *structured = json_object_get(written, "json");
    json_t *content = json_object_get(written, "content");
    if (json_object_get(written, "error"))
        return new_text_result(jsonx_share(json_object_get(written, "error")), true);

    struct buf shown = {0};
    if (text || structured)
        jsonx_add_as_text(&shown, text ? text : structured);
    json_t *result = new_text_result(jsonx_string(buf_span(&shown)), false);
    buf_release(&shown);
    if (content)
        json_object_set(result, "content", content);
    if (structured)
        json_object_set(result, "structuredContent", structured);
    return result;
}

static void play(const struct mcp_request *request, const json_t *written)
{
    struct mock_exchange *exchange = request->call->exchange;
    const json_t *error = json_object_get(written, "rpc_error");
    mock_exchange_wait_for(exchange, json_object_get(written, "wait_for"));
    mock_exchange_pause(exchange, (uint64_t)jsonx_integer(written, "delay_ms", 0));
    if (error)
        mcp_reply_error(request, 200, jsonx_share(error));
    else
        mcp_reply_result(request, new_result(written));
}

void mcp_tools_call(const struct mcp_request *request, json_t *turns)
{
    const json_t *params = json_object_get(request->body, "params");
    const json_t *arguments = jsonx_given(params, "arguments");
    const char *name = jsonx_text(params, "name");
    if (!name || (arguments && !json_is_object(arguments))) {
        mcp_reply_refusal(request, 200, MCP_INVALID_PARAMS,
                          "tools/call needs a name, and its arguments must be an object");
        return;
    }
    if (!find(request, "tools")) {
        refuse(request, jsonx_format("there is no tool named \"%.*s\"",
                                     SPAN_ARGS(utf8_clip(span_of(name), QUOTED_NAME_BYTES))));
        return;
    }
    mock_exchange_note(request->call->exchange, " for %s", name);
    json_t *misfit = new_misfit(request, name, arguments);
    const json_t *results = find(request, "results");
    if (misfit)
        refuse(request, misfit);
    else if (!results)
        refuse(request, jsonx_format("%s" MCP_NO_RESULT, name));
    else
        play(request, service_take_turn(results, turns, name));
}
