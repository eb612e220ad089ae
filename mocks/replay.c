#include "mocks/replay.h"

#include "mocks/fixture_edit.h"
#include "mocks/replay_match.h"
#include "src/base/file.h"

#define RPC_METHOD_NOT_FOUND (-32601)

struct replay {
    struct fixture fixture;
    struct replay_matcher *matcher;
    bool live_id;
    char *live_url; /* NULL unless cards are to show it */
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
    free(replay->live_url);
    free(replay);
}

static void *replay_start(const struct mock_agent *agent, const struct mock_agent_options *options,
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
    if (json_is_true(jsonx_get(options->spec, "live_origin")))
        replay->live_url = mem_strdup(mock_agent_url(agent));
    return replay;
}

/* The id of each JSON-RPC reply. A null stays: it says that the agent could not read the id. */
static void find_ids(struct span body, struct edits *edits)
{
    if (!span_contains(body, "\"jsonrpc\""))
        return;
    for (struct member_walk walk = {.rest = body}; member_walk_next(&walk);) {
        if (walk.depth != 1 || !span_is(walk.key, "id"))
            continue;
        struct span id = member_walk_take_value(&walk);
        if (!span_is(id, "null"))
            edits_add(edits, id);
    }
}

/* The card's endpoint, in each string that is that URL or one below it. */
static void find_endpoints(struct span body, struct edits *edits)
{
    struct error not_json;
    json_t *card = jsonx_parse(body, &not_json);
    const json_t *first_interface = jsonx_get(card, "supportedInterfaces.0");
    struct span endpoint = jsonx_span(jsonx_get(first_interface ? first_interface : card, "url"));
    if (span_ends_with(endpoint, "/"))
        endpoint.size--;
    for (struct member_walk walk = {.rest = body}; endpoint.size && member_walk_next(&walk);) {
        struct span value = walk.rest;
        if (!span_skip(&value, "\"") || !span_equal(span_slice(value, 0, endpoint.size), endpoint))
            continue;
        struct span after = span_from(value, endpoint.size);
        if (span_starts_with(after, "\"") || span_starts_with(after, "/"))
            edits_add(edits, span_slice(value, 0, endpoint.size));
    }
    json_decref(card);
}

/* Sends the head of `recorded`, and the body of `content`. */
static void send_response(struct visit *visit, const struct fixture_response *recorded,
                          const struct fixture_response *content)
{
    for (size_t i = 0; i < recorded->headers.count; i++)
        visit_add_header(visit, recorded->headers.fields[i].name,
                         recorded->headers.fields[i].value);
    struct span body = buf_span(&content->body);
    if (!recorded->chunked) {
        visit_respond(visit, recorded->status, NULL, body);
        return;
    }
    visit_begin(visit, recorded->status, NULL);
    for (size_t i = 0; i < content->chunk_count; i++) {
        visit_write(visit, span_slice(body, 0, content->chunks[i]));
        body = span_from(body, content->chunks[i]);
    }
    visit_end(visit, recorded->cut ? VISIT_CLOSE : VISIT_END);
}

/* Lets the gate's owner keep a call open: this is the reply with which it would be over. */
static void wait_to_end_call(struct visit *visit, const struct fixture_response *response)
{
    const struct journal_entry *entry = visit_entry(visit);
    if (!entry || entry->kind == JOURNAL_CARD || replay_finds_task_working(response))
        return;
    json_t *condition = json_pack("{sI}", REPLAY_ENDS_CALL, (json_int_t)entry->number);
    visit_wait_for(visit, condition);
    json_decref(condition);
}

static void answer(const struct replay *replay, struct visit *visit,
                   const struct fixture_exchange *exchange)
{
    const struct fixture_response *recorded = &exchange->response;
    const json_t *id = jsonx_get(visit_json(visit), "id");
    struct edits edits = {0};
    struct buf live = {0};
    if (replay->live_url && fixture_asks_for_card(&exchange->request)) {
        find_endpoints(buf_span(&recorded->body), &edits);
        buf_add_text(&live, replay->live_url);
    } else if (replay->live_id && id) {
        find_ids(buf_span(&recorded->body), &edits);
        jsonx_write(&live, id);
    }

    struct fixture_exchange edited = {0};
    if (edits.count)
        edits_apply_to_response(&edits, recorded, buf_span(&live), &edited.response);
    visit_note(visit, ", replayed exchange %td", exchange - replay->fixture.exchanges + 1);
    wait_to_end_call(visit, recorded);
    send_response(visit, recorded, edits.count ? &edited.response : recorded);
    fixture_exchange_release(&edited);
    buf_release(&live);
    edits_release(&edits);
}

#define MISS_NOTE ", not in the fixture"

bool replay_was_missed(const struct journal_entry *entry)
{
    return span_contains(span_of(entry->summary), MISS_NOTE);
}

/* A JSON-RPC error, for a gateway to show, under a status that a card probe expects. */
static void refuse(struct visit *visit, const char *reason)
{
    const json_t *id = jsonx_get(visit_json(visit), "id");
    visit_note(visit, MISS_NOTE);
    visit_respond_json(visit, 404,
                       json_pack("{sssos{siso}}", "jsonrpc", "2.0", "id",
                                 id ? jsonx_share(id) : json_null(), "error", "code",
                                 RPC_METHOD_NOT_FOUND, "message",
                                 jsonx_format(REPLAY_MISS_PREFIX "%s", reason)));
}

static void replay_serve(void *state, struct visit *visit, const char *path)
{
    struct replay *replay = state;
    const struct http_request *live = visit_request(visit);
    struct span target = span_of(live->target);
    struct replay_request request = {.method = live->method,
                                     .path = span_of(path),
                                     .query = span_from(target, span_find(target, span_of("?"))),
                                     .headers = &live->headers,
                                     .body = buf_span(&live->body),
                                     .json = visit_json(visit)};
    struct error error;
    const struct fixture_exchange *exchange =
        replay_matcher_pick(replay->matcher, &request, &error);
    if (exchange)
        answer(replay, visit, exchange);
    else
        refuse(visit, error.message);
}

const struct agent_kind replay_kind = {
    .name = "replay", .start = replay_start, .stop = replay_stop, .serve = replay_serve};
