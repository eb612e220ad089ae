#include "harness/target/target.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "harness/target/setup.h"
#include "src/base/file.h"

#define MAX_HEALTH_BYTES (1024 * 1024)
#define PROBE_INTERVAL_MS 25

#ifndef __GLIBC__
extern char **environ;
#endif

uint64_t gateway_scale_ms(const struct gateway_launch *launch, uint64_t wait_ms)
{
    return (uint64_t)((double)wait_ms * launch->timeout_scale);
}

/* Clients close first, so that no port of the gateway's is left in TIME_WAIT. */
static void hang_up(struct gateway *gateway)
{
    timer_stop(gateway->next_probe);
    if (gateway->client)
        http_client_free(gateway->client);
    gateway->client = NULL;
}

static void end_as(struct gateway *gateway, enum gateway_state state)
{
    if (gateway->state != GATEWAY_READY)
        hang_up(gateway);
    timer_stop(gateway->deadline);
    child_free(gateway->child);
    gateway->child = NULL;
    gateway->state = state;
    gateway->changed(gateway->arg);
}

/* The port was free when it was chosen, but nothing could hold it until the gateway listened. */
static bool is_ousted(struct gateway *gateway)
{
    if (!gateway->child || gateway->state != GATEWAY_STARTING)
        return false;
    gateway->stranger = port_find_stranger(&gateway->port, child_root(gateway->child));
    return gateway->stranger != 0;
}

static void on_child_exit(void *arg, int status)
{
    struct gateway *gateway = arg;
    gateway->status = status;
    if (is_ousted(gateway))
        end_as(gateway, GATEWAY_OUSTED);
    else
        end_as(gateway, gateway->stop_signal ? GATEWAY_STOPPED : GATEWAY_EXITED);
}

static void on_last_probe_end(void *arg, const struct http_reply *reply)
{
    struct gateway *gateway = arg;
    gateway->last_probe = reply->error;
    end_as(gateway, reply->outcome == HTTP_COMPLETE ? GATEWAY_STOPPED : GATEWAY_EXITED);
}

/* Only its silence can tell that a gateway which we did not start has died. */
static void probe_last(struct gateway *gateway)
{
    gateway->client = http_client_new(gateway->launch->loop);
    gateway_call_health(gateway, on_last_probe_end, gateway);
    timer_start(gateway->deadline, gateway_scale_ms(gateway->launch, GATEWAY_STOP_TIMEOUT_MS));
}

static void on_deadline(void *arg)
{
    struct gateway *gateway = arg;
    if (gateway->state != GATEWAY_STOPPING)
        end_as(gateway, GATEWAY_SILENT);
    else if (gateway->launch->url && !gateway->client)
        probe_last(gateway);
    else
        end_as(gateway, gateway->launch->url ? GATEWAY_STOPPED : GATEWAY_KILLED);
}

/*
 * Most gateways say so when they listen, which is sooner than the next probe would find. The limit
 * is for one that logs each probe, and would be probed again for that.
 */
static void probe_early(struct gateway *gateway)
{
    if (gateway->state != GATEWAY_STARTING || gateway->is_probing ||
        gateway->early_probes == GATEWAY_MAX_EARLY_PROBES)
        return;
    gateway->early_probes++;
    timer_start(gateway->next_probe, 0);
}

static void on_output(void *arg, struct span bytes)
{
    struct gateway *gateway = arg;
    if (gateway->log.size + bytes.size > GATEWAY_MAX_LOG_BYTES) {
        gateway->log_dropped += gateway->log.size / 2;
        buf_consume(&gateway->log, gateway->log.size / 2);
    }
    buf_add(&gateway->log, bytes);
    probe_early(gateway);
    gateway->changed(gateway->arg);
}

struct http_call *gateway_call_health(struct gateway *gateway,
                                      void (*on_end)(void *arg, const struct http_reply *reply),
                                      void *arg)
{
    char *url = buf_format("%s/health", gateway->url);
    struct http_call_options options = {
        .method = "GET",
        .url = url,
        .max_reply_bytes = MAX_HEALTH_BYTES,
        .on_end = on_end,
        .arg = arg,
    };
    struct http_call *call = http_call_start(gateway->client, &options);
    free(url);
    return call;
}

static void on_probe_end(void *arg, const struct http_reply *reply)
{
    struct gateway *gateway = arg;
    gateway->is_probing = false;
    if (reply->outcome == HTTP_COMPLETE && is_ousted(gateway)) {
        end_as(gateway, GATEWAY_OUSTED);
        return;
    }
    if (reply->outcome == HTTP_COMPLETE && reply->status == 200) {
        timer_stop(gateway->deadline);
        gateway->state = GATEWAY_READY;
        gateway->changed(gateway->arg);
        return;
    }
    if (reply->outcome == HTTP_COMPLETE)
        error_set(&gateway->last_probe, "it answered HTTP %d", reply->status);
    else
        gateway->last_probe = reply->error;
    timer_start(gateway->next_probe, PROBE_INTERVAL_MS);
}

static void probe(void *arg)
{
    struct gateway *gateway = arg;
    gateway->is_probing = true;
    gateway_call_health(gateway, on_probe_end, gateway);
}

/* $TMPDIR may be relative, and the gateway has another working directory. */
static bool make_folder(struct gateway *gateway, struct error *error)
{
    gateway->folder = file_make_scratch_folder("assay-", error);
    if (!gateway->folder)
        return false;
    char *absolute = realpath(gateway->folder, NULL);
    if (!absolute)
        return error_set(error, "%s: %s", gateway->folder, strerror(errno));
    free(gateway->folder);
    gateway->folder = absolute;
    return true;
}

static bool start_process(struct gateway *gateway, struct error *error)
{
    const struct gateway_launch *launch = gateway->launch;
    struct setup_site site = {gateway->folder, gateway->port.number, mock_llm_url(gateway->llm),
                              launch->api_key, launch->llm_key};
    if (!setup_write(gateway->setup, &site, error))
        return false;

    char **environment = setup_environment(gateway->setup, &site, environ);
    char *work = file_join(gateway->folder, SETUP_WORK_FOLDER);
    struct child_options options = {
        .command = launch->command,
        .folder = work,
        .environment = environment,
        .scratch_folder = gateway->folder,
        .spares = launch->spares,
        .on_output = on_output,
        .on_exit = on_child_exit,
        .arg = gateway,
    };
    gateway->child = child_start(launch->loop, &options, error);
    free(work);
    setup_free_environment(environment);
    return gateway->child != NULL;
}

static bool start_own(struct gateway *gateway, struct error *error)
{
    gateway->llm = mock_llm_new(gateway->launch->loop, 0, (struct mock_tls){0}, error);
    if (!gateway->llm || !port_reserve(&gateway->port, error))
        return false;
    gateway->url = buf_format("http://127.0.0.1:%d", gateway->port.number);
    return make_folder(gateway, error) && start_process(gateway, error);
}

static bool join_running(struct gateway *gateway, struct error *error)
{
    const struct gateway_launch *launch = gateway->launch;
    struct span url = span_of(launch->url);
    while (span_ends_with(url, "/"))
        url.size--;
    gateway->url = span_copy(url);
    gateway->llm = mock_llm_new(launch->loop, launch->llm_port, (struct mock_tls){0}, error);
    return gateway->llm || error_prefix(error, "the mock LLM cannot have its port");
}

struct gateway *gateway_start(const struct gateway_launch *launch, const json_t *setup,
                              loop_callback *changed, void *arg, struct error *error)
{
    struct gateway *gateway = mem_alloc(sizeof *gateway);
    gateway->launch = launch;
    gateway->setup = jsonx_share(setup);
    gateway->changed = changed;
    gateway->arg = arg;
    gateway->deadline = timer_new(launch->loop, on_deadline, gateway);
    gateway->next_probe = timer_new(launch->loop, probe, gateway);
    if (!(launch->url ? join_running(gateway, error) : start_own(gateway, error))) {
        gateway_free(gateway);
        return NULL;
    }
    gateway->client = http_client_new(launch->loop);
    error_set(&gateway->last_probe, "the request got no reply");
    timer_start(gateway->deadline, gateway_scale_ms(launch, GATEWAY_START_TIMEOUT_MS));
    timer_start(gateway->next_probe, launch->url ? 0 : PROBE_INTERVAL_MS);
    return gateway;
}

void gateway_signal(struct gateway *gateway, int number)
{
    if (gateway_has_ended(gateway))
        return;
    if (number == SIGTERM || number == SIGINT)
        gateway->stop_signal = number;
    child_signal(gateway->child, number);
    child_await_signals(gateway->child);
}

void gateway_stop(struct gateway *gateway)
{
    if (gateway->state >= GATEWAY_STOPPING)
        return;
    hang_up(gateway);
    gateway->state = GATEWAY_STOPPING;
    if (gateway->launch->url) {
        timer_start(gateway->deadline, gateway_scale_ms(gateway->launch, GATEWAY_DRAIN_MS));
        return;
    }
    if (!gateway->stop_signal) {
        gateway->stop_signal = SIGTERM;
        child_signal(gateway->child, SIGTERM);
    }
    timer_start(gateway->deadline, gateway_scale_ms(gateway->launch, GATEWAY_STOP_TIMEOUT_MS));
}

void gateway_free(struct gateway *gateway)
{
    if (!gateway)
        return;
    hang_up(gateway);
    child_free(gateway->child);
    if (gateway->llm)
        mock_llm_free(gateway->llm);
    struct error ignored; /* what the gateway made undeletable is no reason to fail a run */
    if (gateway->folder)
        file_remove_tree(gateway->folder, &ignored);
    port_release(&gateway->port);
    timer_free(gateway->deadline);
    timer_free(gateway->next_probe);
    json_decref(gateway->setup);
    buf_release(&gateway->log);
    free(gateway->folder);
    free(gateway->url);
    free(gateway);
}

bool gateway_has_ended(const struct gateway *gateway)
{
    return gateway->state >= GATEWAY_EXITED;
}

bool gateway_stopped_well(const struct gateway *gateway)
{
    return gateway->state == GATEWAY_STOPPED &&
           (gateway->status == 0 || gateway->status == 128 + gateway->stop_signal);
}

bool gateway_crashed(const struct gateway *gateway)
{
    return gateway->status > 128 && gateway->status < 128 + NSIG;
}

void gateway_describe_end(const struct gateway *gateway, struct buf *out)
{
    const struct gateway_launch *launch = gateway->launch;
    if (gateway->state == GATEWAY_SILENT)
        buf_printf(out, "did not answer GET %s/health with 200 within %g s (%s)", gateway->url,
                   launch->timeout_scale * GATEWAY_START_TIMEOUT_MS / 1000,
                   gateway->last_probe.message);
    else if (gateway->state == GATEWAY_OUSTED)
        buf_printf(out, "lost port %d to process %d, which the command did not start",
                   gateway->port.number, (int)gateway->stranger);
    else if (launch->url)
        buf_printf(out, "no longer answers GET %s/health (%s)", gateway->url,
                   gateway->last_probe.message);
    else if (gateway->state == GATEWAY_KILLED)
        buf_printf(out, "was still running %g s after %s, and was killed",
                   launch->timeout_scale * GATEWAY_STOP_TIMEOUT_MS / 1000,
                   gateway->stop_signal == SIGINT ? "SIGINT" : "SIGTERM");
    else if (gateway_crashed(gateway))
        buf_printf(out, "died of signal %d (%s)", gateway->status - 128,
                   strsignal(gateway->status - 128));
    else
        buf_printf(out, "exited with status %d", gateway->status);
}

bool gateway_change_files(const struct gateway *gateway, const json_t *files, struct error *error)
{
    char *work = file_join(gateway->folder, SETUP_WORK_FOLDER);
    bool ok = setup_change_files(work, files, error);
    free(work);
    return ok;
}

void gateway_catch_up_log(struct gateway *gateway)
{
    struct buf bytes = {0};
    if (gateway->child)
        child_take_output(gateway->child, &bytes);
    if (bytes.size > 0)
        on_output(gateway, buf_span(&bytes));
    buf_release(&bytes);
}

size_t gateway_log_position(const struct gateway *gateway)
{
    return gateway->log_dropped + gateway->log.size;
}

struct span gateway_log_since(const struct gateway *gateway, size_t position)
{
    size_t start = position > gateway->log_dropped ? position - gateway->log_dropped : 0;
    return span_from(buf_span(&gateway->log), start);
}

bool gateway_has_log_since(const struct gateway *gateway, size_t position)
{
    return position >= gateway->log_dropped;
}
