#include "harness/record/recorder.h"

#include <ctype.h>
#include <string.h>

#include "harness/record/snapshot.h"
#include "harness/target/gateway.h"
#include "harness/target/postmortem.h"
#include "harness/target/setup.h"
#include "harness/traffic/generated.h"
#include "mocks/loose.h"
#include "src/base/file.h"

#define MAX_NAME_BYTES 40

/* Bindu's gateway 0.1.0 drops the frames that it has not yet sent when its LLM's stream ends. */
#define LLM_LINGER_MS 50

struct agent {
    char *name, *origin;
    struct proxy *proxy;
};

struct tap {
    struct tap_options options;
    struct gateway_launch launch;
    json_t *setup; /* as it was given */
    struct gateway *gateway;
    struct proxy *front, *llm;
    struct agent agents[TAP_MAX_AGENTS];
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
    const struct tap *tap = arg;
    tap->options.on_passed(tap->options.arg, summary);
}

static void on_answered(void *arg, const char *summary)
{
    const struct tap *tap = arg;
    tap->options.on_passed(tap->options.arg, summary);
    tap->options.on_answered(tap->options.arg);
}

static void on_trouble(void *arg, enum proxy_trouble trouble, const char *message)
{
    const struct tap *tap = arg;
    tap->options.on_trouble(tap->options.arg, trouble, message);
}

static struct proxy_options options_for(struct tap *tap, const char *url, const char *party)
{
    return (struct proxy_options){.url = url,
                                  .party = party,
                                  .max_exchanges = FIXTURE_MAX_EXCHANGES,
                                  .max_total_bytes = FIXTURE_MAX_TOTAL_BYTES,
                                  .arrivals = &tap->arrivals,
                                  .keeps_failures = true,
                                  .detour = PROXY_DETOUR_HEADERS,
                                  .redactor = tap->options.redactor,
                                  .on_recorded = on_recorded,
                                  .on_trouble = on_trouble,
                                  .arg = tap};
}

/* Agents */

static bool is_taken(const struct tap *tap, const char *name)
{
    for (size_t i = 0; i < tap->agent_count; i++)
        if (strcmp(tap->agents[i].name, name) == 0)
            return true;
    return strcmp(name, VIEWS_LLM_PARTY) == 0 || strcmp(name, TAP_GATEWAY_PARTY) == 0;
}

/* A new string, close to `given`, that is fit for a folder and for a capture. */
static char *make_name(const struct tap *tap, const char *given)
{
    char *stem =
        span_copy(span_slice(span_of(given && *given ? given : "agent"), 0, MAX_NAME_BYTES));
    for (char *at = stem; *at; at++)
        *at = isalnum((unsigned char)*at) ? (char)tolower((unsigned char)*at) : '_';
    char *name = mem_strdup(stem);
    for (int number = 2; is_taken(tap, name); number++) {
        free(name);
        name = buf_format("%s_%d", stem, number);
    }
    free(stem);
    return name;
}

static struct proxy *proxy_for(struct tap *tap, struct span origin, const char *name,
                               struct error *error)
{
    for (size_t i = 0; i < tap->agent_count; i++)
        if (span_is(origin, tap->agents[i].origin))
            return tap->agents[i].proxy;
    if (tap->agent_count == TAP_MAX_AGENTS) {
        error_set(error, "a recording may have agents at %d origins", TAP_MAX_AGENTS);
        return NULL;
    }
    struct agent agent = {make_name(tap, name), span_copy(origin), NULL};
    struct proxy_options options = options_for(tap, agent.origin, agent.name);
    options.detour = tap->options.keeps_addresses ? PROXY_DETOUR_NONE : PROXY_DETOUR_ALL;
    agent.proxy = proxy_new(tap->launch.loop, &options, error);
    if (agent.proxy) {
        tap->agents[tap->agent_count++] = agent;
    } else {
        free(agent.name);
        free(agent.origin);
    }
    return agent.proxy;
}

/* Only the origin changes, since a gateway treats an endpoint with a path differently. */
static bool divert_agent(struct tap *tap, json_t *entry, struct error *error)
{
    const char *endpoint = jsonx_text(entry, "endpoint");
    if (!endpoint)
        return true; /* for the gateway to refuse */
    if (!proxy_check_url(endpoint, error))
        return false;
    struct span address = generated_address_in(endpoint);
    const char *path = address.data + address.size;
    const struct proxy *proxy = proxy_for(tap, (struct span){endpoint, (size_t)(path - endpoint)},
                                          jsonx_text(entry, "name"), error);
    if (proxy)
        json_object_set_new(entry, "endpoint", jsonx_format("%s%s", proxy_url(proxy), path));
    return proxy != NULL;
}

static bool admit(void *arg, struct fixture_request *request, struct error *error)
{
    struct tap *tap = arg;
    if (!plan_stream_is_asked_for(request->method, request->target))
        return true;
    if (proxy_is_posting(tap->front))
        return error_set(error, "another plan is running, and plans are recorded one at a time");
    json_t *plan = jsonx_parse(buf_span(&request->body), error);
    if (!plan)
        return error_prefix(error, "the plan is not JSON");
    const json_t *agents = json_object_get(plan, "agents");
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(agents); i++)
        ok = divert_agent(tap, json_array_get(agents, i), error) ||
             error_prefix(error, "agents.%zu.endpoint", i);
    buf_truncate(&request->body, 0);
    jsonx_write(&request->body, plan);
    json_decref(plan);
    return ok;
}

/* The gateway */

static void give_up(struct tap *tap, char *reason)
{
    tap->is_broken = true;
    tap->options.on_broken(tap->options.arg, reason);
    free(reason);
}

static void open_front(struct tap *tap)
{
    struct proxy_options options = options_for(tap, tap->gateway->url, TAP_GATEWAY_PARTY);
    options.port = tap->options.port;
    options.admit = admit;
    options.on_recorded = on_answered;
    struct error error;
    tap->front = proxy_new(tap->launch.loop, &options, &error);
    if (tap->front)
        tap->options.on_ready(tap->options.arg, proxy_url(tap->front));
    else
        give_up(tap, buf_format("%s\n", error.message));
}

static char *describe_end(const struct gateway *gateway)
{
    struct buf reason = {0};
    buf_add_text(&reason, "the gateway ");
    gateway_describe_end(gateway, &reason);
    buf_add_char(&reason, '\n');
    return buf_take(&reason);
}

static void on_gateway_change(void *arg)
{
    struct tap *tap = arg;
    if (tap->is_broken)
        return;
    if (gateway_has_ended(tap->gateway))
        give_up(tap, tap->front ? describe_end(tap->gateway) : postmortem_explain(tap->gateway));
    else if (tap->gateway->state == GATEWAY_READY && !tap->front)
        open_front(tap);
}

static bool start_gateway(struct tap *tap, const json_t *given, struct error *error)
{
    json_t *setup = json_deep_copy(given);
    json_t *llm = json_pack("{s{s{ss}}}", "provider", "openrouter", "baseURL", proxy_url(tap->llm));
    loose_merge(json_object_get(setup, "config"), llm);
    tap->gateway = gateway_start(&tap->launch, setup, on_gateway_change, tap, error);
    json_decref(llm);
    json_decref(setup);
    return tap->gateway != NULL;
}

struct tap *tap_new(struct loop *loop, const struct tap_options *options, const json_t *setup,
                    struct error *error)
{
    struct tap *tap = mem_alloc(sizeof *tap);
    tap->options = *options;
    tap->launch = (struct gateway_launch){.loop = loop,
                                          .command = options->command,
                                          .api_key = options->api_key,
                                          .llm_key = options->llm_key,
                                          .timeout_scale = options->timeout_scale};
    struct proxy_options llm = options_for(tap, options->llm_url, VIEWS_LLM_PARTY);
    llm.linger_ms = LLM_LINGER_MS;
    tap->llm = proxy_new(loop, &llm, error);
    if (tap->llm && start_gateway(tap, setup, error)) {
        tap->setup = jsonx_share(setup);
        return tap;
    }
    if (tap->llm)
        proxy_finish(tap->llm, &(struct fixture){0});
    free(tap);
    return NULL;
}

static int compare_arrivals(const void *left, const void *right)
{
    const struct fixture_exchange *a = left, *b = right;
    return (a->arrival > b->arrival) - (a->arrival < b->arrival);
}

static void label_tape(const struct tap *tap, struct tape *tape)
{
    tape->agents = json_object();
    tape->setup = jsonx_share(tap->setup);
    tape->llm_address = span_copy(generated_address_in(proxy_url(tap->llm)));
    tape->gateway_folder = file_join(tap->gateway->folder, SETUP_WORK_FOLDER);
    for (size_t i = 0; i < tap->agent_count; i++) {
        const struct agent *agent = &tap->agents[i];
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
void tap_lend(const struct tap *tap, struct tape *tape)
{
    label_tape(tap, tape);
    if (tap->front)
        proxy_lend(tap->front, false, &tape->traffic);
    proxy_lend(tap->llm, true, &tape->traffic);
    for (size_t i = 0; i < tap->agent_count; i++)
        proxy_lend(tap->agents[i].proxy, true, &tape->traffic);
    sort_traffic(&tape->traffic);
}

void tap_finish(struct tap *tap, struct tape *tape)
{
    label_tape(tap, tape);
    if (tap->front)
        proxy_finish(tap->front, &tape->traffic);
    proxy_finish(tap->llm, &tape->traffic);
    for (size_t i = 0; i < tap->agent_count; i++) {
        proxy_finish(tap->agents[i].proxy, &tape->traffic);
        free(tap->agents[i].name);
        free(tap->agents[i].origin);
    }
    gateway_free(tap->gateway);
    json_decref(tap->setup);
    free(tap);
    sort_traffic(&tape->traffic);
}
