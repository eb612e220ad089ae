#include "mocks/llm/llm.h"

#include "mocks/core/form.h"
#include "mocks/fixture/replay.h"
#include "mocks/llm/api.h"

#define BASE_PATH "/v1"

struct mock_llm {
    struct mock_host host;
    char *url;
    struct mock_llm_owner owner;
    struct llm_memory memory;
    struct replay *asides; /* may be NULL */
    size_t requests;
    size_t calls_made;
    int64_t provider_refusals;
};

static void send_error(const struct llm_api *api, struct mock_exchange *exchange,
                       struct llm_error error)
{
    struct buf body = {0};
    api->add_error(&error, &body);
    mock_exchange_respond(exchange, error.status, "application/json", buf_span(&body));
    buf_release(&body);
}

static void send_refusal(const struct mock_llm *llm, const struct llm_api *api,
                         struct mock_exchange *exchange, const struct llm_refusal *refusal)
{
    send_error(api, exchange,
               (struct llm_error){refusal->status ? refusal->status : 400,
                                  span_of(refusal->error.message),
                                  *refusal->param ? refusal->param : NULL, refusal->code,
                                  llm->owner.provider.like == LLM_LIKE_OPENROUTER});
}

/* Scripted replies */

static void wait_for_pieces(struct mock_exchange *exchange, const json_t *pieces)
{
    for (size_t i = 0; i < llm_piece_count(pieces); i++)
        mock_exchange_wait_for(exchange, json_object_get(llm_piece_at(pieces, i), "wait_for"));
}

static void send_whole(const struct llm_reply *reply, struct mock_exchange *exchange)
{
    const struct llm_api *api = reply->conversation->api;
    wait_for_pieces(exchange, reply->reasoning);
    wait_for_pieces(exchange, reply->text);
    if (llm_reply_fails(reply) && !api->fails_under_200) {
        send_error(api, exchange, llm_reply_late_error(reply));
        return;
    }
    struct buf body = {0};
    if (span_is(span_of(reply->then), "garbage"))
        buf_add_text(&body, LLM_GARBAGE);
    else
        api->add_whole(reply, &body);
    enum mock_exchange_ending ending = mock_exchange_ending_named(reply->then);
    if (ending == MOCK_END && reply->bytes_per_write == SIZE_MAX) {
        mock_exchange_respond(exchange, 200, "application/json", buf_span(&body));
    } else {
        mock_exchange_begin(exchange, 200, "application/json");
        llm_reply_write(reply, exchange, buf_span(&body));
        mock_exchange_end(exchange, ending);
    }
    buf_release(&body);
}

static void send_raw(const struct llm_reply *reply, struct mock_exchange *exchange,
                     const json_t *raw, uint64_t pace_ms)
{
    for (size_t i = 0; i < llm_piece_count(raw); i++) {
        const json_t *piece = llm_piece_at(raw, i);
        bool is_empty = json_is_string(piece) && !json_string_length(piece);
        if (i && (is_empty || i + 1 == llm_piece_count(raw)))
            mock_exchange_pause(exchange, pace_ms);
        mock_exchange_wait_for(exchange, json_object_get(piece, "wait_for"));
        llm_reply_write(reply, exchange, jsonx_span(piece));
    }
    mock_exchange_end(exchange, mock_exchange_ending_named(reply->then));
}

static void note_reply(const struct llm_reply *reply, struct mock_exchange *exchange, int status)
{
    if (status != 200)
        mock_exchange_note(exchange, ", answered with HTTP %d", status);
    else if (reply->call_count)
        mock_exchange_note(exchange, ", answered with %.*s", SPAN_ARGS(reply->calls[0].name));
    else
        mock_exchange_note(exchange, ", answered with %s",
                           reply->text ? "text" : "no text or call");
    if (reply->call_count > 1)
        mock_exchange_note(exchange, " and %zu more", reply->call_count - 1);
    if (reply->then)
        mock_exchange_note(exchange, ", then %s", reply->then);
}

static void send_reply(struct mock_llm *llm, struct mock_exchange *exchange, const json_t *spec,
                       const struct mock_llm_request *request)
{
    const struct llm_conversation *conversation = request->conversation;
    struct llm_reply reply;
    llm_reply_init(&reply, spec, request, &llm->calls_made);
    int status = (int)jsonx_integer(spec, "status", 200);
    bool streamed = status == 200 && conversation->is_streamed;
    const json_t *raw = json_object_get(spec, "raw");
    if (raw)
        mock_exchange_note(exchange, ", answered with a stored reply");
    else
        note_reply(&reply, exchange, status);
    llm->memory.has_sent_raw |= raw != NULL;
    if (status == 200 && conversation->api->remember)
        conversation->api->remember(request, &reply);

    mock_exchange_wait_for(exchange, json_object_get(spec, "wait_for"));
    mock_exchange_pause(exchange,
                        (uint64_t)jsonx_integer(spec, "delay_ms", (int64_t)llm->owner.delay_ms));
    char *retry_after = jsonx_as_text(json_object_get(spec, "retry_after"));
    if (retry_after)
        mock_exchange_add_header(exchange, "Retry-After", retry_after);
    free(retry_after);

    if (raw) {
        mock_exchange_begin(exchange, status,
                            streamed && !conversation->streams_a_list ? "text/event-stream"
                                                                      : "application/json");
        send_raw(&reply, exchange, raw, streamed ? llm->owner.pace_ms : 0);
    } else if (status != 200) {
        send_error(conversation->api, exchange, llm_reply_error(&reply, status));
    } else if (streamed) {
        llm_stream_send(&reply, exchange, llm->owner.pace_ms);
    } else {
        send_whole(&reply, exchange);
    }
    llm_reply_release(&reply);
}

/* Requests */

static bool has_key(const struct llm_api *api, const struct http_request *request, const char *key)
{
    struct span value = span_of(headers_get(&request->headers, "Authorization"));
    size_t scheme_size = sizeof "Bearer " - 1;
    if (span_is_ignoring_case(span_slice(value, 0, scheme_size), "Bearer ") &&
        span_is(span_from(value, scheme_size), key))
        return true;
    if (api->key_header && headers_get(&request->headers, api->key_header))
        return strcmp(headers_get(&request->headers, api->key_header), key) == 0;
    json_t *query = form_decode(span_from(span_of(request->target), strlen(request->path) + 1));
    bool is_in_query = api->key_parameter && jsonx_is(query, api->key_parameter, key);
    json_decref(query);
    return is_in_query;
}

/* What comes before any API's own rules: the key, and a body that can be read. */
static bool admit(const struct mock_llm *llm, const struct llm_api *api,
                  const struct mock_exchange *exchange, struct llm_refusal *refusal)
{
    const struct http_request *request = mock_exchange_request(exchange);
    if (llm->owner.api_key && !has_key(api, request, llm->owner.api_key)) {
        refusal->status = api->wrong_key_status;
        refusal->code = "invalid_api_key";
        return error_set(&refusal->error, "the %s header does not hold the API key",
                         api->key_header ? api->key_header : "Authorization");
    }
    if (strcmp(request->method, "GET") == 0 || json_is_object(mock_exchange_json(exchange)))
        return true;
    refusal->status = request->body_too_large ? 413 : 400;
    return error_set(&refusal->error, "%s",
                     mock_exchange_json(exchange) ? "the body is not a JSON object"
                                                  : mock_exchange_json_flaw(exchange));
}

static void tell_owner(const struct mock_llm *llm, const struct mock_llm_request *request,
                       const struct llm_refusal *refusal)
{
    if (llm->owner.on_refused)
        llm->owner.on_refused(llm->owner.arg, request, refusal->error.message);
}

static void answer_from_script(struct mock_llm *llm, struct mock_exchange *exchange,
                               const struct mock_llm_request *request)
{
    struct llm_refusal refusal = {.code = "script_mismatch"};
    json_t *spec = NULL;
    if (llm->owner.pick_reply)
        spec = llm->owner.pick_reply(llm->owner.arg, request, &refusal.error);
    else
        error_set(&refusal.error, "the mock LLM expects no request now");
    if (spec) {
        send_reply(llm, exchange, spec, request);
        json_decref(spec);
        return;
    }
    mock_exchange_note(exchange, ", refused");
    send_refusal(llm, request->conversation->api, exchange, &refusal);
}

static void complete(struct mock_llm *llm, struct mock_exchange *exchange,
                     const struct mock_llm_request *request)
{
    const struct llm_api *api = request->conversation->api;
    struct llm_refusal refusal = {0};
    bool is_allowed = false;
    mock_exchange_note(exchange, "request %zu", request->number);
    if (admit(llm, api, exchange, &refusal) && api->check(request, &refusal)) {
        if (llm_provider_check(request, &refusal)) {
            answer_from_script(llm, exchange, request);
            return;
        }
        is_allowed = llm->provider_refusals++ < llm->owner.provider.allowed_refusals;
    }
    json_t *recalled = llm->owner.recall_reply && json_is_object(request->body)
                           ? llm->owner.recall_reply(llm->owner.arg, request)
                           : NULL;
    if (recalled) {
        send_reply(llm, exchange, recalled, request);
        json_decref(recalled);
        return;
    }
    mock_exchange_note_refusal(exchange, refusal.error.message);
    if (!is_allowed)
        tell_owner(llm, request, &refusal);
    send_refusal(llm, api, exchange, &refusal);
}

const char *mock_llm_below_base(const char *target)
{
    return span_starts_with(span_of(target), BASE_PATH "/") ? target + strlen(BASE_PATH) : target;
}

static bool replay_aside(struct mock_llm *llm, struct mock_exchange *exchange)
{
    const char *path = mock_llm_below_base(mock_exchange_request(exchange)->path);
    struct error not_recorded;
    return llm->asides && replay_try(llm->asides, exchange, path, llm->url, &not_recorded);
}

static void answer_aside(struct mock_llm *llm, struct mock_exchange *exchange,
                         const struct mock_llm_request *request, llm_answerer *answer)
{
    const struct llm_api *api = request->conversation->api;
    const struct http_request *http = mock_exchange_request(exchange);
    struct llm_refusal refusal = {0};
    struct buf body = {0};
    mock_exchange_note(exchange, "%s %s", http->method, http->path);
    if (replay_aside(llm, exchange))
        return;
    if (admit(llm, api, exchange, &refusal) && answer(request, &body, &refusal)) {
        mock_exchange_respond(exchange, 200, "application/json", buf_span(&body));
    } else {
        mock_exchange_note_refusal(exchange, refusal.error.message);
        tell_owner(llm, request, &refusal);
        send_refusal(llm, api, exchange, &refusal);
    }
    buf_release(&body);
}

/* A path that belongs to no known API may be a harmless probe, so the owner is not told of it. */
static void refuse_path(struct mock_llm *llm, const struct llm_api *api,
                        struct mock_exchange *exchange, const struct mock_llm_request *request)
{
    const struct http_request *http = mock_exchange_request(exchange);
    mock_exchange_note(exchange, "%s %s", http->method, http->path);
    if (replay_aside(llm, exchange))
        return;
    const char *name = llm_api_unserved(http->path);
    struct llm_refusal refusal = {.code = "unknown_url", .status = 404};
    error_set(&refusal.error,
              "the mock LLM does not serve %s%s%s %.200s. It serves Chat Completions (POST "
              "/v1/chat/completions), "
              "Responses, Anthropic Messages and Gemini's generateContent",
              name ? name : "", name ? ", at " : "", http->method, http->path);
    mock_exchange_note(exchange, ", not found");
    if (name)
        tell_owner(llm, request, &refusal);
    send_refusal(llm, api, exchange, &refusal);
}

static void on_exchange(void *arg, struct mock_exchange *exchange)
{
    struct mock_llm *llm = arg;
    const struct http_request *http = mock_exchange_request(exchange);
    struct journal_entry *entry = mock_exchange_entry(exchange);
    struct mock_llm_request request = {
        .target = http->target,
        .bytes = buf_span(&http->body),
        .body = mock_exchange_json(exchange),
        .headers = &http->headers,
        .entry = entry,
        .provider = &llm->owner.provider,
        .memory = &llm->memory,
    };
    const struct llm_api *api;
    const struct llm_route *route = llm_api_find(http->method, http->path, &http->headers, &api);
    if (!route) {
        refuse_path(llm, api, exchange, &request);
        return;
    }
    struct llm_conversation *conversation = llm_conversation_new(api, request.body);
    api->read(conversation, http->target, &llm->memory);
    request.conversation = conversation;
    if (entry) {
        entry->kind = route->answer ? JOURNAL_OTHER : JOURNAL_COMPLETION;
        entry->reading = conversation;
        entry->free_reading = llm_conversation_free;
    }
    if (route->answer) {
        answer_aside(llm, exchange, &request, route->answer);
    } else {
        request.number = ++llm->requests;
        complete(llm, exchange, &request);
    }
    if (!entry)
        llm_conversation_free(conversation);
}

/* Life cycle */

struct mock_llm *mock_llm_new(struct loop *loop, int port, struct mock_tls tls, struct error *error)
{
    struct mock_llm *llm = mem_alloc(sizeof *llm);
    llm->host = (struct mock_host){.party = "llm", .tls = tls, .handler = on_exchange, .arg = llm};
    if (!mock_host_listen(&llm->host, loop, port, error)) {
        free(llm);
        return NULL;
    }
    llm->url = mock_host_url(&llm->host, BASE_PATH);
    return llm;
}

void mock_llm_free(struct mock_llm *llm)
{
    if (!llm)
        return;
    mock_llm_set_owner(llm, NULL);
    mock_host_release(&llm->host);
    replay_free(llm->asides);
    free(llm->url);
    free(llm);
}

bool mock_llm_replay_asides(struct mock_llm *llm, const char *folder, struct error *error)
{
    llm->asides = replay_new(folder, false, false, error);
    return llm->asides != NULL;
}

const char *mock_llm_url(const struct mock_llm *llm)
{
    return llm->url;
}

void mock_llm_set_owner(struct mock_llm *llm, const struct mock_llm_owner *owner)
{
    mock_host_drop_all(&llm->host);
    llm_memory_release(&llm->memory);
    json_decref((json_t *)llm->owner.provider.models);
    llm->owner = owner ? *owner : (struct mock_llm_owner){0};
    llm->owner.provider.models = jsonx_share(llm->owner.provider.models);
    llm->host.journal = llm->owner.journal;
    llm->host.wait_for = llm->owner.wait_for;
    llm->requests = 0;
    llm->calls_made = 0;
    llm->provider_refusals = 0;
}
