#include "harness/run/scenario_mocks.h"

#include <ctype.h>
#include <string.h>

#include "harness/scenario/expand.h"
#include "harness/scenario/standing.h"
#include "harness/target/target_file.h"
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

/* Standing mocks */

/* assay.yaml's spec for one of the scenario's mocks; NULL if it is the scenario's own. */
static const struct yamlx *standing_spec(const struct trial *trial, const char *group,
                                         const char *name)
{
    const struct target_file *file = trial->launch->file;
    return file ? yamlx_get(yamlx_get(file->root, group), name) : NULL;
}

bool scenario_mocks_lacks_script(const struct trial *trial, const struct front_agent *agent)
{
    const struct yamlx *given = yamlx_get(agent->spec, "replies");
    const struct yamlx *standing =
        yamlx_get(standing_spec(trial, "agents", agent->name), "replies");
    return given && given->inserted && standing && standing->inserted;
}

static bool add_changed(struct trial *trial, const char *group)
{
    const struct yamlx *specs = yamlx_get(trial->scenario->root, group);
    for (size_t i = 0; specs && i < specs->count && !trial_has_failed(trial); i++) {
        const char *name = specs->items[i]->key->text;
        json_t *standing = yamlx_to_json(standing_spec(trial, group, name));
        json_t *written = yamlx_to_json(specs->items[i]);
        if (standing && !standing_differs_only_in_script(standing, written)) {
            json_t *change =
                json_pack("{s{so*}}", group, name, expand_spec(trial, specs->items[i]));
            json_object_update_recursive(trial->setup, change);
            json_decref(change);
        }
        json_decref(standing);
        json_decref(written);
    }
    return !trial_has_failed(trial);
}

bool scenario_mocks_add_to_setup(struct trial *trial)
{
    return add_changed(trial, "services") && add_changed(trial, "agents");
}

static bool join_group(struct trial *trial, const char *group)
{
    const struct yamlx *specs = yamlx_get(trial->scenario->root, group);
    for (size_t i = 0; specs && i < specs->count && !trial_has_failed(trial); i++) {
        struct standing_mock *mock = testbed_find(trial->testbed, specs->items[i]->key->text);
        json_t *spec = mock ? expand_spec(trial, specs->items[i]) : NULL;
        struct error error;
        if (spec && !testbed_renew(mock, spec, trial->journal, trial->wait_for, &error))
            trial_fail(trial, specs->items[i], TITLE, "%s", error.message);
        json_decref(spec);
        if (mock && mock->agent)
            trial->agents[i].mock = mock->agent;
        else if (mock)
            trial->services[i].mock = mock->service;
    }
    return !trial_has_failed(trial);
}

bool scenario_mocks_join_standing(struct trial *trial)
{
    for (const char *const *group = WORDS("services", "agents"); *group; group++)
        json_object_update(json_object_get(trial->captures, *group),
                           json_object_get(trial->target->addresses, *group));
    return join_group(trial, "services") && join_group(trial, "agents");
}

/* The scenario's own */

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
    json_object_update_new(facts, testbed_describe_agent(agent->mock));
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
        if (!standing_spec(trial, "agents", name))
            json_object_set_new(all_facts, name, json_pack("{so}", "did", fresh_did(name)));
    }
    for (size_t i = 0; i < specs->count; i++)
        if (!standing_spec(trial, "agents", trial->agents[i].name) &&
            !start_agent(trial, &trial->agents[i],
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
    trial->services[trial->service_count - 1].mock = mock;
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
    for (size_t i = 0; i < specs->count; i++) {
        const char *name = specs->items[i]->key->text;
        trial->services = mem_grow(trial->services, trial->service_count, sizeof *trial->services);
        trial->services[trial->service_count++].name = name;
        if (!standing_spec(trial, "services", name) &&
            !start_service(trial, specs->items[i], all_facts))
            return false;
    }
    return true;
}

bool scenario_mocks_start(struct trial *trial)
{
    return start_services(trial) && start_agents(trial);
}

void scenario_mocks_release(struct trial *trial)
{
    for (size_t i = 0; i < trial->agent_count; i++)
        if (trial->agents[i].mock && !standing_spec(trial, "agents", trial->agents[i].name))
            mock_agent_free(trial->agents[i].mock);
    for (size_t i = 0; i < trial->service_count; i++)
        if (!standing_spec(trial, "services", trial->services[i].name))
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
