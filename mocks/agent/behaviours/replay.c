/* The agent kind `replay`, which answers from a fixture with the recorded bytes. */
#include "mocks/fixture/replay.h"

#include "mocks/agent/behaviour.h"
#include "src/base/file.h"
#include "src/net/url.h"

struct replay_agent {
    struct replay *replay;
    char *url, *origin;
};

static void stop(void *state)
{
    struct replay_agent *agent = state;
    replay_free(agent->replay);
    free(agent->url);
    free(agent->origin);
    free(agent);
}

static void *start(struct mock_agent *mock, const struct mock_agent_options *options,
                   struct error *error)
{
    char *folder =
        file_join(options->folder ? options->folder : ".", jsonx_text(options->spec, "fixture"));
    struct replay *replay =
        replay_new(folder, json_is_true(jsonx_get(options->spec, "live_id")),
                   !json_is_false(jsonx_get(options->spec, "live_origin")), error);
    free(folder);
    if (!replay)
        return NULL;
    struct replay_agent *agent = mem_alloc(sizeof *agent);
    const char *url = mock_agent_url(mock);
    *agent = (struct replay_agent){replay, mem_strdup(url), span_copy(url_slice(url).origin)};
    return agent;
}

static void serve(void *state, struct mock_exchange *exchange, const char *path)
{
    const struct replay_agent *agent = state;
    bool came_by_url = strcmp(path, mock_exchange_request(exchange)->path) != 0;
    replay_serve(agent->replay, exchange, path, came_by_url ? agent->url : agent->origin);
}

static bool check_spec(const struct yamlx *agent, struct error *error)
{
    const struct yamlx *card = yamlx_get(agent, "card");
    if (card && card->kind == YAMLX_MAP)
        return spec_fail_at(card, "a recorded card is served unchanged", error);
    return spec_excludes(agent, "fixture", WORDS("dialect"), error);
}

static const struct shape_field fields[] = {
    AGENT_FIELDS,
    {"fixture", &shape_text, "A folder that `assay record` wrote, or a bundled fixture's name",
     .required = true},
    {"live_id", &shape_boolean, "true to put each request's JSON-RPC id in its reply"},
    {"live_origin", &shape_boolean,
     "Whether this mock's address replaces the recorded agent's in replies. Default: true"},
    {0},
};

const struct behaviour replay_behaviour = {
    .shape = {.fields = fields, .check = check_spec},
    .start = start,
    .stop = stop,
    .serve_bytes = serve,
};
