#include "harness/run/scenario_mocks.h"

#include <ctype.h>
#include <string.h>

#include "harness/scenario/expand.h"
#include "harness/traffic/generated.h"
#include "src/base/crypto.h"
#include "src/net/url.h"

#define TITLE "starting the mocks"

/* Gateways cache keys by DID, so no two trials share one. */
static json_t *fresh_did(const char *name)
{
    char *plain = mem_strdup(name);
    for (char *at = plain; *at; at++)
        if (!isalnum((unsigned char)*at))
            *at = '_';
    json_t *did = jsonx_format("did:bindu:assay_at_example_com:%s:%s", plain, crypto_uuid().text);
    free(plain);
    return did;
}

/* Its `catalog` is left for later, when it may name any agent's URL, its own included. */
static json_t *expand_spec(struct trial *trial, const struct yamlx *written)
{
    json_t *spec = json_object();
    for (size_t i = 0; i < written->count; i++) {
        const char *key = written->items[i]->key->text;
        if (strcmp(key, "catalog") == 0)
            continue;
        struct error error;
        struct yamlx *member = expand_captures(written->items[i], trial->captures, &error);
        if (!member) {
            trial_fail_at_error(trial, TITLE, &error);
            json_decref(spec);
            return NULL;
        }
        json_object_set_new(spec, key, yamlx_to_json(member));
        yamlx_free(member);
    }

    const char *fixture = jsonx_text(spec, "fixture");
    if (fixture) {
        char *folder = scenario_fixture(trial->scenario, fixture, trial->options->fixtures_folder);
        json_object_set_new(spec, "fixture", jsonx_string(span_of(folder)));
        free(folder);
    }
    return spec;
}

/* `facts` is the agent's member of the captures. */
static bool start_agent(struct trial *trial, struct front_agent *agent, json_t *facts)
{
    json_t *spec = expand_spec(trial, agent->spec);
    if (!spec)
        return false;

    /* Gateways cache cards by endpoint, and a port may come round again. */
    char *path = buf_format("/%s", jsonx_text(trial->captures, "run"));
    struct mock_agent_options options = {
        .name = agent->name,
        .spec = spec,
        .path = path,
        .did = jsonx_text(facts, "did"),
        .journal = trial->journal,
        .wait_for = trial->wait_for,
    };
    struct error error;
    agent->mock = mock_agent_new(trial->launch->loop, &options, &error);
    free(path);
    json_decref(spec);
    if (!agent->mock) {
        const struct yamlx *fixture = yamlx_get(agent->spec, "fixture");
        trial_fail(trial, fixture ? fixture : agent->spec, TITLE, "%s", error.message);
        return false;
    }
    json_object_set_new(facts, "url", jsonx_string(span_of(mock_agent_url(agent->mock))));
    struct span address = url_slice(mock_agent_url(agent->mock)).authority;
    json_object_set_new(facts, "origin", jsonx_format("http://%.*s", SPAN_ARGS(address)));
    json_object_set_new(facts, "did", jsonx_string(span_of(mock_agent_did(agent->mock))));
    json_object_set_new(facts, "key", jsonx_string(span_of(mock_agent_key(agent->mock))));
    return true;
}

static bool start_agents(struct trial *trial)
{
    const struct yamlx *specs = yamlx_get(trial->scenario->root, "agents");
    json_t *all_facts = json_object();
    json_object_set_new(trial->captures, "agents", all_facts);
    if (!specs || specs->count == 0)
        return true;

    trial->agent_count = specs->count;
    trial->agents = mem_alloc(specs->count * sizeof *trial->agents);
    for (size_t i = 0; i < specs->count; i++) {
        const char *name = specs->items[i]->key->text;
        trial->agents[i] = (struct front_agent){.name = name, .spec = specs->items[i]};
        json_object_set_new(all_facts, name, json_pack("{so}", "did", fresh_did(name)));
    }
    for (size_t i = 0; i < specs->count; i++)
        if (!start_agent(trial, &trial->agents[i],
                         json_object_get(all_facts, trial->agents[i].name)))
            return false;
    return true;
}

static bool start_service(struct trial *trial, const struct yamlx *written, json_t *all_facts)
{
    json_t *spec = expand_spec(trial, written);
    if (!spec)
        return false;
    const char *name = written->key->text;
    struct mock_service_options options = {
        .name = name,
        .spec = spec,
        .journal = trial->journal,
        .wait_for = trial->wait_for,
    };
    struct error error;
    struct mock_service *mock = mock_service_new(trial->launch->loop, &options, &error);
    json_decref(spec);
    if (!mock) {
        trial_fail(trial, written, TITLE, "%s", error.message);
        return false;
    }
    trial->services = mem_grow(trial->services, trial->service_count, sizeof *trial->services);
    trial->services[trial->service_count++] = (struct trial_service){name, mock};
    json_object_set_new(all_facts, name, json_pack("{ss}", "url", mock_service_url(mock)));
    return true;
}

static bool start_services(struct trial *trial)
{
    const struct yamlx *specs = yamlx_get(trial->scenario->root, "services");
    if (!specs)
        return true;
    json_t *all_facts = json_object();
    json_object_set_new(trial->captures, "services", all_facts);
    for (size_t i = 0; i < specs->count; i++)
        if (!start_service(trial, specs->items[i], all_facts))
            return false;
    return true;
}

bool scenario_mocks_start(struct trial *trial)
{
    return start_services(trial) && start_agents(trial);
}

void scenario_mocks_release(struct trial *trial)
{
    for (size_t i = 0; i < trial->agent_count; i++)
        if (trial->agents[i].mock)
            mock_agent_free(trial->agents[i].mock);
    for (size_t i = 0; i < trial->service_count; i++)
        mock_service_free(trial->services[i].mock);
    free(trial->agents);
    free(trial->services);
}

static void add_alias(json_t *aliases, const char *url, const char *name)
{
    struct span address = url_slice(url).authority;
    json_object_setn_new(aliases, address.data, address.size, jsonx_format("<%s>", name));
}

json_t *scenario_mocks_aliases(const struct trial *trial)
{
    json_t *aliases = json_pack("{ss}", jsonx_text(trial->captures, "run"), "<run>");
    add_alias(aliases, mock_llm_url(trial->testbed->llm), "llm");
    for (size_t i = 0; i < trial->agent_count; i++)
        add_alias(aliases, mock_agent_url(trial->agents[i].mock), trial->agents[i].name);
    for (size_t i = 0; i < trial->service_count; i++)
        add_alias(aliases, mock_service_url(trial->services[i].mock), trial->services[i].name);
    return aliases;
}
