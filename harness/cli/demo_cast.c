#include "harness/cli/demo_cast.h"

#include "harness/target/plan/plan_stream.h"
#include "mocks/agent/agent.h"

#define SHOP "shop"
#define PRICE "0.25 USDC"
#define FORECAST "Calm seas until Friday, then a westerly gale."
#define CHARS_PER_DELTA 24

struct demo_cast {
    struct mock_agent *shop;
    struct http_server *wallet;
};

/* The LLM */

static json_t *say(const char *text)
{
    return json_pack("{ss si}", "text", text, "chars_per_delta", CHARS_PER_DELTA);
}

static const char *find_agent_tool(const struct llm_conversation *asked)
{
    for (size_t i = 0; i < asked->tool_count; i++) {
        const char *name = json_string_value(asked->tools[i].name);
        if (span_starts_with(span_of(name), "call_"))
            return name;
    }
    return NULL;
}

static json_t *pick_reply(void *arg, const struct mock_llm_request *request, struct error *error)
{
    (void)arg;
    (void)error;
    const struct llm_conversation *asked = request->conversation;
    const struct llm_message *last =
        asked->message_count ? &asked->messages[asked->message_count - 1] : NULL;
    if (!last || last->role != LLM_TOOL) {
        const char *tool = find_agent_tool(asked);
        return tool ? json_pack("{ss s{ss}}", "call", tool, "with", "input", "This week's forecast")
                    : say("I am a mock, and only know how to call an agent.");
    }
    struct span content = jsonx_span(last->text);
    if (span_contains(content, FORECAST))
        return say("The shop was paid, and says: " FORECAST);
    if (span_contains(content, "state=\"payment-required\""))
        return say("The forecast costs " PRICE ". Pay, and I will fetch it.");
    return say("No forecast came back. The task's frames say why.");
}

struct mock_llm_owner demo_cast_llm(uint64_t pace_ms)
{
    return (struct mock_llm_owner){.pace_ms = pace_ms, .pick_reply = pick_reply};
}

/* The client's side */

static json_t *new_plan(const struct demo_cast *cast, const char *question)
{
    return json_pack("{ss s[{ss ss s[{ss}]}]}", "question", question, "agents", "name", SHOP,
                     "endpoint", mock_agent_url(cast->shop), "skills", "id",
                     mock_agent_skill(cast->shop));
}

json_t *demo_cast_question(const struct demo_cast *cast)
{
    return new_plan(cast, "Get me the shipping forecast");
}

/* A new reference to the `resume` object of the last pause in a stream, or NULL. */
static json_t *find_pause(struct span bytes, struct error *error)
{
    struct event_stream stream = {0};
    json_t *pause = NULL;
    if (plan_stream_feed(&stream, bytes, error)) {
        for (size_t i = stream.count; i && !pause; i--)
            pause = json_object_get(stream.events[i - 1].data, "resume");
        if (!pause)
            error_set(error, "this holds no pause");
    }
    json_incref(pause);
    event_stream_release(&stream);
    return pause;
}

static json_t *new_paid_plan(struct demo_cast *cast, const struct http_request *request,
                             struct error *error)
{
    if (request->body_too_large) {
        error_set(error, "this passes the limit of %d bytes", DEMO_MAX_STREAM_BYTES);
        return NULL;
    }
    json_t *pause = find_pause(buf_span(&request->body), error);
    json_t *payment = pause ? mock_agent_make_payment(cast->shop, NULL, error) : NULL;
    json_t *plan = payment ? new_plan(cast, "I have paid") : NULL;
    if (plan)
        json_object_set_new(plan, "resume",
                            json_pack("{s{sO sO}}", SHOP, "from", pause, "payment", payment));
    json_decref(payment);
    json_decref(pause);
    return plan;
}

static void on_wallet_request(void *arg, struct http_exchange *exchange,
                              const struct http_request *request)
{
    struct error error;
    struct buf body = {0};
    json_t *plan = new_paid_plan(arg, request, &error);
    if (plan)
        jsonx_write_pretty(&body, plan);
    else
        buf_printf(&body, "The wallet needs the stream of a paused plan: %s", error.message);
    buf_add_char(&body, '\n');
    http_respond(exchange, plan ? 200 : 400, plan ? "application/json" : "text/plain",
                 buf_span(&body));
    buf_release(&body);
    json_decref(plan);
}

struct demo_cast *demo_cast_new(struct loop *loop, struct error *error)
{
    struct demo_cast *cast = mem_alloc(sizeof *cast);
    json_t *spec =
        json_pack("{ss ss ss ss ss ss}", "kind", "payment", "form", "a2a-x402", "skill", "forecast",
                  "price", PRICE, "prompt", "A forecast costs " PRICE ".", "result", FORECAST);
    const struct mock_agent_options shop = {.name = SHOP, .spec = spec};
    const struct http_server_options wallet = {
        .max_body_bytes = DEMO_MAX_STREAM_BYTES, .handler = on_wallet_request, .arg = cast};
    cast->shop = mock_agent_new(loop, &shop, error);
    cast->wallet = cast->shop ? http_server_new(loop, &wallet, error) : NULL;
    json_decref(spec);
    if (cast->wallet)
        return cast;
    demo_cast_free(cast);
    return NULL;
}

void demo_cast_free(struct demo_cast *cast)
{
    if (!cast)
        return;
    http_server_free(cast->wallet);
    mock_agent_free(cast->shop);
    free(cast);
}

int demo_cast_wallet_port(const struct demo_cast *cast)
{
    return http_server_port(cast->wallet);
}
