#include "harness/record/recorder.h"

#include <ctype.h>
#include <string.h>

#include "harness/snapshot/snapshot.h"
#include "harness/target/postmortem.h"
#include "harness/target/target.h"
#include "harness/traffic/generated.h"
#include "src/net/url.h"

#define MAX_NAME_BYTES 40

/* Bindu's gateway 0.1.0 drops the frames that it has not yet sent when its LLM's stream ends. */
#define LLM_LINGER_MS 50

struct agent {
    char *name, *origin;
    struct proxy *proxy;
};

struct recorder {
    struct recorder_options options;
    struct target_launch launch;
    json_t *setup; /* as it was given */
    struct target *gateway;
    struct proxy *front, *llm;
    struct agent agents[RECORDER_MAX_AGENTS];
    size_t agent_count;
    size_t arrivals;
    bool is_broken;
};

void tape_release(struct tape *tape)
{
    fixture_release(&tape->traffic);
    json_decref(tape->agents);
    json_decref(tape->setup);
    free(tape->llm_address);
    free(tape->gateway_folder);
}

static void on_recorded(void *arg, const char *summary)
{
    const struct recorder *recorder = arg;
    recorder->options.on_passed(recorder->options.arg, summary);
}

static void on_answered(void *arg, const char *summary)
{
    const struct recorder *recorder = arg;
    recorder->options.on_passed(recorder->options.arg, summary);
    recorder->options.on_answered(recorder->options.arg);
}

static void on_trouble(void *arg, enum proxy_trouble trouble, const char *message)
{
    const struct recorder *recorder = arg;
    recorder->options.on_trouble(recorder->options.arg, trouble, message);
}

static struct proxy_options options_for(struct recorder *recorder, const char *url,
                                        const char *party)
{
    return (struct proxy_options){.url = url,
                                  .party = party,
                                  .max_exchanges = FIXTURE_MAX_EXCHANGES,
                                  .max_total_bytes = FIXTURE_MAX_TOTAL_BYTES,
                                  .arrivals = &recorder->arrivals,
                                  .keeps_failures = true,
                                  .detour = PROXY_DETOUR_HEADERS,
                                  .redactor = recorder->options.redactor,
                                  .on_recorded = on_recorded,
                                  .on_trouble = on_trouble,
                                  .arg = recorder};
}

/* Agents */

static bool is_taken(const struct recorder *recorder, const char *name)
{
    for (size_t i = 0; i < recorder->agent_count; i++)
        if (strcmp(recorder->agents[i].name, name) == 0)
            return true;
    return strcmp(name, SNAPSHOTS_LLM_PARTY) == 0 || strcmp(name, RECORDER_GATEWAY_PARTY) == 0;
}

/* A new string, close to `given`, that is fit for a folder and for a capture. */
static char *make_name(const struct recorder *recorder, const char *given)
{
    char *stem =
        span_copy(span_slice(span_of(given && *given ? given : "agent"), 0, MAX_NAME_BYTES));
    for (char *at = stem; *at; at++)
        *at = isalnum((unsigned char)*at) ? (char)tolower((unsigned char)*at) : '_';
    char *name = mem_strdup(stem);
    for (int number = 2; is_taken(recorder, name); number++) {
        free(name);
        name = buf_format("%s_%d", stem, number);
    }
    free(stem);
    return name;
}

static struct proxy *proxy_for(struct recorder *recorder, struct span origin, const char *name,
                               struct error *error)
{
    for (size_t i = 0; i < recorder->agent_count; i++)
        if (span_is(origin, recorder->agents[i].origin))
            return recorder->agents[i].proxy;
    if (recorder->agent_count == RECORDER_MAX_AGENTS) {
        error_set(error, "a recording may have agents at %d origins", RECORDER_MAX_AGENTS);
        return NULL;
    }
    struct agent agent = {make_name(recorder, name), span_copy(origin), NULL};
    struct proxy_options options = options_for(recorder, agent.origin, agent.name);
    options.detour = recorder->options.keeps_addresses ? PROXY_DETOUR_NONE : PROXY_DETOUR_ALL;
    agent.proxy = proxy_new(recorder->launch.loop, &options, error);
    if (agent.proxy) {
        recorder->agents[recorder->agent_count++] = agent;
    } else {
        free(agent.name);
        free(agent.origin);
    }
    return agent.proxy;
}

/* Only the origin changes, since a gateway treats an endpoint with a path differently. */
static bool divert_agent(struct recorder *recorder, json_t *entry, struct error *error)
{
    const char *endpoint = jsonx_text(entry, "endpoint");
    if (!endpoint)
        return true; /* for the gateway to refuse */
    if (!proxy_check_url(endpoint, error))
        return false;
    struct span address = url_slice(endpoint).authority;
    const char *path = address.data + address.size;
    const struct proxy *proxy =
        proxy_for(recorder, (struct span){endpoint, (size_t)(path - endpoint)},
                  jsonx_text(entry, "name"), error);
    if (proxy)
        json_object_set_new(entry, "endpoint", jsonx_format("%s%s", proxy_url(proxy), path));
    return proxy != NULL;
}

static bool admit(void *arg, struct fixture_request *request, struct error *error)
{
    struct recorder *recorder = arg;
    if (!recorder->launch.front->is_call(request->method, request->target))
        return true;
    if (proxy_is_posting(recorder->front))
        return error_set(error, "another plan is running, and plans are recorded one at a time");
    json_t *plan = jsonx_parse(buf_span(&request->body), error);
    if (!plan)
        return error_prefix(error, "the plan is not JSON");
    const json_t *agents = recorder->launch.front->agents_in(plan);
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(agents); i++)
        ok = divert_agent(recorder, json_array_get(agents, i), error) ||
             error_prefix(error, "agents.%zu.endpoint", i);
    buf_truncate(&request->body, 0);
    jsonx_write(&request->body, plan);
    json_decref(plan);
    return ok;
}

/* The gateway */

static void give_up(struct recorder *recorder, char *reason)
{
    recorder->is_broken = true;
    recorder->options.on_broken(recorder->options.arg, reason);
    free(reason);
}

static void open_front(struct recorder *recorder)
{
    struct proxy_options options =
        options_for(recorder, recorder->gateway->url, RECORDER_GATEWAY_PARTY);
    options.port = recorder->options.port;
    options.admit = admit;
    options.on_recorded = on_answered;
    struct error error;
    recorder->front = proxy_new(recorder->launch.loop, &options, &error);
    if (recorder->front)
        recorder->options.on_ready(recorder->options.arg, proxy_url(recorder->front));
    else
        give_up(recorder, buf_format("%s\n", error.message));
}

static char *describe_end(const struct target *gateway)
{
    struct buf reason = {0};
    buf_add_text(&reason, "the gateway ");
    target_describe_end(gateway, &reason);
    buf_add_char(&reason, '\n');
    return buf_take(&reason);
}

static void on_gateway_change(void *arg)
{
    struct recorder *recorder = arg;
    if (recorder->is_broken)
        return;
    if (target_has_ended(recorder->gateway))
        give_up(recorder, recorder->front ? describe_end(recorder->gateway)
                                          : postmortem_explain(recorder->gateway));
    else if (recorder->gateway->state == TARGET_READY && !recorder->front)
        open_front(recorder);
}

struct recorder *recorder_new(struct loop *loop, const struct recorder_options *options,
                              const json_t *setup, struct error *error)
{
    struct recorder *recorder = mem_alloc(sizeof *recorder);
    recorder->options = *options;
    recorder->launch = (struct target_launch){.loop = loop,
                                              .front = &plan_front,
                                              .command = options->command,
                                              .api_key = options->api_key,
                                              .llm_key = options->llm_key,
                                              .timeout_scale = options->timeout_scale};
    struct proxy_options llm = options_for(recorder, options->llm_url, SNAPSHOTS_LLM_PARTY);
    llm.linger_ms = LLM_LINGER_MS;
    recorder->llm = proxy_new(loop, &llm, error);
    json_t *addresses = recorder->llm ? target_addresses(proxy_url(recorder->llm)) : NULL;
    if (addresses)
        recorder->gateway =
            target_start(&recorder->launch, setup, addresses, on_gateway_change, recorder, error);
    json_decref(addresses);
    if (recorder->gateway) {
        recorder->setup = jsonx_share(setup);
        return recorder;
    }
    if (recorder->llm)
        proxy_finish(recorder->llm, &(struct fixture){0});
    free(recorder);
    return NULL;
}

static int compare_arrivals(const void *left, const void *right)
{
    const struct fixture_exchange *a = left, *b = right;
    return (a->arrival > b->arrival) - (a->arrival < b->arrival);
}

static void label_tape(const struct recorder *recorder, struct tape *tape)
{
    tape->front = recorder->launch.front;
    tape->agents = json_object();
    tape->setup = jsonx_share(recorder->setup);
    tape->llm_address = span_copy(url_slice(proxy_url(recorder->llm)).authority);
    tape->gateway_folder = mem_strdup(recorder->gateway->work);
    for (size_t i = 0; i < recorder->agent_count; i++) {
        const struct agent *agent = &recorder->agents[i];
        json_object_set_new(
            tape->agents, agent->name,
            json_pack("{ss so}", "url", agent->origin, "addresses", proxy_addresses(agent->proxy)));
    }
}

static void sort_traffic(struct fixture *traffic)
{
    if (traffic->count)
        qsort(traffic->exchanges, traffic->count, sizeof *traffic->exchanges, compare_arrivals);
}

/* A gateway may end a plan on its LLM's last event, before that reply has ended. */
void recorder_lend(const struct recorder *recorder, struct tape *tape)
{
    label_tape(recorder, tape);
    if (recorder->front)
        proxy_lend(recorder->front, false, &tape->traffic);
    proxy_lend(recorder->llm, true, &tape->traffic);
    for (size_t i = 0; i < recorder->agent_count; i++)
        proxy_lend(recorder->agents[i].proxy, true, &tape->traffic);
    sort_traffic(&tape->traffic);
}

void recorder_finish(struct recorder *recorder, struct tape *tape)
{
    label_tape(recorder, tape);
    if (recorder->front)
        proxy_finish(recorder->front, &tape->traffic);
    proxy_finish(recorder->llm, &tape->traffic);
    for (size_t i = 0; i < recorder->agent_count; i++) {
        proxy_finish(recorder->agents[i].proxy, &tape->traffic);
        free(recorder->agents[i].name);
        free(recorder->agents[i].origin);
    }
    target_free(recorder->gateway);
    json_decref(recorder->setup);
    free(recorder);
    sort_traffic(&tape->traffic);
}
