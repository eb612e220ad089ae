#include "harness/target/testbed.h"

#include "harness/scenario/expand.h"
#include "harness/target/target_file.h"
#include "src/net/url.h"

json_t *testbed_describe_agent(const struct mock_agent *agent)
{
    struct span origin = url_slice(mock_agent_url(agent)).origin;
    return json_pack("{ss so ss ss}", "url", mock_agent_url(agent), "origin", jsonx_string(origin),
                     "did", mock_agent_did(agent), "key", mock_agent_key(agent));
}

/* A new object. The file refers to no capture, so expanding only undoes its `$${`. */
static json_t *spec_of(const struct yamlx *written, const json_t *overrides)
{
    const json_t *override = json_object_get(overrides, written->key->text);
    if (override)
        return jsonx_share(override);
    struct error never;
    struct yamlx *expanded = expand_captures(written, NULL, &never);
    json_t *spec = yamlx_to_json(expanded);
    yamlx_free(expanded);
    return spec;
}

json_t *testbed_start_mock(struct standing_mock *mock, const struct target_launch *launch,
                           const char *group, const char *name, const json_t *setup, int port,
                           struct error *error)
{
    mock->name = mem_strdup(name);
    mock->spec = spec_of(yamlx_get(yamlx_get(launch->file->root, group), name),
                         json_object_get(setup, group));
    if (strcmp(group, "agents") == 0) {
        struct mock_agent_options options = {.name = mock->name,
                                             .spec = mock->spec,
                                             .port = port,
                                             .offers_everything = launch->front->terms != NULL};
        mock->agent = mock_agent_new(launch->loop, &options, error);
        return mock->agent ? testbed_describe_agent(mock->agent) : NULL;
    }
    struct mock_service_options options = {.name = mock->name, .spec = mock->spec, .port = port};
    mock->service = mock_service_new(launch->loop, &options, error);
    return mock->service ? json_pack("{ss}", "url", mock_service_url(mock->service)) : NULL;
}

void testbed_release_mock(struct standing_mock *mock)
{
    mock_agent_free(mock->agent);
    mock_service_free(mock->service);
    json_decref(mock->spec);
    free(mock->name);
}

static bool start_mocks(struct testbed *testbed, const struct target_launch *launch,
                        const json_t *setup, const char *group, json_t *addresses,
                        struct error *error)
{
    const struct yamlx *specs = launch->file ? yamlx_get(launch->file->root, group) : NULL;
    json_object_set_new(addresses, group, json_object());
    for (size_t i = 0; specs && i < specs->count; i++) {
        testbed->mocks = mem_grow(testbed->mocks, testbed->mock_count, sizeof *testbed->mocks);
        struct standing_mock *mock = &testbed->mocks[testbed->mock_count++];
        const char *name = specs->items[i]->key->text;
        json_t *address = testbed_start_mock(mock, launch, group, name, setup,
                                             target_file_port(launch->file, name), error);
        if (!address)
            return error_prefix(error, "the mock %s cannot start", mock->name);
        json_object_set_new(json_object_get(addresses, group), mock->name, address);
    }
    return true;
}

struct testbed *testbed_start(const struct target_launch *launch, const json_t *setup,
                              loop_callback *changed, void *arg, struct error *error)
{
    struct testbed *testbed = mem_alloc(sizeof *testbed);
    const char *asides = jsonx_text(setup, "provider.fixture");
    testbed->sent = json_object();
    testbed->llm = mock_llm_new(launch->loop, launch->llm_port, (struct mock_tls){0}, error);
    json_t *addresses = testbed->llm ? target_addresses(mock_llm_url(testbed->llm)) : NULL;
    if (!addresses)
        error_prefix(error, "the mock LLM cannot start");
    else if ((!asides || mock_llm_replay_asides(testbed->llm, asides, error)) &&
             start_mocks(testbed, launch, setup, "services", addresses, error) &&
             start_mocks(testbed, launch, setup, "agents", addresses, error))
        testbed->target = target_start(launch, setup, addresses, changed, arg, error);
    json_decref(addresses);
    if (testbed->target)
        return testbed;
    testbed_free(testbed);
    return NULL;
}

void testbed_free(struct testbed *testbed)
{
    if (!testbed)
        return;
    target_free(testbed->target);
    mock_llm_free(testbed->llm);
    for (size_t i = 0; i < testbed->mock_count; i++)
        testbed_release_mock(&testbed->mocks[i]);
    free(testbed->mocks);
    json_decref(testbed->sent);
    json_decref(testbed->sent_last);
    free(testbed);
}

struct standing_mock *testbed_find(const struct testbed *testbed, const char *name)
{
    for (size_t i = 0; i < testbed->mock_count; i++)
        if (strcmp(testbed->mocks[i].name, name) == 0)
            return &testbed->mocks[i];
    return NULL;
}

bool testbed_renew(struct standing_mock *mock, const json_t *spec, struct journal *journal,
                   struct wait_for *wait_for, struct error *error)
{
    if (mock->agent)
        return mock_agent_renew(mock->agent, spec, journal, wait_for, error);
    mock_service_renew(mock->service, spec, journal, wait_for);
    return true;
}

void testbed_reclaim(struct testbed *testbed)
{
    struct error shows_at_the_next_renewal;
    testbed->has_served = true;
    mock_llm_set_owner(testbed->llm, NULL);
    for (size_t i = 0; i < testbed->mock_count; i++)
        testbed_renew(&testbed->mocks[i], testbed->mocks[i].spec, NULL, NULL,
                      &shows_at_the_next_renewal);
}
