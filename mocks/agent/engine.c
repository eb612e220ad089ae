/* The agent's life cycle and options. */
#include "mocks/agent/engine.h"

#include "src/base/crypto.h"

bool call_is(const struct call *call, const char *operation)
{
    return span_is(span_of(call->operation), operation);
}

bool breaks(const struct reference *agent, const char *fault)
{
    return fault_is(agent->spec, fault);
}

bool reference_offers(const struct reference *agent, const char *capability)
{
    const json_t *token = json_object_get(agent->spec, "demands_token");
    if (span_is(span_of(capability), "extended_card") && (!token || json_is_false(token)))
        return false;
    return !json_is_false(json_object_get(agent->spec, capability));
}

bool reference_binds(const struct reference *agent, const char *binding)
{
    return !jsonx_text(agent->spec, "binding") || jsonx_is(agent->spec, "binding", binding);
}

json_t *reference_next_id(struct reference *agent)
{
    return json_string(crypto_uuid_from(span_of(agent->name), ++agent->ids_made).text);
}

static void *start(const struct mock_agent *mock, const struct mock_agent_options *options,
                   struct error *error)
{
    (void)error;
    struct agent_parts parts = mock_agent_parts(mock);
    struct reference *agent = mem_alloc(sizeof *agent);
    *agent = (struct reference){
        .loop = parts.loop,
        .mock = mock,
        .identity = parts.identity,
        .fault = parts.fault,
        .spec = options->spec,
        .name = mem_strdup(options->name),
        .dialect = parts.dialect,
        .is_1_0 = parts.dialect == &dialect_1_0,
    };
    TAILQ_INIT(&agent->jobs);
    return agent;
}

static void stop(void *state)
{
    struct reference *agent = state;
    while (!TAILQ_EMPTY(&agent->jobs))
        job_free(TAILQ_FIRST(&agent->jobs));
    if (agent->client)
        http_client_free(agent->client);
    free(agent->name);
    free(agent);
}

const struct agent_kind reference_kind = {
    .name = "echo", .start = start, .stop = stop, .route = route_request};
