#include "mocks/llm/llm.h"

#include "mocks/llm/api.h"

struct mock_llm {
    struct mock_host host;
    char *url;
    struct mock_llm_owner owner;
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

static void refuse(const struct mock_llm *llm, const struct llm_api *api,
                   struct mock_exchange *exchange, int status, const struct llm_refusal *refusal)
{
    send_error(api, exchange,
               (struct llm_error){status, span_of(refusal->error.message),
                                  *refusal->param ? refusal->param : NULL, refusal->code,
                                  llm->owner.provider.like == LLM_LIKE_OPENROUTER});
}

/* Scripted replies */

static void send_whole(const struct llm_reply *reply, struct mock_exchange *exchange)
{
    const struct llm_api *api = reply->conversation->api;
    for (size_t i = 0; i < llm_piece_count(reply->text); i++)
        mock_exchange_wait_for(exchange, json_object_get(llm_piece_at(reply->text, i), "wait_for"));
    struct buf body = {0};
    struct llm_error error = llm_reply_error(reply, LLM_LATE_ERROR_STATUS);
    if (span_contains(span_of(reply->then), "error"))
        api->add_error(&error, &body);
    else if (span_is(span_of(reply->then), "garbage"))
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
                       const struct llm_conversation *conversation, int64_t prompt_tokens)
{
    struct llm_reply reply;
    llm_reply_init(&reply, spec, conversation, llm->requests, &llm->calls_made);
    if (prompt_tokens)
        reply.prompt_tokens = prompt_tokens;
    if (llm->owner.provider.like == LLM_LIKE_OPENROUTER && !json_object_get(spec, "dialect"))
        reply.openrouter = true;
    int status = (int)jsonx_integer(spec, "status", 200);
    bool streamed = status == 200 && conversation->is_streamed;
    const json_t *raw = json_object_get(spec, "raw");
    if (raw)
        mock_exchange_note(exchange, ", answered with a raw body");
    else
        note_reply(&reply, exchange, status);

    mock_exchange_wait_for(exchange, json_object_get(spec, "wait_for"));
    mock_exchange_pause(exchange, (uint64_t)jsonx_integer(spec, "delay_ms", 0));
    char *retry_after = jsonx_as_text(json_object_get(spec, "retry_after"));
    if (retry_after)
        mock_exchange_add_header(exchange, "Retry-After", retry_after);
    free(retry_after);

    if (raw) {
        mock_exchange_begin(exchange, status, streamed ? "text/event-stream" : "application/json");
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

static bool has_key(const struct http_request *request, const char *key)
{
    struct span value = span_of(headers_get(&request->headers, "Authorization"));
    size_t scheme_size = sizeof "Bearer " - 1;
    return span_is_ignoring_case(span_slice(value, 0, scheme_size), "Bearer ") &&
           span_is(span_from(value, scheme_size), key);
}

/* The status with which a real provider would refuse the request, or 0. */
static int judge(const struct mock_llm *llm, const struct mock_exchange *exchange,
                 const struct mock_llm_request *asked, struct llm_refusal *refusal)
{
    const struct http_request *request = mock_exchange_request(exchange);
    refusal->param[0] = '\0';
    if (llm->owner.api_key && !has_key(request, llm->owner.api_key)) {
        refusal->code = "invalid_api_key";
        error_set(&refusal->error, "the Authorization header does not hold the API key");
        return 401;
    }
    if (!mock_exchange_json(exchange)) {
        refusal->code = NULL;
        error_set(&refusal->error, "%s", mock_exchange_json_fault(exchange));
        return request->body_too_large ? 413 : 400;
    }
    return asked->conversation->api->check(asked, refusal) ? 0 : 400;
}

static void answer(struct mock_llm *llm, struct mock_exchange *exchange,
                   const struct mock_llm_request *request, int64_t prompt_tokens)
{
    struct llm_refusal refusal = {.code = "script_mismatch"};
    json_t *spec = NULL;
    if (llm->owner.pick_reply)
        spec = llm->owner.pick_reply(llm->owner.arg, request, &refusal.error);
    else
        error_set(&refusal.error, "the mock LLM expects no request now");
    if (spec) {
        send_reply(llm, exchange, spec, request->conversation, prompt_tokens);
        json_decref(spec);
        return;
    }
    mock_exchange_note(exchange, ", refused");
    refuse(llm, request->conversation->api, exchange, 400, &refusal);
}

static void complete(struct mock_llm *llm, struct mock_exchange *exchange,
                     const struct llm_conversation *conversation)
{
    const struct mock_llm_request request = {
        .number = ++llm->requests,
        .body = mock_exchange_json(exchange),
        .conversation = conversation,
        .headers = &mock_exchange_request(exchange)->headers,
        .entry = mock_exchange_entry(exchange),
    };

    mock_exchange_note(exchange, "request %zu", request.number);

    struct llm_refusal refusal;
    int status = judge(llm, exchange, &request, &refusal);
    bool allowed = false;
    if (!status) {
        int64_t tokens;
        if (llm_provider_check(&llm->owner.provider, conversation, &tokens, &refusal)) {
            answer(llm, exchange, &request, tokens);
            return;
        }
        status = 400;
        allowed = llm->provider_refusals++ < llm->owner.provider.allowed_refusals;
    }
    mock_exchange_note_refusal(exchange, refusal.error.message);
    if (llm->owner.on_refused && !allowed)
        llm->owner.on_refused(llm->owner.arg, &request, refusal.error.message);
    refuse(llm, conversation->api, exchange, status, &refusal);
}

static void on_exchange(void *arg, struct mock_exchange *exchange)
{
    const struct http_request *request = mock_exchange_request(exchange);
    const struct llm_api *api = llm_api_find(request->method, request->path);
    if (!api) {
        mock_exchange_note(exchange, "%s %s, not found", request->method, request->path);
        refuse(arg, &llm_chat_api, exchange, 404,
               &(struct llm_refusal){{"only POST /v1/chat/completions is served, also below /api"},
                                     .code = "unknown_url"});
        return;
    }
    struct llm_conversation *conversation = llm_conversation_new(api, mock_exchange_json(exchange));
    api->read(conversation, request->target);
    struct journal_entry *entry = mock_exchange_entry(exchange);
    if (entry) {
        entry->kind = JOURNAL_COMPLETION;
        entry->reading = conversation;
        entry->free_reading = llm_conversation_free;
    }
    complete(arg, exchange, conversation);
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
    llm->url = mock_host_url(&llm->host, "/v1");
    return llm;
}

void mock_llm_free(struct mock_llm *llm)
{
    if (!llm)
        return;
    mock_host_release(&llm->host);
    free(llm->url);
    free(llm);
}

const char *mock_llm_url(const struct mock_llm *llm)
{
    return llm->url;
}

void mock_llm_set_owner(struct mock_llm *llm, const struct mock_llm_owner *owner)
{
    mock_host_drop_all(&llm->host);
    llm->owner = owner ? *owner : (struct mock_llm_owner){0};
    llm->host.journal = llm->owner.journal;
    llm->host.wait_for = llm->owner.wait_for;
    llm->requests = 0;
    llm->calls_made = 0;
    llm->provider_refusals = 0;
}
