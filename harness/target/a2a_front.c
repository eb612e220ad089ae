/*
 * The front of an A2A agent. A call finds the card unless the target's is known, sends the message,
 * and then polls until the task has ended or waits for the user.
 *
 * It is lenient, since protocol flaws are `assay check`'s to report. So it also calls the target's
 * own origin, whichever the card gives: many name a fixed port, or an address in production.
 */
#include "harness/a2a/card.h"
#include "harness/a2a/plain.h"
#include "harness/target/a2a_reply.h"
#include "harness/target/environment.h"
#include "harness/target/front_call.h"
#include "harness/target/target_file.h"
#include "src/net/url.h"

#define FIRST_POLL_MS 5
#define LONGEST_POLL_MS 500
#define STREAM_CLOSE_MS 1000 /* for a stream to close after its task has come to rest */

/* What is known of a target, for as long as it lives. */
struct agent {
    struct card card;
    struct exchange *fetch; /* which holds the card's JSON */
    const struct interface *interface;
};

struct sending {
    struct agent *sought; /* until the card is found */
    struct exchange *exchange;
    struct timer *timer; /* for the next poll, or to close a stream */
    uint64_t poll_ms;
};

static void forget(void *state)
{
    struct agent *agent = state;
    if (!agent)
        return;
    card_release(&agent->card);
    exchange_free(agent->fetch);
    free(agent);
}

static void keep_reply(struct front_call *call, const struct exchange *exchange)
{
    buf_truncate(&call->reply, 0);
    buf_add(&call->reply, buf_span(&exchange->body));
}

static void hang_up(struct front_call *call)
{
    struct sending *sending = call->state;
    if (sending->exchange) {
        keep_reply(call, sending->exchange);
        exchange_free(sending->exchange);
    }
    forget(sending->sought);
    timer_free(sending->timer);
    free(sending);
}

static void finish(struct front_call *call)
{
    enum state state = a2a_reply_state(call);
    if (state_is_interrupted(state))
        json_object_set(call->memory, "task", json_object_get(call->result, "id"));
    if (state_is_terminal(state) && state != STATE_COMPLETED) {
        struct buf said = {0};
        plain_add_text(&said, jsonx_get(call->result, "status.message"));
        error_set(&call->setback, "the task ended as %s%s%s", state_name(state),
                  said.size ? ": " : "", buf_text(&said));
        buf_release(&said);
    }
    front_call_end(call);
}

/* Exchanges */

static void on_head(void *arg, struct exchange *exchange)
{
    struct front_call *call = arg;
    call->status = exchange->status;
    call->is_stream = exchange->is_stream;
    headers_add_all(&call->reply_headers, &exchange->headers);
    call->tell(call->arg, FRONT_HEAD);
}

/* A stream that continues a task may open with that task as it waited, so only an update counts. */
static void on_event(void *arg, const struct event *event)
{
    struct front_call *call = arg;
    struct sending *sending = call->state;
    if (!a2a_reply_take(call, event->exchange, &event->payload))
        error_set(&call->flaw, "event %zu is no task, message or update: %s", event->index + 1,
                  event->data);
    if (state_is_terminal(a2a_reply_state(call)) ||
        (event->payload.kind == ITEM_STATUS_UPDATE && a2a_reply_is_at_rest(call)))
        timer_start(sending->timer, target_scale_ms(call->target->launch, STREAM_CLOSE_MS));
    else
        timer_stop(sending->timer);
    call->tell(call->arg, FRONT_DATA);
}

static void on_end(void *arg, struct exchange *exchange);

/* `interface` is NULL for the card. */
static void send_draft(struct front_call *call, const struct interface *interface,
                       struct draft *draft)
{
    struct sending *sending = call->state;
    struct error checked_when_loaded;
    front_call_set_headers(&draft->headers,
                           yamlx_get(call->target->launch->file->settings, "headers"),
                           &checked_when_loaded);
    front_call_set_headers(&draft->headers, yamlx_get(call->step, "headers"), &checked_when_loaded);
    const struct exchange_options options = {
        .client = call->target->client,
        .max_reply_bytes = FRONT_MAX_REPLY_BYTES,
        .on_head = on_head,
        .on_event = on_event,
        .on_end = on_end,
        .arg = call,
    };
    exchange_free(sending->exchange);
    sending->exchange = exchange_new(interface, draft, &options);
    const struct draft *sent = &sending->exchange->request;
    front_call_next_request(call);
    headers_add_all(&call->headers, &sent->headers);
    buf_add(&call->body, buf_span(&sent->body));
    front_call_note_sent(call, sent->method, sent->url + url_slice(sent->url).origin.size);
    binding_send(sending->exchange);
}

static void ask(struct front_call *call, const struct a2a_request *request)
{
    const struct agent *agent = call->target->front_state;
    struct draft draft = binding_draft(agent->interface, request);
    send_draft(call, agent->interface, &draft);
}

static bool can_stream(const struct agent *agent)
{
    return json_is_true(jsonx_get(agent->card.json, "capabilities.streaming")) &&
           binding_offers(agent->interface, OP_STREAM);
}

static void send_message(struct front_call *call)
{
    const struct agent *agent = call->target->front_state;
    json_t *given = yamlx_to_json(yamlx_get(call->step, "send"));
    json_t *parts = json_is_string(given) ? json_pack("[{sO}]", "text", given)
                                          : json_incref(json_object_get(given, "parts"));
    json_t *message = plain_spell_parts(parts, agent->interface->spelling);
    json_object_set(message, "metadata", json_object_get(given, "metadata"));
    bool streams = can_stream(agent);
    ask(call, &(struct a2a_request){
                  .operation = streams ? OP_STREAM : OP_SEND,
                  .task_id = jsonx_text(call->memory, "task"),
                  .context_id = jsonx_text(call->memory, "context"),
                  .waiting = streams ? WAITING_UNSAID : WAITING_BLOCK,
                  .more = json_pack("{so}", "message", message),
              });
    json_object_del(call->memory, "task");
    json_decref(parts);
    json_decref(given);
}

static void on_timer(void *arg)
{
    struct front_call *call = arg;
    if (a2a_reply_is_at_rest(call))
        finish(call);
    else
        ask(call, &(struct a2a_request){OP_GET, .task_id = jsonx_text(call->result, "id")});
}

/* The card */

/* A new URL: the interface's, moved to the target's origin, or only to its host. */
static char *url_at_target(const struct interface *interface, const struct target *target)
{
    struct url_slices declared = url_slice(interface->url);
    struct span origin = url_slice(target->url).origin;
    if (interface->binding->locate) {
        char *own = url_origin(interface->url), *host = url_host(target->url);
        char *url =
            own ? buf_format("%.*s://%s%s", (int)strcspn(own, ":"), own, host, strrchr(own, ':'))
                : mem_strdup(interface->url);
        free(own);
        free(host);
        return url;
    }
    span_skip(&declared.path, "/");
    return buf_format("%.*s/%.*s%.*s", SPAN_ARGS(origin), SPAN_ARGS(declared.path),
                      SPAN_ARGS(declared.query));
}

/* The first that is on the target's own port, which is sure to be the target's; else the first. */
static bool choose_interface(struct agent *agent, const struct target *target)
{
    struct interface *chosen = NULL;
    for (size_t i = 0; i < agent->card.interface_count; i++) {
        struct interface *interface = &agent->card.interfaces[i];
        if (!interface->trouble &&
            (!chosen || (chosen->binding->locate && !interface->binding->locate)))
            chosen = interface;
    }
    if (!chosen)
        return false;
    char *url = url_at_target(chosen, target);
    free(chosen->url);
    chosen->url = url;
    agent->interface = chosen;
    return true;
}

/* Such as another copy of the agent, whose answers would be taken for the target's. */
static bool is_at_a_stranger(const struct interface *interface, const struct target *target)
{
    char *origin = interface->binding->locate && target->child ? url_origin(interface->url) : NULL;
    const struct port port = {origin ? (int)strtol(strrchr(origin, ':') + 1, NULL, 10) : 0};
    free(origin);
    return port.number && port_find_stranger(&port, child_root(target->child));
}

/* `got` is NULL at first. */
static void seek_card(struct front_call *call, struct exchange *got)
{
    struct sending *sending = call->state;
    struct agent *agent = sending->sought;
    struct draft draft;
    if (card_seek(&agent->card, got, &draft)) {
        send_draft(call, NULL, &draft);
    } else if (!agent->card.json) {
        error_set(&call->flaw,
                  "there is no agent card below %s; if the agent has a path, give it as "
                  "target.path in %s",
                  call->target->entry, call->target->launch->file->path);
        front_call_end(call);
    } else if (!choose_interface(agent, call->target)) {
        error_set(&call->flaw,
                  "the card declares no interface in JSON-RPC, HTTP+JSON or 1.0's gRPC");
        front_call_end(call);
    } else if (is_at_a_stranger(agent->interface, call->target)) {
        error_set(&call->flaw, "the card gives %s, where another program than the target listens",
                  agent->interface->url);
        front_call_end(call);
    } else {
        agent->fetch = got;
        call->target->front_state = agent;
        sending->sought = NULL;
        sending->exchange = NULL;
        send_message(call);
    }
}

static bool read_ending(struct front_call *call, const struct exchange *exchange)
{
    if (exchange->sse_error && !a2a_reply_is_at_rest(call))
        return error_set(&call->flaw, "the stream cannot be read: %s", exchange->sse_error);
    if (exchange->is_stream)
        return call->stream.count > 0 || error_set(&call->flaw, "the stream had no event");
    if (a2a_reply_take(call, exchange, &exchange->reply))
        return true;
    if (exchange->status < 400)
        return error_set(&call->flaw, "the reply is no task or message: %s",
                         view_outcome(exchange).text);
    event_stream_add(&call->stream, span_of("error"),
                     json_pack("{si so}", "status", exchange->status, "message",
                               jsonx_string(buf_span(&exchange->body))));
    return true;
}

static void on_end(void *arg, struct exchange *exchange)
{
    struct front_call *call = arg;
    struct sending *sending = call->state;
    keep_reply(call, exchange);
    if (exchange->ending != ENDING_COMPLETE) {
        error_set(&call->broken, "%s: %s", call->status ? "the reply broke off" : "no reply came",
                  exchange->trouble);
        front_call_end(call);
    } else if (sending->sought) {
        seek_card(call, exchange);
    } else if (!read_ending(call, exchange) || a2a_reply_last_event(call, "error") ||
               !jsonx_text(call->result, "id") || a2a_reply_is_at_rest(call) ||
               (a2a_reply_last_event(call, "message") && a2a_reply_state(call) == STATE_NONE)) {
        finish(call);
    } else {
        timer_start(sending->timer, sending->poll_ms);
        sending->poll_ms =
            sending->poll_ms * 2 < LONGEST_POLL_MS ? sending->poll_ms * 2 : LONGEST_POLL_MS;
        call->tell(call->arg, FRONT_DATA);
    }
}

/* `node` is an event's name, a map with names as its keys, or a list of either. */
static const char *find_update(const struct yamlx *node)
{
    const char *name = node && span_ends_with(yamlx_span(node), "-update") ? node->text : NULL;
    for (size_t i = 0; node && !name && i < node->count; i++)
        name = find_update(node->items[i]->key ? node->items[i]->key : node->items[i]);
    return name;
}

/* Updates come only in a stream. Without one, `never` would pass and prove nothing. */
static bool may_end(const struct front_call *call, struct error *error)
{
    const struct agent *agent = call->target->front_state;
    const char *name = find_update(yamlx_get(call->step, "never"));
    if (!name)
        name = find_update(yamlx_get(call->step, "frames"));
    return !name || (agent && can_stream(agent)) ||
           error_set(error,
                     "the step is about the event %s, but the card offers no stream; judge "
                     "\"task\" in its place",
                     name);
}

static bool begin(struct front_call *call, struct error *error)
{
    (void)error;
    struct sending *sending = call->state = mem_alloc(sizeof *sending);
    sending->timer = timer_new(call->target->launch->loop, on_timer, call);
    sending->poll_ms = FIRST_POLL_MS;
    if (call->target->front_state) {
        send_message(call);
        return true;
    }
    sending->sought = mem_alloc(sizeof *sending->sought);
    sending->sought->card.url = call->target->entry;
    seek_card(call, NULL);
    return true;
}

const struct front a2a_front = {
    .settings = {.fields = FIELDS(FRONT_SERVER_SETTINGS,
                                  {"path", &grammar_url_path,
                                   "The path of the agent's URL, if it is not at the root"},
                                  {"headers", &grammar_headers,
                                   "Extra headers for every request, such as a token"})},
    .terms =
        &(const struct scenario_terms){
            "a2a", WORDS("parts", "headers", "task", "events", "never", "frames", "sequence"),
            WORDS("task", "message", "status-update", "artifact-update", "error")},
    .noun = "target",
    .is_agent = true,
    .ready_path = "/.well-known/agent-card.json",
    .ready_below = 500,
    .port_variable = "PORT",
    .prepare = environment_for_sdks,
    .forget = forget,
    .send = begin,
    .hang_up = hang_up,
    .alarms = (const struct front_alarm[]){{"error", "the target answered with an error"}, {0}},
    .session_advice = "Have it keep a history for each contextId; or use --isolate.",
    .refusal_advice = "The path is that of the card's first interface, so the agent must serve it "
                      "there. A token goes in target.headers.",
    .may_end = may_end,
    .answer = a2a_reply_answer,
    .outcome_key = "task",
    .outcome = a2a_reply_task,
    .account = a2a_reply_account,
};
