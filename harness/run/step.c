#include "harness/run/step.h"

#include <signal.h>

#include "harness/laws/session.h"
#include "harness/profile/profile.h"
#include "harness/report/message.h"
#include "harness/run/capture.h"
#include "harness/run/condition.h"
#include "harness/run/judge.h"
#include "harness/run/lawful.h"
#include "harness/run/needs.h"
#include "harness/scenario/expand.h"
#include "harness/target/plan/client.h"

#define CRASH_NOTICE_MS 500

/* The client */

static void hang_up(struct step *step)
{
    http_call_cancel(step->call);
    step->call = NULL;
}

static void leave_if_due(struct step *step)
{
    const struct yamlx *condition = yamlx_get(step->node, "leave_after");
    if (!step->call || !condition || !condition_holds(step, condition))
        return;
    hang_up(step);
    step->has_left = step->trial->has_disturbed = true;
    evidence_left(&step->trial->evidence);
}

static void on_head(void *arg, const struct http_reply *reply)
{
    struct step *step = arg;
    step->status = reply->status;
    headers_add_all(&step->reply_headers, &reply->headers);
    step->is_stream = reply->status == 200 &&
                      plan_stream_is_asked_for(step->request.method, step->request.path) &&
                      headers_have_media_type(&reply->headers, "text/event-stream");
    if (!step->is_stream) {
        char *summary = buf_format("HTTP %d", reply->status);
        evidence_got(&step->trial->evidence, summary, NULL);
        free(summary);
    }
}

static void on_data(void *arg, struct span bytes)
{
    struct step *step = arg;
    struct trial *trial = step->trial;
    buf_add(&step->reply, bytes);
    if (!step->is_stream || trial_has_failed(trial) || (step->plan && step->plan->fault.message[0]))
        return;

    struct error error;
    size_t known = step->stream.count;
    bool is_valid = plan_stream_feed(&step->stream, bytes, &error);
    for (size_t i = known; i < step->stream.count; i++)
        evidence_got(&trial->evidence, step->stream.events[i].name, step->stream.events[i].data);
    if (!is_valid && step->plan) {
        step->plan->fault = error;
    } else if (!is_valid) {
        if (!step->stream.is_last_at_fault)
            evidence_got(&trial->evidence, "what is no event", NULL);
        judge_fail_stream(step, error.message);
        return;
    }
    leave_if_due(step);
    trial_wake(trial);
}

static void on_end(void *arg, const struct http_reply *reply)
{
    struct step *step = arg;
    step->call = NULL;
    if (step->stage == STEP_CALLING && !step->status && yamlx_get(step->node, "refused"))
        step->got_no_reply = true;
    else if (reply->outcome != HTTP_COMPLETE)
        error_set(&step->broken, "%s: %s",
                  step->stage == STEP_BARRIER ? "GET /health failed after this step"
                  : step->status              ? "the reply broke off"
                                              : "no reply came",
                  reply->error.message);
    lawful_end_reply(step);
    trial_wake(step->trial);
}

static void on_timeout(void *arg)
{
    struct step *step = arg;
    step->is_overdue = true;
    trial_wake(step->trial);
}

static void enter(struct step *step, enum step_stage stage, uint64_t timeout_ms)
{
    step->stage = stage;
    step->is_overdue = false;
    timer_start(step->timer, gateway_scale_ms(step->trial->launch, timeout_ms));
}

static void send_request(struct step *step)
{
    struct trial *trial = step->trial;
    const struct request *request = &step->request;
    char *url = buf_format("%s%s", trial->gateway->url, request->path);
    struct http_call_options options = {
        .method = request->method,
        .url = url,
        .headers = &request->headers,
        .body = request->has_body ? buf_span(&request->body) : span_of(NULL),
        .max_reply_bytes = STEP_MAX_REPLY_BYTES,
        .at_most_once = true,
        .on_head = on_head,
        .on_data = on_data,
        .on_end = on_end,
        .arg = step,
    };
    step->call = http_call_start(trial->gateway->client, &options);
    free(url);
    step->mark = evidence_sent(&trial->evidence, request->method, request->path);
    lawful_begin_step(step);
    enter(step, STEP_CALLING, STEP_TIMEOUT_MS);
}

/* Life cycle */

static void pay(struct step *step)
{
    struct trial *trial = step->trial;
    struct error error;
    json_t *terms = yamlx_to_json(step->opening), *payment = NULL;
    const char *name = yamlx_text(step->opening, "agent");
    const struct trial_agent *agent = trial_find_agent(trial, name);
    if (agent)
        payment = mock_agent_make_payment(agent->mock, terms, &error);
    else
        error_set(&error, "there is no agent %s", name);
    json_decref(terms);

    if (payment)
        json_object_set_new(trial->captures, yamlx_text(step->opening, "as"), payment);
    else
        trial_fail(trial, step->opening, step->title, "%s", error.message);
    step->stage = STEP_DONE;
}

static void send_signal(struct step *step)
{
    struct span name = yamlx_span(step->opening);
    int number = span_is(name, "TERM") ? SIGTERM : span_is(name, "INT") ? SIGINT : SIGHUP;
    evidence_sent(&step->trial->evidence, "signal", step->opening->text);
    gateway_signal(step->trial->gateway, number);
    step->trial->has_disturbed = true;
    enter(step, STEP_SETTLING, STEP_SETTLE_TIMEOUT_MS);
}

static void write_files(struct step *step)
{
    struct error error;
    json_t *files = yamlx_to_json(step->opening);
    if (!gateway_change_files(step->trial->gateway, files, &error))
        trial_fail(step->trial, step->opening, step->title, "%s", error.message);
    json_decref(files);
    step->trial->has_disturbed = true;
    enter(step, STEP_SETTLING, STEP_SETTLE_TIMEOUT_MS);
}

static void call_gateway(struct step *step)
{
    const struct sequence *sequence =
        step->parent ? &step->parent->meanwhile : &step->trial->sequence;
    if (request_build(&step->request, step->trial, step->node, sequence->memory, step->title))
        send_request(step);
}

static void open_step(struct step *step)
{
    static const struct {
        const char *key;
        void (*open)(struct step *step);
    } openings[] = {
        {"plan", call_gateway},  {"request", call_gateway}, {"pay", pay},
        {"signal", send_signal}, {"write", write_files},
    };
    for (size_t i = 0; i < COUNT_OF(openings) && !step->opening; i++) {
        step->opening = yamlx_get(step->node, openings[i].key);
        if (step->opening)
            openings[i].open(step);
    }
}

static struct step *step_start(struct trial *trial, const struct yamlx *written, size_t number,
                               struct step *parent)
{
    struct step *step = mem_alloc(sizeof *step);
    step->trial = trial;
    step->parent = parent;
    step->written = written;
    step->title =
        parent ? buf_format("%s.%zu", parent->title, number) : buf_format("step %zu", number);
    step->timer = timer_new(trial->launch->loop, on_timeout, step);
    step->first_entry = number == 1 && !parent ? 0 : journal_count(trial->journal);
    step->end_entry = SIZE_MAX;
    gateway_catch_up_log(trial->gateway);
    step->log_start = gateway_log_position(trial->gateway);

    struct error error;
    step->node = expand_step(written, trial->captures, &error);
    if (!step->node) {
        trial_fail_at_error(trial, step->title, &error);
        return step;
    }
    step->meanwhile.steps = yamlx_get(written, "meanwhile");
    turns_init(&step->turns, yamlx_get(step->node, "llm"));
    open_step(step);
    return step;
}

static void keep_exchange(struct step *step)
{
    if (!step->mark)
        return;
    struct buf *out = &step->trial->evidence.exchanges;
    buf_printf(out, "=== %s: %s %s\n", step->title, step->request.method, step->request.path);
    evidence_keep_message(&step->trial->evidence, &step->request.headers, &step->request.body);
    if (step->status) {
        buf_printf(out, "--- HTTP %d\n", step->status);
        evidence_keep_message(&step->trial->evidence, &step->reply_headers, &step->reply);
    }
    const struct request *request = &step->request;
    evidence_attach(&step->trial->evidence, step->mark,
                    message_request(request->method, request->path, &request->headers,
                                    buf_span(&request->body)),
                    message_reply(step->status, &step->reply_headers, buf_span(&step->reply)));
    step->mark = 0;
}

void step_free(struct step *step)
{
    if (!step)
        return;
    step_free(step->meanwhile.current);
    json_decref(step->meanwhile.memory);
    hang_up(step);
    lawful_end_step(step);
    keep_exchange(step);
    timer_free(step->timer);
    turns_release(&step->turns);
    request_release(&step->request);
    plan_stream_release(&step->stream);
    headers_release(&step->reply_headers);
    buf_release(&step->reply);
    yamlx_free(step->node);
    free(step->title);
    free(step);
}

struct step *step_innermost(const struct sequence *sequence)
{
    struct step *step = sequence->current;
    while (step && step->meanwhile.current)
        step = step->meanwhile.current;
    return step;
}

/* Stages */

static void await_reply(struct step *step)
{
    leave_if_due(step);
    if (step->plan && !step->call) {
        lawful_end_reply(step);
        step->broken.message[0] = '\0';
    }
    if (step->call) {
        if (step->is_overdue)
            judge_fail_timeout(step, step->status ? "the reply to end" : "a reply");
    } else if (step->broken.message[0]) {
        enter(step, STEP_BROKEN, CRASH_NOTICE_MS);
    } else if (judge_reply(step)) {
        enter(step, STEP_SETTLING, STEP_SETTLE_TIMEOUT_MS);
    }
}

static void raise_barrier(struct step *step)
{
    if (!step->trial->gateway->stop_signal)
        step->call = gateway_call_health(step->trial->gateway, on_end, step);
    enter(step, STEP_BARRIER, STEP_TIMEOUT_MS);
}

/* No event says that nothing more will come, so this waits for time. It is not scaled. */
static void settle(struct step *step)
{
    if (!step->is_overdue && !judge_all_has_come(step))
        return;
    step->requests_settled = step->turns.requests;
    uint64_t quiet_ms = step->trial->options->profile->quiet_ms;
    if (!needs_counts(step->node) || quiet_ms == 0) {
        raise_barrier(step);
        return;
    }
    step->stage = STEP_LISTENING;
    step->is_overdue = false;
    timer_start(step->timer, quiet_ms);
}

static void await_barrier(struct step *step)
{
    if (step->call) {
        if (step->is_overdue)
            judge_fail_timeout(step, "an answer to GET /health after this step");
    } else if (step->broken.message[0]) {
        enter(step, STEP_BROKEN, CRASH_NOTICE_MS);
    } else if (step->turns.requests > step->requests_settled &&
               turns_first_unabandoned(&step->turns)) {
        enter(step, STEP_SETTLING, STEP_SETTLE_TIMEOUT_MS); /* its close may be on its way too */
    } else {
        gateway_catch_up_log(step->trial->gateway);
        if (judge_aftermath(step) && capture_take(step))
            step->stage = STEP_DONE;
    }
}

static void advance_stage(struct step *step)
{
    switch (step->stage) {
    case STEP_CALLING:
        await_reply(step);
        break;
    case STEP_SETTLING:
        settle(step);
        break;
    case STEP_LISTENING:
        if (step->is_overdue)
            raise_barrier(step);
        break;
    case STEP_BARRIER:
        await_barrier(step);
        break;
    case STEP_BROKEN:
        if (step->is_overdue)
            judge_fail_stream(step, step->broken.message);
        break;
    case STEP_DONE:
        break;
    }
}

/* A step stands still while its `meanwhile` runs, and has its whole time again afterwards. */
static bool step_advance(struct step *step)
{
    if (step->meanwhile_state == MEANWHILE_RUNNING) {
        if (!step_advance_sequence(step->trial, &step->meanwhile, step))
            return false;
        step->meanwhile_state = MEANWHILE_ENDED;
        enter(step, step->stage, STEP_TIMEOUT_MS);
        wait_for_look_again(step->trial->wait_for);
    }
    enum step_stage before;
    do {
        before = step->stage;
        advance_stage(step);
    } while (step->stage != before);
    return step->stage == STEP_DONE;
}

static bool is_continued(const struct sequence *sequence)
{
    for (size_t i = sequence->begun; i < sequence->steps->count; i++)
        if (yamlx_get(sequence->steps->items[i], "plan"))
            return yamlx_get(sequence->steps->items[i], "continues") != NULL;
    return false;
}

static void remember(struct sequence *sequence, const struct step *step)
{
    if (yamlx_get(step->node, "plan") && is_continued(sequence)) {
        json_decref(sequence->memory);
        sequence->memory = client_remember(step);
    }
}

/* A client that leaves sets off traffic of its own, which no earlier step's counts foresaw. */
static void end_step(struct step *step)
{
    struct trial_late *late = &step->trial->late;
    step->trial->has_disturbed |= turns_are_left(&step->turns);
    bool counts = !step->parent && needs_counts(step->node);
    if (counts || step->has_left) {
        step_free(late->step);
        late->step = NULL;
    }
    if (!counts) {
        step_free(step);
        return;
    }
    lawful_end_step(step);
    keep_exchange(step);
    timer_stop(step->timer);
    step->end_entry = journal_count(step->trial->journal);
    late->step = step;
}

bool step_advance_sequence(struct trial *trial, struct sequence *sequence, struct step *parent)
{
    for (;;) {
        if (trial_has_failed(trial) || (sequence->current && !step_advance(sequence->current)))
            return false;
        if (sequence->current) {
            remember(sequence, sequence->current);
            end_step(sequence->current);
        }
        sequence->current = NULL;
        if (sequence->begun == sequence->steps->count)
            return true;
        const struct yamlx *next = sequence->steps->items[sequence->begun++];
        sequence->current = step_start(trial, next, sequence->begun, parent);
    }
}
