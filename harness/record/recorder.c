#include "harness/record/recorder.h"

#include "harness/record/peers.h"
#include "harness/record/provider.h"
#include "harness/snapshot/snapshot.h"
#include "harness/target/postmortem.h"
#include "src/net/url.h"

struct recorder {
    struct recorder_options options;
    json_t *setup; /* as it was given */
    struct target *target;
    struct proxy *front; /* once the target is ready there is this, or the next */
    struct sender *sender;
    struct provider provider;
    char *llm_endpoint;
    struct proxy *llm;
    struct peers peers;
    size_t arrivals;
    bool is_broken;

    uint64_t passed_ms; /* when an exchange last ended; 0 until one has */
    struct timer *look;
    uint64_t quiet_ms, patient_until_ms;
    loop_callback *quiet; /* NULL unless it is awaited */
};

void tape_release(struct tape *tape)
{
    fixture_release(&tape->traffic);
    json_decref(tape->peers);
    json_decref(tape->setup);
    json_decref(tape->aliases);
}

/* Quiet */

static uint64_t now_ms(const struct recorder *recorder)
{
    return loop_now_ms(recorder->options.launch.loop);
}

/* How long it is still to wait, unless more passes. */
static uint64_t ms_until_quiet(const struct recorder *recorder)
{
    bool is_between_calls = recorder->front ? !proxy_is_posting(recorder->front)
                                            : recorder->sender && !sender_is_busy(recorder->sender);
    if (!recorder->passed_ms || !is_between_calls || !recorder->target->front->ready_path)
        return 0;
    uint64_t now = now_ms(recorder), due = recorder->passed_ms + recorder->quiet_ms;
    if (due > recorder->patient_until_ms || proxy_is_posting(recorder->llm) ||
        peers_are_posting(&recorder->peers))
        due = recorder->patient_until_ms;
    return due > now ? due - now : 0;
}

static void look_for_quiet(void *arg)
{
    struct recorder *recorder = arg;
    uint64_t wait_ms = ms_until_quiet(recorder);
    if (wait_ms) {
        timer_start(recorder->look, wait_ms);
        return;
    }
    loop_callback *quiet = recorder->quiet;
    recorder->quiet = NULL;
    quiet(recorder->options.arg);
}

bool recorder_await_quiet(struct recorder *recorder, uint64_t quiet_ms, loop_callback *quiet)
{
    recorder->quiet = quiet;
    recorder->quiet_ms = quiet_ms;
    recorder->patient_until_ms = now_ms(recorder) + quiet_ms + RECORDER_PATIENCE_MS;
    timer_start(recorder->look, 0);
    return ms_until_quiet(recorder) > 0;
}

static void note_passing(struct recorder *recorder)
{
    recorder->passed_ms = now_ms(recorder);
    if (recorder->quiet)
        timer_start(recorder->look, 0);
}

/* News of the sides */

static void on_recorded(void *arg, const char *summary)
{
    struct recorder *recorder = arg;
    note_passing(recorder);
    recorder->options.on_passed(recorder->options.arg, summary);
}

static void on_answered(void *arg, const char *summary)
{
    const struct recorder *recorder = arg;
    on_recorded(arg, summary);
    recorder->options.on_answered(recorder->options.arg);
}

static void on_reply(void *arg, const struct sender_reply *reply)
{
    struct recorder *recorder = arg;
    note_passing(recorder);
    recorder->options.on_reply(recorder->options.arg, reply);
}

static void on_trouble(void *arg, enum proxy_trouble trouble, const char *message)
{
    struct recorder *recorder = arg;
    note_passing(recorder);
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
                                  .keeps_waits = true,
                                  .keeps_own_address = true,
                                  .detour = PROXY_DETOUR_HEADERS,
                                  .redactor = recorder->options.redactor,
                                  .on_recorded = on_recorded,
                                  .on_trouble = on_trouble,
                                  .arg = recorder};
}

/* The LLM */

static bool admit_to_llm(void *arg, struct fixture_request *request, struct error *error)
{
    struct recorder *recorder = arg;
    return provider_admit(&recorder->provider, request, error);
}

static char *locate_llm(void *arg, const struct http_request *request)
{
    const struct recorder *recorder = arg;
    return provider_locate(&recorder->provider, request);
}

/* The target's own request is then missing from the recording, which a refused plan is not. */
static void on_llm_trouble(void *arg, enum proxy_trouble trouble, const char *message)
{
    on_trouble(arg, trouble == PROXY_REFUSED ? PROXY_LEFT_OUT : trouble, message);
}

static bool open_llm(struct recorder *recorder, struct error *error)
{
    const struct target_launch *launch = &recorder->options.launch;
    recorder->provider.url = recorder->options.llm_url;
    recorder->llm_endpoint =
        buf_format("%.*s" PROVIDER_BASE_PATH, SPAN_ARGS(url_slice(recorder->provider.url).origin));
    struct proxy_options options =
        options_for(recorder, recorder->llm_endpoint, SNAPSHOTS_LLM_PARTY);
    options.port = launch->llm_port;
    options.linger_ms = RECORDER_LLM_LINGER_MS;
    options.admit = admit_to_llm;
    options.locate = locate_llm;
    options.on_trouble = on_llm_trouble;
    recorder->llm = proxy_new(launch->loop, &options, error);
    return recorder->llm != NULL;
}

/* The client */

static bool admit_plan(void *arg, struct fixture_request *request, struct error *error)
{
    struct recorder *recorder = arg;
    if (!recorder->options.launch.front->is_call(request->method, request->target))
        return true;
    if (proxy_is_posting(recorder->front))
        return error_set(error, "another plan is running, and plans are recorded one at a time");
    json_t *plan = jsonx_parse(buf_span(&request->body), error);
    if (!plan)
        return error_prefix(error, "the plan is not JSON");
    const json_t *agents = recorder->options.launch.front->agents_in(plan);
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(agents); i++)
        ok = peers_divert(&recorder->peers, json_array_get(agents, i), error) ||
             error_prefix(error, "agents.%zu.endpoint", i);
    buf_truncate(&request->body, 0);
    jsonx_write(&request->body, plan);
    json_decref(plan);
    return ok;
}

static void give_up(struct recorder *recorder, char *reason)
{
    recorder->is_broken = true;
    recorder->options.on_broken(recorder->options.arg, reason);
    free(reason);
}

static void open_front(struct recorder *recorder)
{
    struct proxy_options options =
        options_for(recorder, recorder->target->url, recorder->target->front->noun);
    options.port = recorder->options.port;
    options.keeps_waits = false;
    options.admit = admit_plan;
    options.on_recorded = on_answered;
    struct error error;
    recorder->front = proxy_new(recorder->options.launch.loop, &options, &error);
    if (recorder->front)
        recorder->options.on_ready(recorder->options.arg, proxy_url(recorder->front));
    else
        give_up(recorder, buf_format("%s\n", error.message));
}

static void open_sender(struct recorder *recorder)
{
    const struct recorder_options *options = &recorder->options;
    recorder->sender =
        sender_new(recorder->target, &recorder->arrivals, options->late_ms, on_reply, recorder);
    options->on_ready(options->arg, NULL);
}

void recorder_send(struct recorder *recorder, struct span text)
{
    sender_send(recorder->sender, text);
}

/* The target */

static char *describe_end(const struct target *target)
{
    struct buf reason = {0};
    buf_printf(&reason, "the %s ", target->front->noun);
    target_describe_end(target, &reason);
    buf_add_char(&reason, '\n');
    return buf_take(&reason);
}

static void on_target_change(void *arg)
{
    struct recorder *recorder = arg;
    struct target *target = recorder->target;
    bool was_ready = recorder->front || recorder->sender;
    if (recorder->is_broken)
        return;
    if (target_has_ended(target))
        give_up(recorder, was_ready ? describe_end(target) : postmortem_explain(target));
    else if (target->state == TARGET_READY && !was_ready)
        (target->front->account ? open_sender : open_front)(recorder);
}

static void finish_sides(struct recorder *recorder, struct fixture *traffic)
{
    recorder->quiet = NULL;
    if (recorder->front)
        proxy_finish(recorder->front, traffic);
    if (recorder->sender)
        sender_finish(recorder->sender, traffic);
    if (recorder->llm)
        proxy_finish(recorder->llm, traffic);
    peers_finish(&recorder->peers, traffic);
    target_free(recorder->target);
    timer_free(recorder->look);
    json_decref(recorder->setup);
    free(recorder->llm_endpoint);
    free(recorder);
}

struct recorder *recorder_new(const struct recorder_options *options, const json_t *setup,
                              struct error *error)
{
    struct recorder *recorder = mem_alloc(sizeof *recorder);
    recorder->options = *options;
    recorder->setup = jsonx_share(setup);
    recorder->look = timer_new(options->launch.loop, look_for_quiet, recorder);
    recorder->peers.launch = &recorder->options.launch;
    recorder->peers.options = options_for(recorder, NULL, NULL);
    recorder->peers.options.detour =
        options->keeps_addresses ? PROXY_DETOUR_NONE : PROXY_DETOUR_ALL;
    json_t *addresses =
        open_llm(recorder, error) ? target_addresses(proxy_url(recorder->llm)) : NULL;
    if (addresses && peers_add_standing(&recorder->peers, options->live_peers, addresses, error))
        recorder->target = target_start(&recorder->options.launch, setup, addresses,
                                        on_target_change, recorder, error);
    json_decref(addresses);
    if (recorder->target)
        return recorder;
    finish_sides(recorder, &(struct fixture){0});
    return NULL;
}

/* The tape */

static int compare_arrivals(const void *left, const void *right)
{
    const struct fixture_exchange *a = left, *b = right;
    return (a->arrival > b->arrival) - (a->arrival < b->arrival);
}

static void label_tape(const struct recorder *recorder, struct tape *tape)
{
    tape->front = recorder->target->front;
    tape->peers = peers_describe(&recorder->peers);
    tape->setup = jsonx_share(recorder->setup);
    tape->aliases = json_object();
    struct span llm = url_slice(proxy_url(recorder->llm)).authority;
    json_object_setn_new(tape->aliases, llm.data, llm.size,
                         json_string("<" SNAPSHOTS_LLM_PARTY ">"));
    const char *name;
    json_t *facts;
    json_object_foreach (tape->peers, name, facts) {
        const json_t *addresses = json_object_get(facts, "addresses");
        for (size_t i = 0; i < json_array_size(addresses); i++)
            json_object_set_new(tape->aliases, json_string_value(json_array_get(addresses, i)),
                                jsonx_format("<%s>", name));
    }
    target_add_aliases(recorder->target, tape->aliases);
}

static void sort_traffic(struct fixture *traffic)
{
    if (traffic->count)
        qsort(traffic->exchanges, traffic->count, sizeof *traffic->exchanges, compare_arrivals);
}

/* A target may end a call on its LLM's last event, before that reply has ended. */
void recorder_lend(const struct recorder *recorder, struct tape *tape)
{
    label_tape(recorder, tape);
    if (recorder->front)
        proxy_lend(recorder->front, false, &tape->traffic);
    if (recorder->sender)
        sender_lend(recorder->sender, &tape->traffic);
    proxy_lend(recorder->llm, true, &tape->traffic);
    peers_lend(&recorder->peers, &tape->traffic);
    sort_traffic(&tape->traffic);
}

void recorder_finish(struct recorder *recorder, struct tape *tape)
{
    label_tape(recorder, tape);
    finish_sides(recorder, &tape->traffic);
    sort_traffic(&tape->traffic);
}
