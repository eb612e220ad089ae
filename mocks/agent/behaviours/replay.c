#include "mocks/agent/behaviours/replay.h"

#include "mocks/agent/behaviour.h"
#include "mocks/fixture/addresses.h"
#include "mocks/fixture/match.h"
#include "src/base/file.h"

#define RPC_METHOD_NOT_FOUND (-32601)

struct replay {
    struct fixture fixture;
    struct replay_matcher *matcher;
    bool live_id;
    bool live_origin;
    struct addresses addresses;
    char *url, *origin; /* this agent's */
};

char *replay_locate(const char *fixture, const char *folder, const char *bundled,
                    struct error *error)
{
    const char *places[] = {folder ? folder : ".", bundled};
    for (size_t i = 0; *fixture && i < COUNT_OF(places) && places[i]; i++) {
        char *path = file_join(places[i], fixture);
        if (file_is_folder(path))
            return path;
        free(path);
    }
    error_set(error, "\"%s\" is neither a folder nor a bundled fixture", fixture);
    return NULL;
}

static void replay_stop(void *state)
{
    struct replay *replay = state;
    replay_matcher_free(replay->matcher);
    fixture_release(&replay->fixture);
    addresses_release(&replay->addresses);
    free(replay->url);
    free(replay->origin);
    free(replay);
}

static void *replay_start(struct mock_agent *agent, const struct mock_agent_options *options,
                          struct error *error)
{
    struct replay *replay = mem_alloc(sizeof *replay);
    char *folder =
        file_join(options->folder ? options->folder : ".", jsonx_text(options->spec, "fixture"));
    bool ok = fixture_load(&replay->fixture, folder, error);
    free(folder);
    if (!ok) {
        replay_stop(replay);
        return NULL;
    }
    replay->matcher = replay_matcher_new(&replay->fixture, FIXTURE_AGENT);
    replay->live_id = json_is_true(jsonx_get(options->spec, "live_id"));
    replay->live_origin = !json_is_false(jsonx_get(options->spec, "live_origin"));
    addresses_add(&replay->addresses, jsonx_span(jsonx_get(replay->fixture.source, "url")));
    for (size_t i = 0; i < replay->fixture.count; i++)
        addresses_learn(&replay->addresses, &replay->fixture.exchanges[i]);
    replay->url = mem_strdup(mock_agent_url(agent));
    const char *host = strstr(replay->url, "//") + 2;
    replay->origin = mem_copy(replay->url, (size_t)(host - replay->url) + strcspn(host, "/"));
    return replay;
}

/* The id of each JSON-RPC reply. A null stays: it says that the agent could not read the id. */
static void find_ids(struct span body, const json_t *live, struct edits *edits)
{
    if (!live || !span_contains(body, "\"jsonrpc\""))
        return;
    char *text = jsonx_dump(live);
    for (struct member_walk walk = {.rest = body}; member_walk_next(&walk);) {
        if (walk.depth != 1 || !span_is(walk.key, "id"))
            continue;
        struct span id = member_walk_take_value(&walk);
        if (!span_is(id, "null"))
            edits_add(edits, id, span_of(text));
    }
    free(text);
}

static const char *stand_in(void *base, const char *origin)
{
    (void)origin;
    return base;
}

/* Sends the head of `recorded` and the body of `content`. `base` takes each address's place. */
static void send_response(const struct replay *replay, struct mock_exchange *exchange, char *base,
                          const struct fixture_response *recorded,
                          const struct fixture_response *content)
{
    for (size_t i = 0; i < recorded->headers.count; i++) {
        const struct header *field = &recorded->headers.fields[i];
        struct edits edits = {0};
        struct buf value = {0};
        if (replay->live_origin)
            addresses_find(&replay->addresses, span_of(field->value), stand_in, base, &edits);
        edits_apply(&edits, span_of(field->value), &value);
        mock_exchange_add_header(exchange, field->name, buf_text(&value));
        buf_release(&value);
        edits_release(&edits);
    }
    struct span body = buf_span(&content->body);
    if (!recorded->chunked) {
        mock_exchange_respond(exchange, recorded->status, NULL, body);
        return;
    }
    mock_exchange_begin(exchange, recorded->status, NULL);
    for (size_t i = 0; i < content->chunk_count; i++) {
        mock_exchange_write(exchange, span_slice(body, 0, content->chunks[i]));
        body = span_from(body, content->chunks[i]);
    }
    mock_exchange_end(exchange, recorded->cut ? MOCK_CLOSE : MOCK_END);
}

/* Lets the wait_for's owner keep a call open: this is the reply with which it would be over. */
static void wait_to_end_call(struct mock_exchange *exchange,
                             const struct fixture_response *response)
{
    const struct journal_entry *entry = mock_exchange_entry(exchange);
    if (!entry || entry->kind == JOURNAL_CARD || replay_finds_task_working(response))
        return;
    json_t *condition = json_pack("{sI}", REPLAY_ENDS_CALL, (json_int_t)entry->number);
    mock_exchange_wait_for(exchange, condition);
    json_decref(condition);
}

static void answer(const struct replay *replay, struct mock_exchange *exchange, char *base,
                   const struct fixture_exchange *picked)
{
    const struct fixture_response *recorded = &picked->response;
    struct span body = buf_span(&recorded->body);
    struct edits edits = {0};
    if (replay->live_origin && addresses_may_be_in(&recorded->headers))
        addresses_find(&replay->addresses, body, stand_in, base, &edits);
    if (replay->live_id)
        find_ids(body, jsonx_get(mock_exchange_json(exchange), "id"), &edits);
    edits_settle(&edits);

    struct fixture_exchange edited = {0};
    if (edits.count)
        edits_apply_to_response(&edits, recorded, &edited.response);
    mock_exchange_note(exchange, ", replayed exchange %td", picked - replay->fixture.exchanges + 1);
    wait_to_end_call(exchange, recorded);
    send_response(replay, exchange, base, recorded, edits.count ? &edited.response : recorded);
    fixture_exchange_release(&edited);
    edits_release(&edits);
}

#define MISS_NOTE ", not in the fixture"

bool replay_was_missed(const struct journal_entry *entry)
{
    return span_contains(span_of(entry->summary), MISS_NOTE);
}

/* A JSON-RPC error, for a gateway to show, under a status that a card probe expects. */
static void report_miss(struct mock_exchange *exchange, const char *reason)
{
    const json_t *id = jsonx_get(mock_exchange_json(exchange), "id");
    mock_exchange_note(exchange, MISS_NOTE);
    mock_exchange_respond_json(exchange, 404,
                               json_pack("{sssos{siso}}", "jsonrpc", "2.0", "id",
                                         id ? jsonx_share(id) : json_null(), "error", "code",
                                         RPC_METHOD_NOT_FOUND, "message",
                                         jsonx_format(REPLAY_MISS_PREFIX "%s", reason)));
}

/* Targets are stored without the endpoint's path, which a client that follows a card still sends.
 */
static const struct fixture_exchange *pick(struct replay *replay, struct replay_request request,
                                           struct error *error)
{
    const struct fixture_exchange *picked = replay_matcher_pick(replay->matcher, &request, error);
    struct span whole = request.path;
    json_t *paths = replay->addresses.paths;
    for (void *at = json_object_iter(paths); at && !picked; at = json_object_iter_next(paths, at)) {
        request.path = whole;
        if (span_skip(&request.path, json_object_iter_key(at)) &&
            (!request.path.size || request.path.data[0] == '/'))
            picked = replay_matcher_pick(replay->matcher, &request, error);
    }
    return picked;
}

static void replay_serve(void *state, struct mock_exchange *exchange, const char *path)
{
    struct replay *replay = state;
    const struct http_request *live = mock_exchange_request(exchange);
    struct span target = span_of(live->target);
    struct replay_request request = {.method = live->method,
                                     .path = span_of(path),
                                     .query = span_from(target, span_find(target, span_of("?"))),
                                     .headers = &live->headers,
                                     .body = buf_span(&live->body),
                                     .json = mock_exchange_json(exchange)};
    struct error error;
    const struct fixture_exchange *picked = pick(replay, request, &error);
    bool came_by_url = strcmp(path, live->path) != 0; /* and not by the origin alone */
    if (picked)
        answer(replay, exchange, came_by_url ? replay->url : replay->origin, picked);
    else
        report_miss(exchange, error.message);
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
    {"fixture", &shape_text, "A folder, or a bundled fixture's name", .required = true},
    {"live_id", &shape_boolean, "Whether replies bear the request's JSON-RPC id"},
    {"live_origin", &shape_boolean, "Whether replies bear this agent's address; true by default"},
    {0},
};

const struct behaviour replay_behaviour = {
    .shape = {.fields = fields, .check = check_spec},
    .start = replay_start,
    .stop = replay_stop,
    .serve_bytes = replay_serve,
};
