#include "harness/record/save.h"

#include <string.h>

#include "harness/a2a/view.h"
#include "harness/record/expected.h"
#include "harness/record/script.h"
#include "harness/target/plan/plan_stream.h"
#include "mocks/agent/identity.h"
#include "mocks/fixture/match.h"
#include "src/base/crypto.h"
#include "src/base/file.h"
#include "src/base/utf8.h"

#define NAME_MAX_CHARS 60

/* What a replay gives a gateway as a credential. One that scrubs its own would scrub REDACTED. */
#define STAND_IN "stand-in-for-a-secret"

/* A plan, and the exchanges that began while it ran. */
struct plan {
    const struct fixture_exchange *first, *end;
    struct event_stream stream;
};

struct take {
    const struct tape *tape;
    const struct save_options *options;
    char *folder; /* where it is built */
    struct plan *plans;
    size_t plan_count;
    struct expected_writer *expected;
};

static bool is_from(const struct fixture_exchange *exchange, const char *party)
{
    return strcmp(exchange->party, party) == 0;
}

static bool starts_plan(const struct tape *tape, const struct fixture_exchange *exchange)
{
    return is_from(exchange, RECORDER_GATEWAY_PARTY) &&
           tape->front->is_call(exchange->request.method, exchange->request.target);
}

static json_t *parse(const struct buf *body)
{
    struct error not_json;
    return jsonx_parse(buf_span(body), &not_json);
}

/* Plans */

static bool read_stream(struct plan *plan, struct error *error)
{
    const struct fixture_response *response = &plan->first->response;
    if (response->status != 200)
        return error_set(error, "it was answered with HTTP %d", response->status);
    return plan_stream_feed(&plan->stream, buf_span(&response->body), error) &&
           plan_stream_end(&plan->stream, error);
}

static void find_plans(struct take *take, void (*warn)(const char *message))
{
    const struct fixture *traffic = &take->tape->traffic;
    size_t strays = 0;
    struct error why;
    for (size_t i = 0, number = 0; i < traffic->count; i++) {
        struct plan plan = {.first = &traffic->exchanges[i], .end = &traffic->exchanges[i + 1]};
        if (!starts_plan(take->tape, plan.first)) {
            strays += !is_from(plan.first, RECORDER_GATEWAY_PARTY);
            continue;
        }
        for (; i + 1 < traffic->count && plan.end->arrival <= plan.first->ended; i++)
            plan.end++;
        number++;
        if (read_stream(&plan, &why)) {
            take->plans = mem_grow(take->plans, take->plan_count, sizeof *take->plans);
            take->plans[take->plan_count++] = plan;
            continue;
        }
        error_prefix(&why, "plan %zu is left out", number);
        if (warn)
            warn(why.message);
        event_stream_release(&plan.stream);
    }
    error_set(&why, "%zu request%s to the LLM or an agent came while no plan ran, and joined none",
              strays, strays == 1 ? "" : "s");
    if (strays && warn)
        warn(why.message);
}

static void release_plans(struct take *take)
{
    for (size_t i = 0; i < take->plan_count; i++)
        event_stream_release(&take->plans[i].stream);
    free(take->plans);
}

/* The signature covers the secret, so a gateway that checks it will refuse the replayed artifact.
 */
static void warn_of_broken_signatures(const struct tape *tape, void (*warn)(const char *message))
{
    for (size_t i = 0; i < tape->traffic.count; i++) {
        const struct fixture_exchange *exchange = &tape->traffic.exchanges[i];
        struct span body = buf_span(&exchange->response.body);
        struct span artifacts = span_from(body, span_find(body, span_of("\"artifacts\"")));
        if (span_contains(artifacts, "did.message.signature") &&
            span_contains(artifacts, REDACTED)) {
            struct error why;
            error_set(&why,
                      "a secret was removed from a signed reply of %s, so a replay may fail "
                      "to verify it",
                      exchange->party);
            warn(why.message);
            return;
        }
    }
}

size_t save_count_plans(const struct tape *tape, void (*warn)(const char *message))
{
    struct take take = {.tape = tape};
    find_plans(&take, warn);
    release_plans(&take);
    if (warn)
        warn_of_broken_signatures(tape, warn);
    return take.plan_count;
}

static bool has_event(const struct plan *plan, const char *name)
{
    for (size_t i = 0; i < plan->stream.count; i++)
        if (strcmp(plan->stream.events[i].name, name) == 0)
            return true;
    return false;
}

/* Fixtures. These borrow the tape's exchanges, so only the list is freed. */

/* Takes `facts`, which go into the manifest's `source`. `folder` is within the take's. */
static bool write_borrowed(const struct take *take, struct fixture *fixture, json_t *facts,
                           const char *folder, struct error *error)
{
    fixture->source = json_deep_copy(take->options->source);
    json_object_update_new(fixture->source, facts);
    const struct save_options *options = take->options;
    char *earlier = options->earlier
                        ? buf_format("%s%s", options->earlier, folder + strlen(take->folder))
                        : NULL;
    bool ok = fixture_write_again(fixture, folder, earlier, options->ledger, error);
    free(earlier);
    json_decref(fixture->source);
    free(fixture->exchanges);
    return ok;
}

static enum operation operation_of(const struct fixture_exchange *exchange)
{
    json_t *request = parse(&exchange->request.body);
    enum operation kind = operation_of_method(jsonx_text(request, "method"));
    json_decref(request);
    return kind;
}

/* Replaying the polls that found a task still at work would only replay the wait. */
static bool is_idle_poll(const struct fixture_exchange *exchange)
{
    return operation_of(exchange) == OP_GET && replay_finds_task_working(&exchange->response);
}

static bool is_in_a_plan(const struct take *take, const struct fixture_exchange *exchange)
{
    for (size_t i = 0; i < take->plan_count; i++)
        if (exchange >= take->plans[i].first && exchange < take->plans[i].end)
            return true;
    return false;
}

/* A gateway asks for these only once, so a later plan may rest on one that is left out. */
static bool is_cached(const struct fixture_request *request)
{
    return fixture_asks_for_card(request) ||
           span_ends_with(span_of(request->target), IDENTITY_RESOLVE_PATH);
}

static bool write_agent(const struct take *take, const char *name, const json_t *facts,
                        struct error *error)
{
    static char party[] = FIXTURE_AGENT;
    struct fixture fixture = {0};
    for (size_t i = 0; i < take->tape->traffic.count; i++) {
        const struct fixture_exchange *exchange = &take->tape->traffic.exchanges[i];
        if (!is_from(exchange, name) || is_idle_poll(exchange) ||
            (!is_cached(&exchange->request) && !is_in_a_plan(take, exchange)))
            continue;
        struct fixture_exchange *copy = fixture_add(&fixture);
        *copy = *exchange;
        copy->party = party;
    }
    char *folder = buf_format("%s/agents/%s", take->folder, name);
    bool ok = write_borrowed(take, &fixture, json_pack("{ss}", "url", jsonx_text(facts, "url")),
                             folder, error);
    free(folder);
    return ok;
}

static json_t *new_aliases(const struct tape *tape)
{
    json_t *aliases = json_pack("{ss}", tape->llm_address, "<" SNAPSHOTS_LLM_PARTY ">");
    const char *name;
    json_t *facts;
    json_object_foreach (tape->agents, name, facts) {
        const json_t *addresses = json_object_get(facts, "addresses");
        for (size_t i = 0; i < json_array_size(addresses); i++)
            json_object_set_new(aliases, json_string_value(json_array_get(addresses, i)),
                                jsonx_format("<%s>", name));
    }
    json_object_set_new_nocheck(aliases, tape->gateway_folder, json_string(SNAPSHOTS_WORKDIR));
    return aliases;
}

static bool write_step(const struct take *take, size_t index, struct error *error)
{
    const struct plan *plan = &take->plans[index];
    char *folder = buf_format("%s/step-%zu", take->folder, index + 1);
    char *traffic = file_join(folder, SNAPSHOTS_TRAFFIC);
    json_t *aliases = new_aliases(take->tape);
    struct expected_plan expected = {index + 1, plan->first, (size_t)(plan->end - plan->first),
                                     &plan->stream, aliases};
    json_t *facts = expected_write(take->expected, &expected, folder, error);

    struct fixture fixture = {0};
    for (const struct fixture_exchange *at = plan->first; facts && at < plan->end; at++)
        if (at == plan->first || is_from(at, SNAPSHOTS_LLM_PARTY))
            *fixture_add(&fixture) = *at;
    bool ok = facts && write_borrowed(take, &fixture, facts, traffic, error);
    json_decref(aliases);
    free(traffic);
    free(folder);
    return ok;
}

/* The scenario */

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

static struct span idempotency_key(const struct plan *plan)
{
    const char *key = headers_get(&plan->first->request.headers, "Idempotency-Key");
    return key ? span_of(key) : buf_span(&plan->first->request.body);
}

/* The first plan that a gateway could take this one for. */
static size_t original_of(const struct take *take, size_t index)
{
    size_t first = 0;
    while (!span_equal(idempotency_key(&take->plans[first]), idempotency_key(&take->plans[index])))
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

static json_t *describe_steps(const struct take *take, json_t *env)
{
    json_t *steps = json_array();
    for (size_t i = 0; i < take->plan_count; i++) {
        const struct plan *plan = &take->plans[i];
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
            share_key(steps, original_of(take, i), i);
        }
    }
    return steps;
}

static json_t *describe_name(const struct take *take, const json_t *steps)
{
    if (take->options->name)
        return jsonx_string(span_of(take->options->name));
    struct span question = span_trim(jsonx_span(jsonx_get(steps, "0.plan.question"))), line = {0};
    span_split(&question, '\n', &line);
    return jsonx_format("As recorded: %.*s", SPAN_ARGS(utf8_first(line, NAME_MAX_CHARS)));
}

/* A compaction counts the tokens of a history, which a replay has without its secrets. */
static json_t *describe_ignored(const struct take *take)
{
    for (size_t i = 0; i < take->plan_count; i++) {
        const struct plan *plan = &take->plans[i];
        for (const struct fixture_exchange *at = plan->first + 1; at < plan->end; at++)
            if (is_from(at, SNAPSHOTS_LLM_PARTY) && has_event(plan, "compaction-summary") &&
                span_contains(buf_span(&at->request.body), REDACTED))
                return json_pack("[s]", "^tokens_(before|after): .*");
    }
    return NULL;
}

static bool write_scenario(const struct take *take, struct error *error)
{
    json_t *agents = json_object(), *references = json_object(), *env = json_object(), *facts;
    const char *name;
    json_object_foreach (take->tape->agents, name, facts) {
        json_object_set_new(agents, name,
                            json_pack("{ss so sb sb}", "kind", "replay", "fixture",
                                      jsonx_format("agents/%s", name), "live_id", true, "catalog",
                                      false));
        const json_t *addresses = json_object_get(facts, "addresses");
        for (size_t i = 0; i < json_array_size(addresses); i++) {
            char *origin = buf_format("http://%s", json_string_value(json_array_get(addresses, i)));
            json_object_set_new(references, origin, jsonx_format("${agents.%s.origin}", name));
            free(origin);
        }
    }
    json_t *steps = describe_steps(take, env);
    char *workdir = file_path_between(take->folder, take->options->workdir);
    json_t *head = json_pack("{so so so*}", "name", describe_name(take, steps), "workdir",
                             jsonx_string(span_of(workdir)), "ignore", describe_ignored(take));
    json_t *scenario =
        json_pack("{sO* sO* so}", "env", json_object_size(env) ? env : NULL, "agents",
                  json_object_size(agents) ? agents : NULL, "steps", steps);
    struct buf text = {0};
    script_write(&text, head, NULL);
    script_write(&text, scenario, references);
    char *path = file_join(take->folder, SAVE_SCENARIO_FILE);
    bool ok = file_write(path, buf_span(&text), error);
    free(path);
    buf_release(&text);
    json_decref(scenario);
    json_decref(head);
    free(workdir);
    json_decref(env);
    json_decref(references);
    json_decref(agents);
    return ok;
}

static bool write_files(const struct take *take, struct error *error)
{
    for (size_t i = 0; i < take->plan_count; i++)
        if (!write_step(take, i, error))
            return false;
    const char *name;
    json_t *facts;
    json_object_foreach (take->tape->agents, name, facts) {
        if (!write_agent(take, name, facts, error))
            return false;
    }
    return write_scenario(take, error);
}

bool save_may_replace(const char *folder, struct error *error)
{
    struct file_list list = {0};
    if (!file_is_folder(folder) || !file_list(folder, &list, error) || !list.count) {
        file_list_release(&list);
        return fixture_may_replace(folder, error);
    }
    bool ok = true, has_step = false;
    for (size_t i = 0; ok && i < list.count; i++) {
        struct span name = span_of(list.names[i]);
        has_step |= span_is(name, "step-1");
        ok = span_is(name, SAVE_SCENARIO_FILE) || span_is(name, "agents") ||
             span_starts_with(name, "step-");
    }
    file_list_release(&list);
    return (ok && has_step) ||
           error_set(error, "%s is not empty, and not just a recording, so it is left alone",
                     folder);
}

bool save_recording(const struct tape *tape, const struct save_options *options,
                    struct error *error)
{
    char *parent = file_parent(options->folder);
    struct take take = {.tape = tape,
                        .options = options,
                        .expected = expected_writer_new(tape->setup),
                        .folder = buf_format("%s/.recording-%s", parent, crypto_uuid().text)};
    find_plans(&take, NULL);
    bool ok = write_files(&take, error) && save_may_replace(options->folder, error) &&
              fixture_swap_in(take.folder, options->folder, error);
    if (!ok) {
        struct error ignored; /* the first failure is the one to report */
        file_remove_tree(take.folder, &ignored);
    }
    release_plans(&take);
    expected_writer_free(take.expected);
    free(take.folder);
    free(parent);
    return ok;
}
