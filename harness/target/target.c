#include "harness/target/target.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "harness/scenario/expand.h"
#include "harness/target/environment.h"
#include "harness/target/target_file.h"
#include "src/base/file.h"
#include "src/net/url.h"

#define MAX_PROBE_BYTES (1024 * 1024)
#define PROBE_INTERVAL_MS 25

uint64_t target_scale_ms(const struct target_launch *launch, uint64_t wait_ms)
{
    return (uint64_t)((double)wait_ms * launch->timeout_scale);
}

/* Clients close first, so that no port of the target's is left in TIME_WAIT. */
static void hang_up(struct target *target)
{
    timer_stop(target->next_probe);
    if (target->client)
        http_client_free(target->client);
    target->client = NULL;
}

static void end_as(struct target *target, enum target_state state)
{
    if (target->state != TARGET_READY)
        hang_up(target);
    timer_stop(target->deadline);
    child_free(target->child);
    target->child = NULL;
    target->state = state;
    target->changed(target->arg);
}

/* The port was free when it was chosen, but nothing could hold it until the target listened. */
static bool is_ousted(struct target *target)
{
    if (!target->child || target->state != TARGET_STARTING)
        return false;
    target->stranger = port_find_stranger(&target->port, child_root(target->child));
    return target->stranger != 0;
}

static void on_child_exit(void *arg, int status)
{
    struct target *target = arg;
    target->status = status;
    if (is_ousted(target))
        end_as(target, TARGET_OUSTED);
    else
        end_as(target, target->stop_signal ? TARGET_STOPPED : TARGET_EXITED);
}

static void on_last_probe_end(void *arg, const struct http_reply *reply)
{
    struct target *target = arg;
    target->last_probe = reply->error;
    end_as(target, reply->outcome == HTTP_COMPLETE ? TARGET_STOPPED : TARGET_EXITED);
}

/* Only its silence can tell that a target which we did not start has died. */
static void probe_last(struct target *target)
{
    target->client = http_client_new(target->launch->loop);
    target_probe(target, on_last_probe_end, target);
    timer_start(target->deadline, target_scale_ms(target->launch, TARGET_STOP_TIMEOUT_MS));
}

static void on_deadline(void *arg)
{
    struct target *target = arg;
    if (target->state != TARGET_STOPPING)
        end_as(target, TARGET_SILENT);
    else if (target->launch->url && !target->client)
        probe_last(target);
    else
        end_as(target, target->child ? TARGET_KILLED : TARGET_STOPPED);
}

/*
 * Most targets say so when they listen, which is sooner than the next probe would find. The limit
 * is for one that logs each probe, and would be probed again for that.
 */
static void probe_early(struct target *target)
{
    if (target->state != TARGET_STARTING || target->is_probing ||
        target->early_probes == TARGET_MAX_EARLY_PROBES)
        return;
    target->early_probes++;
    timer_start(target->next_probe, 0);
}

static void on_output(void *arg, struct span bytes)
{
    struct target *target = arg;
    target_add_to_log(target, bytes);
    probe_early(target);
    target->changed(target->arg);
}

struct http_call *target_probe(struct target *target,
                               void (*on_end)(void *arg, const struct http_reply *reply), void *arg)
{
    char *url = buf_format("%s%s", target->url, target->ready_path);
    struct http_call_options options = {
        .method = "GET",
        .url = url,
        .max_reply_bytes = MAX_PROBE_BYTES,
        .on_end = on_end,
        .arg = arg,
    };
    struct http_call *call = http_call_start(target->client, &options);
    free(url);
    return call;
}

static const struct yamlx *setting(const struct target *target, const char *key)
{
    return target->launch->file ? yamlx_get(target->launch->file->settings, key) : NULL;
}

static void become_ready(struct target *target)
{
    timer_stop(target->deadline);
    target->start_ms = loop_now_ms(target->launch->loop) - target->launched_ms;
    target->state = TARGET_READY;
    target->changed(target->arg);
}

static void on_probe_end(void *arg, const struct http_reply *reply)
{
    struct target *target = arg;
    target->is_probing = false;
    if (reply->outcome == HTTP_COMPLETE && is_ousted(target)) {
        end_as(target, TARGET_OUSTED);
        return;
    }
    int below = setting(target, "ready") ? 300 : target->front->ready_below;
    if (reply->outcome == HTTP_COMPLETE && reply->status < below) {
        become_ready(target);
        return;
    }
    if (reply->outcome == HTTP_COMPLETE)
        error_set(&target->last_probe, "it answered HTTP %d", reply->status);
    else
        target->last_probe = reply->error;
    timer_start(target->next_probe, PROBE_INTERVAL_MS);
}

static void probe(void *arg)
{
    struct target *target = arg;
    target->is_probing = target->ready_path != NULL;
    if (target->is_probing)
        target_probe(target, on_probe_end, target);
    else
        become_ready(target);
}

/* $TMPDIR may be relative, and the target has another working directory. */
static bool make_folder(struct target *target, struct error *error)
{
    target->folder = file_make_scratch_folder("assay-", error);
    if (!target->folder)
        return false;
    char *absolute = realpath(target->folder, NULL);
    if (!absolute)
        return error_set(error, "%s: %s", target->folder, strerror(errno));
    free(target->folder);
    target->folder = absolute;
    target->work = target->front->runs_in_scratch ? file_join(absolute, "work")
                                                  : mem_strdup(target->launch->file->folder);
    return file_make_folders(target->work, error);
}

/* A new value: a setting, with the addresses in place. NULL for one that is not there. */
static json_t *expand_setting(const struct target *target, const char *key)
{
    struct error checked_when_loaded;
    const struct yamlx *written = setting(target, key);
    struct yamlx *expanded =
        written ? expand_captures(written, target->addresses, &checked_when_loaded) : NULL;
    json_t *value = yamlx_to_json(expanded);
    yamlx_free(expanded);
    return value;
}

/* Of two variables, the later wins: a stand-in, the front's, assay.yaml's, and the scenario's. */
static bool prepare(struct target *target, struct error *error)
{
    const struct target_launch *launch = target->launch;
    json_t *start = expand_setting(target, "start");
    target->command = start ? jsonx_as_text(start) : mem_strdup(launch->command);
    json_decref(start);

    target->stand_ins = environment_stand_ins(launch);
    json_t *variables = target->variables = json_copy(target->stand_ins);
    const char *name;
    json_t *value;
    json_object_foreach (target->front->runs_in_scratch ? target->stand_ins : NULL, name, value)
        json_object_set_new(variables, name,
                            json_null()); /* a gateway would take it for a setting */
    json_object_set_new(variables, target->front->port_variable, json_integer(target->port.number));
    json_object_set_new(variables, "PWD", jsonx_string(span_of(target->work)));
    if (launch->file)
        json_object_update_new(variables,
                               json_pack("{so so}", "ASSAY_FOLDER",
                                         jsonx_string(span_of(launch->file->folder)),
                                         "ASSAY_SCRATCH", jsonx_string(span_of(target->folder))));
    bool ok = target->front->prepare(target, variables, error);
    json_object_update_new(variables, expand_setting(target, "env"));
    json_object_update(variables, json_object_get(target->setup, "env"));
    return ok;
}

static bool start_process(struct target *target, struct error *error)
{
    char **environment = environment_new(target->launch, target->variables);
    struct child_options options = {
        .command = target->command,
        .folder = target->work,
        .environment = environment,
        .scratch_folder = target->folder,
        .spares = target->launch->spares,
        .on_output = on_output,
        .on_exit = on_child_exit,
        .arg = target,
    };
    target->child = child_start(target->launch->loop, &options, error);
    environment_free(environment);
    return target->child != NULL;
}

static bool start_own(struct target *target, struct error *error)
{
    target->port = (struct port){target_file_port(target->launch->file, "target"), -1};
    if (!target->port.number && !port_reserve(&target->port, error))
        return false;
    target->url = buf_format("http://127.0.0.1:%d", target->port.number);
    json_object_set_new(target->addresses, "port", json_integer(target->port.number));
    return make_folder(target, error) && prepare(target, error) &&
           (!target->ready_path || start_process(target, error));
}

json_t *target_addresses(const char *llm_url)
{
    return json_pack("{s{ss so}}", "llm", "url", llm_url, "origin",
                     jsonx_string(url_slice(llm_url).origin));
}

static void join_running(struct target *target)
{
    struct span url = span_of(target->launch->url);
    while (span_ends_with(url, "/"))
        url.size--;
    target->url = span_copy(url);
}

struct target *target_start(const struct target_launch *launch, const json_t *setup,
                            const json_t *addresses, loop_callback *changed, void *arg,
                            struct error *error)
{
    struct target *target = mem_alloc(sizeof *target);
    target_hand_over(target, launch, changed, arg);
    target->front = launch->front;
    target->addresses = json_copy((json_t *)addresses);
    target->launched_ms = loop_now_ms(launch->loop);
    target->setup = setup ? jsonx_share(setup) : json_object();
    target->deadline = timer_new(launch->loop, on_deadline, target);
    target->next_probe = timer_new(launch->loop, probe, target);
    const struct yamlx *ready = setting(target, "ready");
    struct span path = yamlx_span(setting(target, "path"));
    if (ready)
        target->ready_path = mem_strdup(ready->text);
    else if (target->front->ready_path)
        target->ready_path = buf_format(
            "%.*s%s", SPAN_ARGS(span_slice(path, 0, path.size - span_ends_with(path, "/"))),
            target->front->ready_path);
    if (launch->url) {
        join_running(target);
    } else if (!start_own(target, error)) {
        target_free(target);
        return NULL;
    }
    target->entry = buf_format("%s%.*s", target->url, SPAN_ARGS(path));
    target->client = http_client_new(launch->loop);
    error_set(&target->last_probe, "the request got no reply");
    timer_start(target->deadline, target_scale_ms(launch, TARGET_START_TIMEOUT_MS));
    timer_start(target->next_probe, target->child ? PROBE_INTERVAL_MS : 0);
    return target;
}

void target_hand_over(struct target *target, const struct target_launch *launch,
                      loop_callback *changed, void *arg)
{
    target->launch = launch;
    target->changed = changed;
    target->arg = arg;
}

void target_signal(struct target *target, int number)
{
    if (target_has_ended(target))
        return;
    if (number == SIGTERM || number == SIGINT)
        target->stop_signal = number;
    child_signal(target->child, number);
    child_await_signals(target->child);
}

void target_stop(struct target *target)
{
    if (target->state >= TARGET_STOPPING)
        return;
    hang_up(target);
    target->state = TARGET_STOPPING;
    if (!target->child) {
        timer_start(target->deadline,
                    target->launch->url ? target_scale_ms(target->launch, TARGET_DRAIN_MS) : 0);
        return;
    }
    if (!target->stop_signal) {
        target->stop_signal = SIGTERM;
        child_signal(target->child, SIGTERM);
    }
    timer_start(target->deadline, target_scale_ms(target->launch, TARGET_STOP_TIMEOUT_MS));
}

void target_free(struct target *target)
{
    if (!target)
        return;
    if (target->front->forget)
        target->front->forget(target->front_state);
    hang_up(target);
    child_free(target->child);
    struct error ignored; /* what the target made undeletable is no reason to fail a run */
    if (target->folder)
        file_remove_tree(target->folder, &ignored);
    port_release(&target->port);
    timer_free(target->deadline);
    timer_free(target->next_probe);
    json_decref(target->setup);
    buf_release(&target->log);
    free(target->folder);
    free(target->work);
    free(target->url);
    free(target->entry);
    free(target->ready_path);
    free(target->command);
    json_decref(target->addresses);
    json_decref(target->variables);
    json_decref(target->stand_ins);
    free(target);
}

bool target_has_ended(const struct target *target)
{
    return target->state >= TARGET_EXITED;
}

bool target_stopped_well(const struct target *target)
{
    return target->state == TARGET_STOPPED &&
           (target->status == 0 || target->status == 128 + target->stop_signal);
}

bool target_crashed(const struct target *target)
{
    return target->status > 128 && target->status < 128 + NSIG;
}

void target_describe_end(const struct target *target, struct buf *out)
{
    const struct target_launch *launch = target->launch;
    if (target->state == TARGET_SILENT)
        buf_printf(
            out, "did not answer GET %s%s%s within %g s (%s)", target->url, target->ready_path,
            setting(target, "ready") || target->front->ready_below < 300 ? " with 200" : "",
            launch->timeout_scale * TARGET_START_TIMEOUT_MS / 1000, target->last_probe.message);
    else if (target->state == TARGET_OUSTED)
        buf_printf(out, "lost port %d to process %d, which the command did not start",
                   target->port.number, (int)target->stranger);
    else if (launch->url)
        buf_printf(out, "no longer answers GET %s%s (%s)", target->url, target->ready_path,
                   target->last_probe.message);
    else if (target->state == TARGET_KILLED)
        buf_printf(out, "was still running %g s after %s, and was killed",
                   launch->timeout_scale * TARGET_STOP_TIMEOUT_MS / 1000,
                   target->stop_signal == SIGINT ? "SIGINT" : "SIGTERM");
    else if (target_crashed(target))
        buf_printf(out, "died of signal %d (%s)", target->status - 128,
                   strsignal(target->status - 128));
    else
        buf_printf(out, "exited with status %d", target->status);
}

/* Of two that start alike, the first wins. */
void target_add_aliases(const struct target *target, json_t *aliases)
{
    bool is_program = !target->front->runs_in_scratch;
    struct span address = url_slice(target->url).authority;
    if (is_program)
        json_object_setn_new(aliases, address.data, address.size, json_string("<target>"));
    if (is_program && target->folder)
        json_object_set_new_nocheck(aliases, target->folder, json_string("<scratch>"));
    if (target->work)
        json_object_set_new_nocheck(aliases, target->work, json_string("<workdir>"));
}

void target_catch_up_log(struct target *target)
{
    struct buf bytes = {0};
    if (target->child)
        child_take_output(target->child, &bytes);
    if (bytes.size > 0)
        on_output(target, buf_span(&bytes));
    buf_release(&bytes);
}
