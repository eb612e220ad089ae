#include "harness/load/soak/rig.h"

#include "harness/target/postmortem.h"

#define TICK_MS 50

bool rig_fail(struct rig *rig, const char *format, ...)
{
    if (rig->failed)
        return false;
    struct buf text = {0};
    va_list args;
    va_start(args, format);
    buf_vprintf(&text, format, args);
    va_end(args);
    error_set(&rig->flaw, "%s", buf_text(&text));
    buf_release(&text);
    rig->failed = true;
    return false;
}

static void read_log_line(struct rig *rig, struct span line)
{
    if (!span_contains(line, "\"event\":\"plan\""))
        return;
    struct error ignored;
    json_t *entry = jsonx_parse(line, &ignored);
    const char *session = jsonx_text(entry, "session_id");
    if (session)
        json_object_set(rig->outcomes, session, json_object_get(entry, "outcome"));
    json_decref(entry);
}

static void on_change(void *arg)
{
    struct rig *rig = arg;
    if (!rig->gateway)
        return;
    struct span rest = target_log_since(rig->gateway, rig->log_position);
    for (size_t end; (end = span_find(rest, span_of("\n"))) != SPAN_NOT_FOUND;) {
        read_log_line(rig, span_slice(rest, 0, end));
        rest = span_from(rest, end + 1);
        rig->log_position += end + 1;
    }
}

static void on_tick(void *loop)
{
    loop_stop(loop);
}

void rig_note_progress(struct rig *rig)
{
    rig->last_progress_ms = loop_now_ms(rig->loop);
}

static void blame_end(struct rig *rig)
{
    struct buf end = {0};
    target_describe_end(rig->gateway, &end);
    rig_fail(rig, "alive: the gateway %s", buf_text(&end));
    buf_release(&end);
}

bool rig_await(struct rig *rig, bool (*holds)(void *arg), void *arg)
{
    rig_note_progress(rig);
    while (!rig->failed) {
        if (target_has_ended(rig->gateway)) {
            blame_end(rig);
        } else if (holds(arg)) {
            return true;
        } else if (loop_now_ms(rig->loop) - rig->last_progress_ms > rig->patience_ms) {
            break;
        } else {
            timer_start(rig->tick, TICK_MS);
            loop_run(rig->loop);
        }
    }
    return false;
}

bool rig_start(struct rig *rig, const struct target_launch *launch, json_t *limits,
               uint64_t patience_ms)
{
    *rig = (struct rig){.loop = launch->loop,
                        .outcomes = json_object(),
                        .prober = http_client_new(launch->loop),
                        .patience_ms = patience_ms,
                        .tick = timer_new(launch->loop, on_tick, launch->loop)};
    json_t *setup = json_pack("{s{s{so}}}", "config", "gateway", "limits", limits);
    rig->testbed = testbed_start(launch, setup, on_change, rig, &rig->flaw);
    json_decref(setup);
    if (!rig->testbed)
        return false;
    rig->gateway = rig->testbed->target;
    while (rig->gateway->state == TARGET_STARTING) {
        timer_start(rig->tick, TICK_MS);
        loop_run(rig->loop);
    }
    if (rig->gateway->state == TARGET_READY)
        return true;
    char *reason = postmortem_explain(rig->gateway);
    rig_fail(rig, "%.*s", SPAN_ARGS(span_trim(span_of(reason))));
    free(reason);
    return false;
}

static void on_health(void *arg, const struct http_reply *reply)
{
    struct rig *rig = arg;
    (void)reply;
    rig->health_call = NULL;
    loop_stop(rig->loop);
}

static bool has_answered(void *arg)
{
    const struct rig *rig = arg;
    return !rig->health_call;
}

/* It hears of a closed connection no later than the first request, and closes it by the second. */
size_t rig_count_files(struct rig *rig)
{
    char *url = buf_format("%s/health", rig->gateway->url);
    const struct http_call_options options = {
        .method = "GET", .url = url, .max_reply_bytes = 65536, .on_end = on_health, .arg = rig};
    for (int i = 0; i < 2 && !rig->failed; i++) {
        rig->health_call = http_call_start(rig->prober, &options);
        if (!rig_await(rig, has_answered, rig)) {
            http_call_cancel(rig->health_call);
            rig_fail(rig, "alive: GET /health gets no answer");
        }
    }
    free(url);
    return child_usage(rig->gateway->child).open_files;
}

void rig_release(struct rig *rig)
{
    http_client_free(rig->prober);
    testbed_free(rig->testbed);
    timer_free(rig->tick);
    json_decref(rig->outcomes);
}

struct plan_client *rig_post(struct rig *rig, struct http_client *http, json_t *body,
                             struct plan_client_options options)
{
    options.gateway_url = rig->gateway->url;
    options.api_key = rig->gateway->launch->api_key;
    options.body = body;
    struct plan_client *client = plan_client_start(http, &options);
    json_decref(body);
    return client;
}
