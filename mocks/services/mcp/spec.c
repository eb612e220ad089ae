#include "mocks/services/mcp/spec.h"

#include "mocks/core/spec.h"
#include "mocks/schema/schema.h"
#include "mocks/services/kind.h"
#include "mocks/services/mcp/catalog.h"
#include "src/base/spelling.h"

/* Tools */

/* MCP asks this of both of a tool's schemas, and clients drop a list that breaks it. */
static bool check_object_schema(const struct yamlx *node, struct error *error)
{
    return spec_member_is(node, "type", "object") ||
           spec_fail_at(node, "a tool's schema needs \"type: object\"", error);
}

static bool check_input_schema(const struct yamlx *node, struct error *error)
{
    json_t *schema = yamlx_to_json(node);
    struct schema_set *set = schema_set_new(schema);
    struct error cause;
    bool ok =
        check_object_schema(node, error) && (schema_prepare(set, schema, node->key->text, &cause) ||
                                             spec_fail_at(node, cause.message, error));
    schema_set_free(set);
    json_decref(schema);
    return ok;
}

static const struct shape input_schema = {.values = &shape_any, .check = check_input_schema};
static const struct shape output_schema = {.values = &shape_any, .check = check_object_schema};
static const struct shape tool = {
    .fields = FIELDS(
        {"description", &shape_text, "The tool's description, for the model"},
        {"title", &shape_text, "The tool's display name"},
        {"input_schema", &input_schema,
         "The JSON Schema against which arguments are validated. Default: any object"},
        {"output_schema", &output_schema, "The JSON Schema of the tool's structured results"},
        {"annotations", &shape_map, "Hints, such as readOnlyHint"}),
};
static const struct shape tools = {.values = &tool};

/* Results */

static bool check_result(const struct yamlx *node, struct error *error)
{
    return spec_check_not_empty(node, error) &&
           spec_excludes(node, "rpc_error", WORDS("text", "json", "content", "error"), error) &&
           spec_excludes(node, "error", WORDS("text", "json", "content"), error) &&
           spec_excludes(node, "content", WORDS("text"), error);
}

static const struct shape code = {SHAPE_INTEGER, .min = INT32_MIN, .max = INT32_MAX};
static const struct shape rpc_error = {
    .fields = FIELDS({"code", &code, "The error's code", .required = true},
                     {"message", &shape_text, "The error's message", .required = true},
                     {"data", &shape_any, "The error's data"}),
};
static const struct shape blocks = {.items = &shape_map};
static const struct shape_field result_fields[] = {
    {"text", &shape_text, "The result's text"},
    {"json", &shape_map,
     "The result's structuredContent. Without text or content, it is also the result's text"},
    {"content", &blocks, "The result's content blocks, in MCP's format"},
    {"error", &shape_text, "Makes the tool fail: a result with isError and this text"},
    {"rpc_error", &rpc_error, "A JSON-RPC error to send instead of a result"},
    {"wait_for", &spec_condition, "Hold the result until this has happened"},
    {"delay_ms", &shape_count, "How long to wait before the result, to test a timeout"},
    {0},
};
static const struct shape result = {SHAPE_TEXT, .fields = result_fields, .check = check_result};
static const struct shape result_turns = {
    SHAPE_TEXT,
    .items = &result,
    .fields = result_fields,
    .check = check_result,
};
static const struct shape results = {.values = &result_turns};

bool mcp_spec_check_results(const struct yamlx *listed, const struct yamlx *given,
                            struct error *error)
{
    for (size_t i = 0; given && i < given->count; i++) {
        const struct yamlx *name = given->items[i]->key;
        if (yamlx_get(listed, name->text))
            continue;
        struct spelling spelling = {.typed = name->text};
        for (size_t at = 0; listed && at < listed->count; at++)
            spelling_consider(&spelling, listed->items[at]->key->text);
        if (spelling.best)
            return error_set_at(error, name->line, name->column,
                                "unknown tool \"%s\"; did you mean \"%s\"?", name->text,
                                spelling.best);
        return error_set_at(error, name->line, name->column,
                            "unknown tool \"%s\"; add it to \"tools\"", name->text);
    }
    return true;
}

/* The server */

static bool check_file(const struct yamlx *file, struct error *error)
{
    return mcp_spec_check_results(yamlx_get(file, "tools"), yamlx_get(file, "results"), error) &&
           spec_refuse_conditions(file, error);
}

static const char *const fault_names[] = {
    SERVICE_FAULTS, "error",    "wrong-shape",  "wrong-id",
    "oversize",     "redirect", "lost-session", NULL,
};
static const struct shape fault = {SHAPE_INTEGER, fault_names, .min = 200, .max = 599};
static const struct shape fault_turns = {
    SHAPE_INTEGER, fault_names,     .min = 200,
    .max = 599,    .items = &fault, .check = spec_check_not_empty,
};
static const struct shape faults = {
    .fields = FIELDS({"initialize", &fault_turns, "Faults for initialize"},
                     {"initialized", &fault_turns, "Faults for the initialized notification"},
                     {"discover", &fault_turns, "Faults for server/discover"},
                     {"list", &fault_turns, "Faults for tools/list"},
                     {"call", &fault_turns, "Faults for tools/call"},
                     {"skills", &fault_turns, "Faults for reading the skill index"},
                     {"automations", &fault_turns, "Faults for reading the automation index"},
                     {"read", &fault_turns, "Faults for reading any other resource"},
                     {"end", &fault_turns, "Faults for the DELETE that ends a session"}),
};
static const struct shape entries = {.items = &shape_map};
static const struct shape filler = {SHAPE_INTEGER, .max = CATALOG_MAX_FILLER_SKILLS};
static const struct shape epoch_ms = {SHAPE_INTEGER};
static const struct shape resource = {SHAPE_TEXT, .values = &shape_any};
static const struct shape resource_turns = {
    SHAPE_TEXT,
    .items = &resource,
    .values = &shape_any,
    .check = spec_check_not_empty,
};
static const struct shape resources = {.values = &resource_turns};
static const struct shape reply_form = {.words = WORDS("json", "sse", "sse-open")};
static const struct shape line_ends = {.words = WORDS("lf", "crlf", "cr")};

/* clang-format off */
#define CONTENT \
    {"tools", &tools, "The server's tools by name"}, \
    {"results", &results, \
     "Each tool's result: text, a map, or a list that is used in order and whose last item " \
     "repeats"}, \
    {"skills", &entries, "The entries of the skill index, each with its body"}, \
    {"filler_skills", &filler, "How many generated skills to add to the index"}, \
    {"automations", &entries, "The entries of the automation index"}, \
    {"omitted", &shape_count, "How many more automations the index claims to have left out"}, \
    {"fetched_at", &epoch_ms, "The automation index's time, in milliseconds since 1970"}, \
    {"resources", &resources, \
     "Resources by URI: text, a map to send as JSON, or a list that is used in order"}
/* clang-format on */

const struct shape mcp_file_shape = {
    .fields = FIELDS({"format", &shape_count, "The version of the file format"}, CONTENT),
    .check = check_file,
};
const struct shape mcp_shape = {
    .fields = FIELDS(
        CONTENT,
        {"reply", &reply_form,
         "Answer with JSON, an event stream, or a stream that never ends. Default: json"},
        {"line_ends", &line_ends, "The line ending in event streams. Default: lf"},
        {"session", &shape_boolean, "Whether the server keeps sessions. Default: true"},
        {"protocol", &shape_text, "Speak only this revision of MCP"},
        {"demands_token", &shape_text, "The bearer token that requests must carry"},
        {"faults", &faults,
         "Makes operations fail. A list of faults is used in order, and its last item repeats"}),
};
