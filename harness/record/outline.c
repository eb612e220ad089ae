#include "harness/record/outline.h"

#include "harness/a2a/words.h"
#include "harness/record/script.h"
#include "harness/snapshot/snapshot.h"
#include "src/base/utf8.h"

#define NAME_MAX_CHARS 60

/* What a replay gives a gateway as a credential. One that scrubs its own would scrub REDACTED. */
#define STAND_IN "stand-in-for-a-secret"

static json_t *parse(const struct buf *body)
{
    struct error not_json;
    return jsonx_parse(buf_span(body), &not_json);
}

/* Gateways */

static bool has_event(const struct recorded_step *plan, const char *name)
{
    for (size_t i = 0; i < plan->stream.count; i++)
        if (strcmp(plan->stream.events[i].name, name) == 0)
            return true;
    return false;
}

/* A gateway wants a payment to be an object, and a replay agent only that there is one. */
static void stand_in_for_payments(const json_t *body)
{
    const char *name;
    json_t *entry;
    json_object_foreach (json_object_get(body, "resume"), name, entry) {
        if (jsonx_is(entry, "payment", REDACTED))
            json_object_set_new(entry, "payment", json_pack("{ss}", "payload", STAND_IN));
    }
}

/* The gateway must find a token in the plan, or in the variable that it names. Any will do. */
static void stand_in_for_tokens(const json_t *body, json_t *env)
{
    const json_t *agents = json_object_get(body, "agents");
    for (size_t i = 0; i < json_array_size(agents); i++) {
        json_t *auth = json_object_get(json_array_get(agents, i), "auth");
        for (void *at = json_object_iter(auth); at; at = json_object_iter_next(auth, at))
            if (span_is(jsonx_span(json_object_iter_value(at)), REDACTED))
                json_object_iter_set_new(auth, at, json_string(STAND_IN));
        const char *name = jsonx_text(auth, jsonx_text(auth, "envVar") ? "envVar" : "tokenEnvVar");
        if (name)
            json_object_set_new(env, name, json_string(STAND_IN));
    }
}

static struct span idempotency_key(const struct recorded_step *plan)
{
    const char *key = headers_get(&plan->first->request.headers, "Idempotency-Key");
    return key ? span_of(key) : buf_span(&plan->first->request.body);
}

/* The first plan that a gateway could take this one for. */
static size_t original_of(const struct recorded_steps *all, size_t index)
{
    size_t first = 0;
    while (!span_equal(idempotency_key(&all->items[first]), idempotency_key(&all->items[index])))
        first++;
    return first;
}

/* Steps get fresh keys, so a plan that was a repeat must be made to share its original's. */
static void share_key(json_t *steps, size_t original, size_t repeat)
{
    json_t *headers =
        json_pack("{so}", "Idempotency-Key", jsonx_string(span_of(crypto_uuid().text)));
    json_t *first = json_array_get(steps, original);
    if (!json_object_get(first, "headers"))
        json_object_set(first, "headers", headers);
    json_object_set(json_array_get(steps, repeat), "headers", json_object_get(first, "headers"));
    json_decref(headers);
}

static json_t *describe_plans(const struct recorded_steps *all, json_t *env)
{
    json_t *steps = json_array();
    for (size_t i = 0; i < all->count; i++) {
        const struct recorded_step *plan = &all->items[i];
        json_t *body = parse(&plan->first->request.body);
        stand_in_for_payments(body);
        stand_in_for_tokens(body, env);
        json_t *step =
            json_pack("{so? so}", "plan", body, "recording", jsonx_format("step-%zu", i + 1));
        json_array_append_new(steps, step);
        if (has_event(plan, "error"))
            json_object_set_new(step, "events", json_pack("[s]", "error"));
        if (has_event(plan, "duplicate")) {
            json_object_set_new(step, "events", json_pack("[s]", "duplicate"));
            share_key(steps, original_of(all, i), i);
        }
    }
    return steps;
}

/* Other targets */

json_t *outline_ending(const json_t *account)
{
    json_t *ending = json_pack("{sO* sO*}", "status", jsonx_get(account, "status"), "exit",
                               jsonx_get(account, "exit"));
    if (jsonx_get(account, "task.state"))
        json_object_set_new(ending, "task",
                            json_pack("{sO}", "state", jsonx_get(account, "task.state")));
    const json_t *events = jsonx_get(account, "events");
    for (size_t i = 0; i < json_array_size(events); i++)
        if (json_object_get(json_array_get(events, i), "error"))
            json_object_set_new(ending, "events", json_pack("[s]", "error"));
    return ending;
}

/* A step has to expect a failure. A success is left to the comparison, where it can be accepted. */
static json_t *describe_failure(const json_t *account)
{
    json_t *ending = outline_ending(account);
    enum state state = state_of_word(span_of(jsonx_text(ending, "task.state")));
    if (!state_is_terminal(state) || state == STATE_COMPLETED)
        json_object_del(ending, "task");
    if (jsonx_integer(ending, "status", 0) < 300)
        json_object_del(ending, "status");
    if (jsonx_integer(ending, "exit", 0) == 0)
        json_object_del(ending, "exit");
    return ending;
}

static json_t *describe_messages(const struct recorded_steps *all)
{
    json_t *steps = json_array();
    for (size_t i = 0; i < all->count; i++) {
        json_t *step = parse(&all->items[i].first->request.body);
        json_object_set_new(step, "recording", jsonx_format("step-%zu", i + 1));
        json_object_update_new(step, describe_failure(all->items[i].account));
        json_array_append_new(steps, step);
    }
    return steps;
}

/* The whole */

static json_t *describe_name(const char *given, const json_t *steps)
{
    if (given)
        return jsonx_string(span_of(given));
    const json_t *first =
        jsonx_get(steps, jsonx_get(steps, "0.send") ? "0.send" : "0.plan.question");
    struct span question = span_trim(jsonx_span(first)), line = {0};
    span_split(&question, '\n', &line);
    return jsonx_format("As recorded: %.*s", SPAN_ARGS(utf8_first(line, NAME_MAX_CHARS)));
}

/* A compaction counts the tokens of a history, which a replay has without its secrets. */
static json_t *describe_ignored(const struct recorded_steps *all)
{
    for (size_t i = 0; i < all->count; i++) {
        const struct recorded_step *plan = &all->items[i];
        for (const struct fixture_exchange *at = plan->first + 1; at < plan->end; at++)
            if (steps_is_llm_turn(at) && has_event(plan, "compaction-summary") &&
                span_contains(buf_span(&at->request.body), REDACTED))
                return json_pack("[s]", "^tokens_(before|after): .*");
    }
    return NULL;
}

static json_t *describe_provider(const struct tape *tape)
{
    for (size_t i = 0; i < tape->traffic.count; i++) {
        const struct fixture_exchange *exchange = &tape->traffic.exchanges[i];
        if (strcmp(exchange->party, SNAPSHOTS_LLM_PARTY) == 0 && !steps_is_llm_turn(exchange))
            return json_pack("{ss}", "fixture", SNAPSHOTS_LLM_PARTY);
    }
    return NULL;
}

/* A new object, or NULL if the group has none. Adds what stands for an agent's addresses. */
static json_t *describe_peers(const struct tape *tape, const char *group, json_t *references)
{
    json_t *specs = NULL, *facts;
    const char *name;
    json_object_foreach (tape->peers, name, facts) {
        if (!jsonx_is(facts, "group", group))
            continue;
        json_t *spec =
            json_pack("{ss so}", "kind", "replay", "fixture", jsonx_format("%s/%s", group, name));
        specs = specs ? specs : json_object();
        json_object_set_new(specs, name, spec);
        if (steps_is_service(tape, name))
            continue;
        json_object_set_new(spec, "live_id", json_true());
        if (!tape->front->account)
            json_object_set_new(spec, "catalog", json_false());
        const json_t *addresses = json_object_get(facts, "addresses");
        for (size_t i = 0; i < json_array_size(addresses); i++) {
            char *origin = buf_format("http://%s", json_string_value(json_array_get(addresses, i)));
            json_object_set_new(references, origin, jsonx_format("${agents.%s.origin}", name));
            free(origin);
        }
    }
    return specs;
}

void outline_write(struct buf *out, const struct tape *tape, const struct recorded_steps *steps,
                   const char *name, const char *workdir)
{
    json_t *references = json_object(), *env = json_object();
    json_t *described =
        tape->front->account ? describe_messages(steps) : describe_plans(steps, env);
    json_t *head = json_pack("{so so* so* so*}", "name", describe_name(name, described), "workdir",
                             workdir ? jsonx_string(span_of(workdir)) : NULL, "ignore",
                             describe_ignored(steps), "provider", describe_provider(tape));
    json_t *rest = json_pack("{sO* so* so* so}", "env", json_object_size(env) ? env : NULL,
                             "agents", describe_peers(tape, "agents", references), "services",
                             describe_peers(tape, "services", references), "steps", described);
    script_write(out, head, NULL);
    script_write(out, rest, references);
    json_decref(rest);
    json_decref(head);
    json_decref(env);
    json_decref(references);
}
