/* The faults that change which requests the agent takes. */
#include <string.h>

#include "mocks/agent/binding.h"

static bool header_holds(const struct call *call, const char *name, const char *text)
{
    return span_contains(span_of(call_header(call, name)), text);
}

static bool misspells_version(const struct call *call)
{
    const struct headers *headers = &mock_exchange_request(call->exchange)->headers;
    for (size_t i = 0; i < headers->count; i++) {
        if (!strcmp(headers->fields[i].name, "A2A-Version"))
            return false;
    }
    return call_header(call, "A2A-Version") != NULL;
}

/* Whether the agent has the fault "NAME-in-BINDING", for the call's binding. */
static bool breaks_only_here(const struct call *call, const char *name)
{
    struct span rest = span_of(call->agent->fault ? call->agent->fault->name : NULL);
    return span_skip(&rest, name) && span_skip(&rest, "-in-") && span_is(rest, call->binding->name);
}

static bool breaks_here(const struct call *call, const char *name)
{
    return breaks(call->agent, name) || breaks_only_here(call, name);
}

bool quirk_sets_apart(const struct call *call, const char *fault)
{
    return call->binding != bindings[0] && breaks_here(call, fault);
}

bool quirk_takes_version(const struct call *call)
{
    bool is_named = call_header(call, "A2A-Version") != NULL;
    return breaks_here(call, is_named ? "version.unsupported" : "version.default");
}

bool quirk_refuses_version(const struct call *call)
{
    const struct mock_agent *agent = call->agent;
    return (breaks(agent, "version.patch") && header_holds(call, "A2A-Version", "1.0.")) ||
           (breaks(agent, "version.query") && !call_header(call, "A2A-Version")) ||
           (breaks(agent, "version.header-case") && call->binding->path && misspells_version(call));
}

bool quirk_takes_extensions(const struct call *call, const char *required)
{
    const char *name = call->agent->dialect->extensions_header;
    return (breaks_here(call, "extension.required") && !call_header(call, name)) ||
           (breaks(call->agent, "extension.no-fallback") && header_holds(call, name, required));
}

bool quirk_refuses_extensions(const struct call *call)
{
    return breaks(call->agent, "extension.list") &&
           header_holds(call, call->agent->dialect->extensions_header, ",");
}

static bool has_unknown_member(const json_t *params)
{
    static const char *const known[] = {"message", "configuration", "metadata", "tenant"};
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(known); i++)
        count += json_object_get(params, known[i]) != NULL;
    return json_object_get(params, "message") && json_object_size(params) > count;
}

const char *quirk_objection(const struct call *call)
{
    const struct mock_agent *agent = call->agent;
    const char *since = jsonx_text(call->params, "statusTimestampAfter");
    if (breaks(agent, "request.unknown-member") && has_unknown_member(call->params))
        return "params has an unknown member";
    if (breaks(agent, "request.a2a-json") && header_holds(call, "Content-Type", "a2a+json"))
        return "the body must be application/json";
    if (breaks(agent, "request.timestamp") && since && !strchr(since, '.'))
        return "statusTimestampAfter needs a fraction of a second";
    if (breaks(agent, "extension.unknown") && call_header(call, agent->dialect->extensions_header))
        return "an extension is unknown";
    if (breaks(agent, "grpc.timeout") && call->operation == OPERATION_GET &&
        call_header(call, "grpc-timeout"))
        return "grpc-timeout is not understood";
    return NULL;
}

/* The fault under which the agent takes a bad message; NULL if none does. */
static const char *fault_that_takes(const json_t *message)
{
    const json_t *parts = json_object_get(message, "parts");
    const char *role = jsonx_text(message, "role");
    if (!message)
        return "request.no-message";
    if (!json_object_get(message, "messageId"))
        return "request.required-member";
    if (role && !span_ends_with(span_of(role), "USER") && !span_ends_with(span_of(role), "AGENT"))
        return "request.unknown-role";
    if (!json_is_array(parts))
        return parts ? "request.wrong-type" : NULL;
    if (!json_array_size(parts))
        return "request.empty-parts";
    return json_object_size(json_array_get(parts, 0)) ? NULL : "request.bad-part";
}

json_t *quirk_new_stand_in(const struct call *call)
{
    const char *fault = fault_that_takes(json_object_get(call->params, "message"));
    if (!fault || !breaks(call->agent, fault))
        return NULL;
    return json_pack("{ss ss so so}", "kind", "message", "role", "user", "messageId",
                     task_next_id(call->agent), "parts", task_text_parts(span_of("")));
}
