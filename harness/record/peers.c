#include "harness/record/peers.h"

#include <ctype.h>

#include "harness/snapshot/snapshot.h"
#include "harness/target/target_file.h"
#include "src/net/url.h"

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"

static const char *const groups[] = {"services", "agents"};

/* The next place, with its name and group; or NULL. */
static struct peer *add_peer(struct peers *peers, const char *group, char *name,
                             struct error *error)
{
    if (peers->count == PEERS_MAX) {
        error_set(error, "a recording may have agents at %d origins", PEERS_MAX);
        free(name);
        return NULL;
    }
    peers->items[peers->count] = (struct peer){.name = name, .group = group};
    return &peers->items[peers->count++];
}

static void release_peer(struct peer *peer)
{
    testbed_release_mock(&peer->mock);
    free(peer->name);
    free(peer->url);
}

/* Takes the newest peer's URL, or NULL. If it gets no proxy, it is dropped. */
static bool open_proxy(struct peers *peers, char *url, int port, struct error *error)
{
    struct peer *peer = &peers->items[peers->count - 1];
    struct proxy_options options = peers->options;
    options.url = peer->url = url;
    options.party = peer->name;
    options.port = port;
    peer->proxy = url ? proxy_new(peers->launch->loop, &options, error) : NULL;
    if (peer->proxy)
        return true;
    release_peer(&peers->items[--peers->count]);
    return false;
}

/* Those of assay.yaml */

/* A name becomes a folder's. */
static bool check_names(const struct target_file *file, const struct yamlx *mocks,
                        struct error *error)
{
    for (size_t i = 0; mocks && i < mocks->count; i++) {
        const struct yamlx *name = mocks->items[i]->key;
        if (!name->size || name->size > PEERS_MAX_NAME_BYTES ||
            strspn(name->text, NAME_CHARACTERS) != name->size ||
            !strcmp(name->text, file->front->noun))
            return error_set(error,
                             "%s: to be recorded, \"%s\" needs a name of up to %d letters, digits, "
                             "_ and - that is not %s",
                             file->path, name->text, PEERS_MAX_NAME_BYTES, file->front->noun);
    }
    return true;
}

static bool mentions_identity(const struct yamlx *node)
{
    bool does =
        span_contains(yamlx_span(node), ".did}") || span_contains(yamlx_span(node), ".key}");
    for (size_t i = 0; !does && i < node->count; i++)
        does = mentions_identity(node->items[i]);
    return does;
}

bool peers_check(const struct target_file *file, const json_t *live, struct error *error)
{
    const struct yamlx *agents = yamlx_get(file->root, "agents");
    const struct yamlx *services = yamlx_get(file->root, "services");
    const char *name;
    json_t *url;
    json_object_foreach ((json_t *)live, name, url) {
        if (!yamlx_get(agents, name) && !yamlx_get(services, name))
            return error_set(error, "--peer: %s has no agent or service \"%s\"", file->path, name);
        if (!proxy_check_url(json_string_value(url), error))
            return error_prefix(error, "--peer %s", name);
    }
    if (mentions_identity(file->settings))
        return error_set(
            error,
            "%s gives the target a mock's DID or key, which a recorded agent does not have; "
            "write the agent's own in its place",
            file->path);
    return check_names(file, agents, error) && check_names(file, services, error);
}

static bool add_standing(struct peers *peers, const char *group, const char *name,
                         const char *live_url, json_t *addresses, struct error *error)
{
    struct peer *peer = add_peer(peers, group, mem_strdup(name), error);
    if (!peer)
        return false;
    json_t *mock =
        live_url ? NULL
                 : testbed_start_mock(&peer->mock, peers->launch, group, name, NULL, 0, error);
    const char *url = live_url ? live_url : jsonx_text(mock, "url");
    bool ok = open_proxy(peers, url ? mem_strdup(url) : NULL,
                         target_file_port(peers->launch->file, name), error);
    json_decref(mock);
    if (!ok)
        return error_prefix(error, "%s cannot be recorded", name);
    url = proxy_url(peer->proxy);
    json_object_set_new(
        addresses, name,
        json_pack("{ss so}", "url", url, "origin", jsonx_string(url_slice(url).origin)));
    return true;
}

bool peers_add_standing(struct peers *peers, const json_t *live, json_t *addresses,
                        struct error *error)
{
    const struct target_file *file = peers->launch->file;
    for (size_t g = 0; file && g < COUNT_OF(groups); g++) {
        const struct yamlx *mocks = yamlx_get(file->root, groups[g]);
        json_t *own = json_object();
        json_object_set_new(addresses, groups[g], own);
        for (size_t i = 0; mocks && i < mocks->count; i++) {
            const char *name = mocks->items[i]->key->text;
            if (!add_standing(peers, groups[g], name,
                              json_string_value(json_object_get(live, name)), own, error))
                return false;
        }
    }
    return true;
}

/* Those of a plan */

static bool is_taken(const struct peers *peers, const char *name)
{
    for (size_t i = 0; i < peers->count; i++)
        if (strcmp(peers->items[i].name, name) == 0)
            return true;
    return strcmp(name, SNAPSHOTS_LLM_PARTY) == 0 || strcmp(name, peers->launch->front->noun) == 0;
}

/* A new string, close to `given`, that is fit for a folder and for a capture. */
static char *make_name(const struct peers *peers, const char *given)
{
    char *stem =
        span_copy(span_slice(span_of(given && *given ? given : "agent"), 0, PEERS_MAX_NAME_BYTES));
    for (char *at = stem; *at; at++)
        *at = isalnum((unsigned char)*at) ? (char)tolower((unsigned char)*at) : '_';
    char *name = mem_strdup(stem);
    for (int number = 2; is_taken(peers, name); number++) {
        free(name);
        name = buf_format("%s_%d", stem, number);
    }
    free(stem);
    return name;
}

static struct proxy *proxy_for(struct peers *peers, struct span origin, const char *name,
                               struct error *error)
{
    for (size_t i = 0; i < peers->count; i++)
        if (span_is(origin, peers->items[i].url) && strcmp(peers->items[i].group, "agents") == 0)
            return peers->items[i].proxy;
    struct peer *peer = add_peer(peers, "agents", make_name(peers, name), error);
    return peer && open_proxy(peers, span_copy(origin), 0, error) ? peer->proxy : NULL;
}

/* Only the origin changes, since a gateway treats an endpoint with a path differently. */
bool peers_divert(struct peers *peers, json_t *entry, struct error *error)
{
    const char *endpoint = jsonx_text(entry, "endpoint");
    if (!endpoint)
        return true; /* for the gateway to refuse */
    if (!proxy_check_url(endpoint, error))
        return false;
    struct span address = url_slice(endpoint).authority;
    const char *path = address.data + address.size;
    const struct proxy *proxy = proxy_for(peers, (struct span){endpoint, (size_t)(path - endpoint)},
                                          jsonx_text(entry, "name"), error);
    if (proxy)
        json_object_set_new(entry, "endpoint", jsonx_format("%s%s", proxy_url(proxy), path));
    return proxy != NULL;
}

/* The recording */

json_t *peers_describe(const struct peers *peers)
{
    json_t *all = json_object();
    for (const struct peer *peer = peers->items; peer < peers->items + peers->count; peer++)
        json_object_set_new(all, peer->name,
                            json_pack("{ss ss so}", "group", peer->group, "url", peer->url,
                                      "addresses", proxy_addresses(peer->proxy)));
    return all;
}

bool peers_are_posting(const struct peers *peers)
{
    for (size_t i = 0; i < peers->count; i++)
        if (proxy_is_posting(peers->items[i].proxy))
            return true;
    return false;
}

void peers_lend(const struct peers *peers, struct fixture *fixture)
{
    for (size_t i = 0; i < peers->count; i++)
        proxy_lend(peers->items[i].proxy, true, fixture);
}

void peers_finish(struct peers *peers, struct fixture *fixture)
{
    for (size_t i = 0; i < peers->count; i++) {
        proxy_finish(peers->items[i].proxy, fixture);
        release_peer(&peers->items[i]);
    }
    peers->count = 0;
}
