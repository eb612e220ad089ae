#include "harness/client/instance.h"

#include "harness/scenario/expand.h"
#include "harness/scenario/standing.h"

#define USUAL_REPLY "Yes"

/* The case was checked as it was written, and what is added here is no user's. */
static const struct grammar grammar_of_instances = {.step = &shape_any};

/* Each call tells it of its agents and their tokens. */
static bool is_gateway(const struct client *client)
{
    return client->file->front->names_agent != NULL;
}

/* It is no server, so it gets new variables for each case, and it has no LLM to call for it. */
static bool is_driver(const struct client *client)
{
    return !client->file->front->ready_path && !client->file->called_by;
}

bool client_init(struct client *client, struct target_file *file, struct error *error)
{
    struct yamlx *agents = (struct yamlx *)yamlx_get(file->root, "agents");
    *client = (struct client){file, SCENARIO_CASE_AGENT};
    if (yamlx_get(file->settings, "url"))
        return error_set(error, "%s: the cases change the agent's card, so they need target.start",
                         file->path);
    if (file->called_by)
        client->agent = file->called_by->key->text;
    else if (is_gateway(client))
        return error_set(error, "%s: a gateway needs an agent with \"called_by\"", file->path);
    else if (agents && agents->count == 1)
        client->agent = agents->items[0]->key->text;
    else
        return error_set(error,
                         "%s: one of its `agents` needs \"called_by\": the LLM reply that makes "
                         "your program call that agent. A proxy needs just one agent, without it. "
                         "To check a client library instead, give a COMMAND",
                         file->path);

    const struct yamlx *token = yamlx_get(yamlx_get(agents, client->agent), "demands_token");
    if (is_gateway(client))
        yamlx_free(yamlx_take(agents, client->agent));
    else if (token && yamlx_type(token) == JSON_STRING)
        client->token = token->text;
    return true;
}

static const struct yamlx *agent_of(const struct scenario *a_case)
{
    return yamlx_get(yamlx_get(a_case->root, "agents"), SCENARIO_CASE_AGENT);
}

const char *client_lacks(const struct client *client, const struct scenario *a_case)
{
    bool can_be_told = is_driver(client) || is_gateway(client) || client->token;
    return yamlx_get(agent_of(a_case), "demands_token") && !can_be_told
               ? "the agent in assay.yaml has no demands_token, so the target knows no token"
               : NULL;
}

bool client_case_needs_a_poll(const struct scenario *a_case)
{
    const struct yamlx *replies = yamlx_get(agent_of(a_case), "replies");
    const struct yamlx *first = replies && replies->count > 1 ? replies->items[0] : NULL;
    struct span state = yamlx_span(yamlx_get(first, "state"));
    return yamlx_type(yamlx_get(first, "at_once")) == JSON_TRUE &&
           (span_is(state, "submitted") || span_is(state, "working"));
}

/* Editing */

/* Gives a map the members that it lacks. Takes `members`. */
static void supply(const struct yamlx *map, json_t *members)
{
    struct yamlx *tree = yamlx_from_json(members);
    for (size_t i = 0; i < tree->count; i++)
        standing_supply(map, tree->items[i]->key->text, tree->items[i]);
    yamlx_free(tree);
    json_decref(members);
}

static void replace(const struct yamlx *map, const char *key, json_t *value)
{
    yamlx_free(yamlx_take((struct yamlx *)map, key));
    supply(map, json_pack("{so}", key, value));
}

static void rename_agent(const struct yamlx *map, const char *name)
{
    const struct yamlx *value = yamlx_get(map, SCENARIO_CASE_AGENT);
    if (!value)
        return;
    free(value->key->text);
    value->key->text = mem_strdup(name);
    value->key->size = strlen(name);
}

/* The parts of an instance */

static void fit_agent(const struct client *client, const struct yamlx *agent,
                      const struct client_interface *interface)
{
    replace(agent, "dialect", json_string(interface->dialect->name));
    replace(agent, "binding", json_string(interface->binding->name));
    replace(agent, "streaming", json_boolean(interface->streams));
    if (client->token)
        replace(agent, "demands_token", json_string(client->token));
    const char *token = yamlx_text(agent, "demands_token");
    if (token && is_gateway(client))
        supply(agent,
               json_pack("{s{s{ss ss}}}", "catalog", "auth", "type", "bearer", "token", token));
    /* A plan's endpoint that has a path is where calls go. With none, the card has the say. */
    if (is_gateway(client) && yamlx_get(yamlx_get(agent, "host"), "path")) {
        supply(agent, json_pack("{s{}}", "catalog"));
        supply(yamlx_get(agent, "catalog"),
               json_pack("{so}", "endpoint", jsonx_format("${agents.%s.origin}", client->agent)));
    }
}

/* The LLM calls the agent with the step's text, and is then told what came of it. */
static void add_turns(const struct client *client, const struct yamlx *step)
{
    struct error checked_when_loaded;
    json_t *captures = json_pack("{ss}", "text", yamlx_text(step, "send"));
    struct yamlx *call = expand_captures(client->file->called_by, captures, &checked_when_loaded);
    supply(step, json_pack("{s[{so} {ss sb}]}", "llm", "reply", yamlx_to_json(call), "reply",
                           "Done.", "optional", true));
    if (is_gateway(client))
        supply(step, json_pack("{ss}", "continues", "resume"));
    yamlx_free(call);
    json_decref(captures);
}

/* A driver answers questions by itself. Any other client takes each answer in a step. */
static void add_conversation(struct yamlx *steps, const struct yamlx *replies, const char *answer)
{
    struct yamlx *last = steps->items[--steps->count];
    for (size_t i = 0; replies && i < replies->count; i++) {
        if (!span_is(yamlx_span(yamlx_get(replies->items[i], "state")), "input-required"))
            continue;
        struct yamlx *step = yamlx_copy(last);
        while (step->count > 0)
            yamlx_free(step->items[--step->count]);
        standing_supply(step, "send", yamlx_get(last, "send"));
        yamlx_append(steps, step);
        replace(last, "send", json_string(answer));
    }
    yamlx_append(steps, last);
}

struct scenario *client_new_instance(const struct client *client, const struct scenario *a_case,
                                     const struct client_interface *interface)
{
    char *id = buf_format("%s@%s", a_case->id, interface->slug);
    struct scenario *instance = scenario_new(id, a_case->path);
    free(id);
    buf_add(&instance->source, buf_span(&a_case->source));
    instance->grammar = &grammar_of_instances;
    struct yamlx *root = instance->root = yamlx_copy(a_case->root);
    struct yamlx *steps = (struct yamlx *)yamlx_get(root, "steps");
    const struct yamlx *agent = agent_of(instance);
    const char *reply = yamlx_text(yamlx_get(root, "client"), "reply");

    fit_agent(client, agent, interface);
    rename_agent(yamlx_get(root, "agents"), client->agent);
    for (const char *const *key = WORDS("received", "polls", "cancels", "requests"); *key; key++)
        rename_agent(yamlx_get(steps->items[0], *key), client->agent);
    if (is_driver(client))
        supply(root, json_pack("{s{ss ss?}}", "env", "A2A_REPLY", reply ? reply : USUAL_REPLY,
                               "A2A_TOKEN", yamlx_text(agent, "demands_token")));
    else if (reply)
        add_conversation(steps, yamlx_get(agent, "replies"), reply);
    for (size_t i = 0; client->file->called_by && i < steps->count; i++)
        add_turns(client, steps->items[i]);
    standing_add(root, client->file->root);
    return instance;
}
