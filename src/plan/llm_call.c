#include "src/plan/llm_call.h"

#include <time.h>

#include "src/proto/secrets.h"

struct llm_call {
    struct io *io;
    const struct planner_settings *settings;
    struct llm_handler handler;
    struct scope *scope;
    struct chat_request request;

    /* Models count from the scope's, which the fallbacks follow. */
    int attempts;
    size_t next_model;   /* the first that this attempt has not asked */
    size_t models_asked; /* by the latest request */
    unsigned extras;     /* that it had */
    bool worth_retrying; /* by some refusal in this attempt */

    uint64_t http;
    uint64_t timer;
    struct secrets key; /* the provider's words go to the client, and may quote it */
    struct chat_decoder *decoder;
    struct buf refusal; /* the body that came with an error status */
    struct llm_flaw flaw;
    bool has_spoken; /* some text has been passed on */
    bool decoded;    /* the reply is whole, and only the end of the body is awaited */
};

static void attempt(void *arg);
static void send_request(struct llm_call *call);

static void stop(struct llm_call *call)
{
    io_cancel(call->io, call->http);
    io_cancel(call->io, call->timer);
}

void llm_call_free(struct llm_call *call)
{
    if (!call)
        return;
    stop(call);
    chat_decoder_free(call->decoder);
    secrets_release(&call->key);
    buf_release(&call->refusal);
    free(call);
}

static void succeed(void *arg)
{
    struct llm_call *call = arg;
    stop(call);
    call->handler.on_reply(call->handler.arg, chat_decoder_take(call->decoder));
}

static void fail(struct llm_call *call, struct error *error)
{
    stop(call);
    call->handler.on_failure(call->handler.arg, error);
}

static void diagnose(struct llm_call *call, int status, const char *code, const struct error *error)
{
    struct llm_flaw *flaw = &call->flaw;
    flaw->too_large = chat_refusal_is_for_size(status, code, error->message, &flaw->excess);
    flaw->may_be_calls = chat_refusal_may_be_for_calls(status, error->message);
}

struct llm_flaw llm_call_flaw(const struct llm_call *call)
{
    return call->flaw;
}

/* Passes on the text in `input`, which is NULL at the end of the body. */
static enum chat_result decode(struct llm_call *call, struct span *input, struct error *error)
{
    struct span text;
    enum chat_result result;
    while ((result = chat_decoder_next(call->decoder, input, &text, error)) == CHAT_TEXT) {
        call->has_spoken = true;
        if (call->handler.on_text)
            call->handler.on_text(call->handler.arg, text);
    }
    if (result == CHAT_FAILED && !call->has_spoken)
        diagnose(call, 200, NULL, error);
    return result;
}

static void on_data(void *arg, const struct io_reply *reply)
{
    struct llm_call *call = arg;
    if (!io_reply_is_success(reply)) {
        buf_add(&call->refusal,
                span_slice(reply->body, 0, LLM_MAX_ERROR_BYTES - call->refusal.size));
        return;
    }
    if (call->decoded)
        return;

    struct span input = reply->body;
    struct error error;
    enum chat_result result = decode(call, &input, &error);
    if (result == CHAT_FAILED) {
        fail(call, &error);
    } else if (result == CHAT_DONE) {
        call->decoded = true;
        call->timer = io_set_timer(call->io, LLM_LINGER_MS, succeed, call);
    }
}

/* A header's number, multiplied by `unit_ms`; negative if it has none. */
static double header_ms(const json_t *headers, const char *name, double unit_ms)
{
    const char *text = jsonx_text(headers, name);
    if (!text)
        return -1;
    char *end;
    double value = strtod(text, &end);
    return end > text && !*end ? value * unit_ms : -1;
}

static double ms_until_date(const char *text, int64_t now_ms)
{
    struct tm date = {0};
    if (!text || !strptime(text, "%a, %d %b %Y %H:%M:%S GMT", &date))
        return -1;
    return (double)timegm(&date) * 1000 - (double)now_ms;
}

static uint64_t retry_delay_ms(const struct llm_call *call, const json_t *headers)
{
    const double asked[] = {
        header_ms(headers, "retry-after-ms", 1),
        header_ms(headers, "retry-after", 1000),
        ms_until_date(jsonx_text(headers, "retry-after"), io_now_ms(call->io)),
    };
    for (size_t i = 0; i < COUNT_OF(asked); i++) {
        if (asked[i] >= 0 && asked[i] <= LLM_MAX_RETRY_MS)
            return (uint64_t)asked[i];
    }
    return (uint64_t)LLM_FIRST_RETRY_MS << (call->attempts - 1);
}

static void retry_or_fail(struct llm_call *call, const json_t *headers, struct error *error)
{
    if (call->attempts < LLM_MAX_ATTEMPTS) {
        call->timer = io_set_timer(call->io, retry_delay_ms(call, headers), attempt, call);
        return;
    }
    error_prefix(error, "the LLM failed %d times", call->attempts);
    fail(call, error);
}

static bool is_worth_retrying(const struct io_reply *reply, const json_t *body)
{
    const char *advice = jsonx_text(reply->headers, "x-should-retry");
    if (advice)
        return span_is(span_of(advice), "true");
    if (jsonx_is(body, "error.type", "insufficient_quota") ||
        jsonx_is(body, "error.code", "insufficient_quota"))
        return false;
    return reply->status == 408 || reply->status == 409 || reply->status == 429 ||
           reply->status >= 500;
}

static void on_refusal(struct llm_call *call, const struct io_reply *reply)
{
    struct error error;
    json_t *body = jsonx_parse(buf_span(&call->refusal), &error);
    if (!chat_describe_error(body, &call->key, &error)) {
        char *what = buf_format("the LLM answered HTTP %d", reply->status);
        chat_quote_error(what, buf_span(&call->refusal), &call->key, &error);
        free(what);
    }
    call->worth_retrying |= is_worth_retrying(reply, body);
    diagnose(call, reply->status, jsonx_text(body, "error.code"), &error);
    json_decref(body);

    unsigned refused =
        chat_refusal_of_extras(reply->status, buf_span(&call->refusal), call->extras);
    bool has_fallback = call->next_model <= json_array_size(call->settings->fallback_models);
    if (refused) {
        call->scope->refused_extras |= refused;
        call->next_model -= call->models_asked;
        send_request(call);
    } else if (has_fallback && !call->flaw.too_large && reply->status != 401) {
        send_request(call);
    } else if (call->worth_retrying && !call->flaw.too_large) {
        retry_or_fail(call, reply->headers, &error);
    } else {
        fail(call, &error);
    }
}

static void on_end(void *arg, const struct io_reply *reply)
{
    struct llm_call *call = arg;
    struct error error;
    if (reply->outcome == PLAN_CALL_UNREACHABLE) {
        error_set(&error, "cannot reach the LLM: %s", reply->error);
        retry_or_fail(call, NULL, &error);
    } else if (reply->status != 0 && !io_reply_is_success(reply)) {
        on_refusal(call, reply);
    } else if (call->decoded || decode(call, NULL, &error) == CHAT_DONE) {
        succeed(call);
    } else {
        if (reply->outcome != PLAN_CALL_COMPLETE)
            error_set(&error, "the LLM's reply was cut short: %s", reply->error);
        fail(call, &error);
    }
}

/* OpenRouter is told of several models at once, and falls back among them by itself. */
static void write_body(struct llm_call *call, struct buf *body)
{
    const json_t *fallbacks = call->settings->fallback_models;
    unsigned extras =
        (chat_extras_for(call->settings->model) | chat_extras_for(call->scope->model)) &
        ~call->scope->refused_extras;
    struct span models[CHAT_MAX_MODELS];
    size_t most = extras & CHAT_MODELS ? COUNT_OF(models) : 1;
    size_t count = 0;
    for (; count < most && call->next_model <= json_array_size(fallbacks); call->next_model++)
        models[count++] = call->next_model == 0
                              ? span_of(call->scope->model)
                              : jsonx_span(json_array_get(fallbacks, call->next_model - 1));
    call->models_asked = count;
    call->extras = chat_write_request(body, &call->request, models, count, extras);
}

static void send_request(struct llm_call *call)
{
    struct buf body = {0};
    write_body(call, &body);
    buf_truncate(&call->refusal, 0);
    call->flaw = (struct llm_flaw){0};

    struct span base = span_of(call->settings->base_url);
    while (span_ends_with(base, "/"))
        base.size--;
    char *url = buf_format("%.*s/chat/completions", SPAN_ARGS(base));
    json_t *headers =
        json_pack("{so ss}", "Authorization", jsonx_format("Bearer %s", call->settings->api_key),
                  "Content-Type", "application/json");
    struct plan_call request = {.method = "POST",
                                .url = url,
                                .headers = headers,
                                .body = buf_span(&body),
                                .max_reply_bytes = LLM_MAX_REPLY_BYTES,
                                .peer = PLAN_PEER_LLM,
                                .purpose = call->request.stream ? "step" : "summary"};
    call->http = io_call(call->io, &request, (struct io_handler){on_data, on_end, call});
    json_decref(headers);
    free(url);
    buf_release(&body);
}

static void attempt(void *arg)
{
    struct llm_call *call = arg;
    call->attempts++;
    call->next_model = 0;
    call->worth_retrying = false;
    send_request(call);
}

struct llm_call *llm_call_start(struct scope *scope, const struct chat_request *request,
                                struct llm_handler handler)
{
    struct llm_call *call = mem_alloc(sizeof *call);
    *call = (struct llm_call){scope->context->io,
                              scope->context->settings,
                              handler,
                              scope,
                              *request,
                              .decoder = chat_decoder_new(&call->key)};
    secrets_add_token(&call->key, call->settings->api_key);
    attempt(call);
    return call;
}
