/* An agent's life cycle and options. */
#include "mocks/agent/agent.h"

#include <ctype.h>

#include "mocks/agent/behaviour.h"
#include "mocks/agent/binding.h"
#include "src/base/crypto.h"
#include "src/base/utf8.h"

/* Options */

bool breaks(const struct mock_agent *agent, const char *fault)
{
    return agent->fault && span_is(span_of(agent->fault->name), fault);
}

bool agent_demands_token(const struct mock_agent *agent)
{
    const json_t *token = json_object_get(agent->spec, "demands_token");
    return token && !json_is_false(token);
}

bool agent_serves_tck(const struct mock_agent *agent)
{
    return json_is_true(json_object_get(agent->spec, "tck"));
}

bool agent_knows_token(const struct mock_agent *agent)
{
    return agent_demands_token(agent) ||
           (agent_serves_tck(agent) &&
            !json_is_false(json_object_get(agent->spec, "extended_card")));
}

bool agent_offers(const struct mock_agent *agent, const char *capability)
{
    const json_t *given = json_object_get(agent->spec, capability);
    if (!agent->dialect->methods[OPERATION_STREAM] ||
        (span_is(span_of(capability), "extended_card") && !agent_knows_token(agent)))
        return false;
    return given ? json_is_true(given) : agent->offers_everything;
}

bool agent_binds(const struct mock_agent *agent, const struct binding *binding)
{
    if ((binding->speaks_proto && !agent->dialect->proto) ||
        (binding->only && binding->only != agent->dialect))
        return false;
    /* Google's ADK refuses a whole card for one interface on another port, so that must be asked
     * for. */
    if (!jsonx_text(agent->spec, "binding"))
        return (agent->offers_everything && binding->path) || binding == bindings[0];
    return jsonx_is(agent->spec, "binding", binding->name) ||
           jsonx_is(agent->spec, "binding", "all");
}

static char *new_advice(const struct dialect *own)
{
    struct buf advice = {0};
    const char *joint = "start it with";
    buf_printf(&advice, "This agent speaks %s. For another dialect, ", own->title);
    for (const struct dialect *const *other = dialects; *other; other++) {
        if (*other == own)
            continue;
        buf_printf(&advice, "%s --dialect %s (%s)", joint, (*other)->name, (*other)->title);
        joint = " or";
    }
    return buf_take(&advice);
}

char *agent_advise(const struct mock_agent *agent, const char *reason)
{
    if (!agent->advice)
        return mem_strdup(reason);
    agent->on_stranger(agent->arg);
    return buf_format("%s. %s", reason, agent->advice);
}

/* Life cycle */

static const struct behaviour *find_behaviour(const struct mock_agent_options *options)
{
    for (const struct shape_field *kind = agent_shape.variants; kind->name; kind++) {
        if (jsonx_is(options->spec, "kind", kind->name))
            return (const struct behaviour *)kind->shape;
    }
    return options->behaviour;
}

static char *did_from_name(const char *name)
{
    struct buf did = {0};
    buf_add_text(&did, "did:bindu:assay:");
    for (const char *c = name; *c; c++)
        buf_add_char(&did, isalnum((unsigned char)*c) ? *c : '_');
    buf_printf(&did, ":%s", crypto_uuid_from(span_of(name), 0).text);
    return buf_take(&did);
}

static bool check_options(const struct mock_agent_options *options, struct error *error)
{
    struct span path = span_of(options->path);
    if (!find_behaviour(options))
        return error_set(error, "there is no such kind of agent");
    if (path.size && !span_starts_with(path, "/"))
        return error_set(error, "an agent's path must start with a slash");
    if (!utf8_is_valid(span_of(options->name)) || !utf8_is_valid(path) ||
        !utf8_is_valid(span_of(options->did)))
        return error_set(error, "an agent's name, path and DID must be UTF-8");
    return true;
}

static bool open_doors(struct mock_agent *agent, int port, struct error *error)
{
    for (const struct binding *const *binding = bindings; *binding; binding++) {
        if (!(*binding)->open || !agent_binds(agent, *binding) || agent->behaviour->serve_bytes)
            continue;
        struct door *door = mem_alloc(sizeof *door);
        *door = (struct door){agent->doors, agent, *binding};
        agent->doors = door;
        if (!(*binding)->open(door, port, error))
            return false;
    }
    return agent->doors || (!port && !jsonx_is(agent->spec, "binding", "grpc")) ||
           error_set(error, "gRPC needs the dialect 1.0, and no other binding named");
}

static void close_doors(struct mock_agent *agent)
{
    for (struct door *door; (door = agent->doors);) {
        agent->doors = door->next;
        door->binding->close(door);
        free(door->address);
        free(door);
    }
}

static bool start(struct mock_agent *agent, struct loop *loop,
                  const struct mock_agent_options *options, struct error *error)
{
    agent->host = (struct mock_host){
        .party = agent->name,
        .journal = options->journal,
        .wait_for = options->wait_for,
        .tls = options->tls,
        .handler = agent_serve,
        .tamper = agent->fault ? agent_tamper : NULL,
        .arg = agent,
    };
    if (!mock_host_listen(&agent->host, loop, options->port, error) ||
        !open_doors(agent, options->grpc_port, error))
        return false;
    const char *below = jsonx_text(agent->spec, "host.path");
    agent->url = mock_host_url(&agent->host, agent->path);
    agent->calls_path = buf_format("%s%s", agent->path, below ? below : "");
    agent->calls_url = mock_host_url(&agent->host, agent->calls_path);
    if (!agent->behaviour->start)
        return true;
    agent->state = agent->behaviour->start(agent, options, error);
    return agent->state != NULL;
}

static struct mock_agent *new_agent(struct loop *loop, const struct mock_agent_options *options,
                                    struct error *error)
{
    if (!check_options(options, error))
        return NULL;
    struct span path = span_of(options->path);
    while (span_ends_with(path, "/"))
        path.size--;
    struct mock_agent *agent = mem_alloc(sizeof *agent);
    agent->spec = json_copy((json_t *)options->spec);
    if (options->grpc_port && !jsonx_text(agent->spec, "binding"))
        json_object_set_new(agent->spec, "binding", json_string("all"));
    agent->name = mem_strdup(options->name);
    agent->path = span_copy(path);
    agent->did = options->did ? mem_strdup(options->did) : did_from_name(options->name);
    agent->dialect = dialect_named(json_object_get(agent->spec, "dialect"));
    if (!agent->dialect)
        agent->dialect = dialects[0];
    agent->behaviour = find_behaviour(options);
    agent->state = options->state;
    agent->offers_everything = options->offers_everything || agent->behaviour->offers_everything;
    agent->has_many_endpoints = options->has_many_endpoints;
    agent->on_stranger = options->on_stranger;
    agent->arg = options->arg;
    if (agent->on_stranger && !agent->behaviour->serve_bytes)
        agent->advice = new_advice(agent->dialect);
    if (jsonx_text(agent->spec, "fault"))
        agent->fault = fault_find(jsonx_text(agent->spec, "fault"), error);
    TAILQ_INIT(&agent->tasks.list);
    agent->identity = identity_new(agent->spec, agent->name, agent->did);
    if (start(agent, loop, options, error))
        return agent;
    mock_agent_free(agent);
    return NULL;
}

struct mock_agent *mock_agent_new(struct loop *loop, const struct mock_agent_options *options,
                                  struct error *error)
{
    struct mock_agent_options whole = *options;
    json_t *spec = fault_complete_spec(options->spec, error);
    whole.spec = spec;
    struct mock_agent *agent = spec ? new_agent(loop, &whole, error) : NULL;
    json_decref(spec);
    return agent;
}

static void drop_tasks(struct mock_agent *agent)
{
    while (!TAILQ_EMPTY(&agent->tasks.list))
        task_free(TAILQ_FIRST(&agent->tasks.list));
}

bool mock_agent_renew(struct mock_agent *agent, const json_t *spec, struct journal *journal,
                      struct wait_for *wait_for, struct error *error)
{
    mock_host_drop_all(&agent->host);
    drop_tasks(agent);
    agent->host.journal = journal;
    agent->host.wait_for = wait_for;
    if (!agent->behaviour->start)
        return true;
    json_object_set(agent->spec, "replies", json_object_get(spec, "replies"));
    void *state =
        agent->behaviour->start(agent, &(struct mock_agent_options){agent->name, spec}, error);
    if (!state)
        return false;
    if (agent->behaviour->stop)
        agent->behaviour->stop(agent->state);
    agent->state = state;
    return true;
}

void mock_agent_free(struct mock_agent *agent)
{
    if (!agent)
        return;
    mock_host_release(&agent->host);
    close_doors(agent);
    drop_tasks(agent);
    if (agent->state && agent->behaviour->stop)
        agent->behaviour->stop(agent->state);
    if (agent->client)
        http_client_free(agent->client);
    identity_free(agent->identity);
    json_decref(agent->spec);
    free(agent->name);
    free(agent->path);
    free(agent->url);
    free(agent->calls_path);
    free(agent->calls_url);
    free(agent->did);
    free(agent->advice);
    free(agent);
}

const char *mock_agent_url(const struct mock_agent *agent)
{
    return agent->url;
}

const char *mock_agent_grpc_address(const struct mock_agent *agent)
{
    return agent->doors ? agent->doors->address : NULL;
}

const char *mock_agent_did(const struct mock_agent *agent)
{
    return agent->did;
}

const char *mock_agent_advice(const struct mock_agent *agent)
{
    return agent->advice;
}

const char *mock_agent_key(const struct mock_agent *agent)
{
    return identity_key(agent->identity);
}

const char *mock_agent_skill(const struct mock_agent *agent)
{
    const char *skill = jsonx_text(agent->spec, "skill");
    return skill ? skill : "say";
}

json_t *mock_agent_make_payment(struct mock_agent *agent, const json_t *step, struct error *error)
{
    if (agent->behaviour->make_payment)
        return agent->behaviour->make_payment(agent->state, step);
    error_set(error, "%s is not a payment agent", agent->name);
    return NULL;
}
