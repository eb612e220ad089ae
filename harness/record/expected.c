#include "harness/record/expected.h"

#include <stdio.h>

#include "harness/a2a/view.h"
#include "harness/snapshot/completion.h"
#include "harness/snapshot/workdir.h"
#include "harness/traffic/marks.h"
#include "src/base/file.h"

struct expected_writer {
    const struct tape *tape;
    struct made_up *made_up;
};

/* An LLM request; or a message, with the polls for its task. It is open until the last reply. */
struct call {
    const struct fixture_exchange *exchange;
    struct snapshot *snapshot;
    size_t answered;
};

struct calls {
    struct call *items; /* in order of arrival */
    size_t count;
};

struct expected_writer *expected_writer_new(const struct tape *tape)
{
    struct expected_writer *writer = mem_alloc(sizeof *writer);
    *writer = (struct expected_writer){tape, made_up_new(tape->setup)};
    return writer;
}

void expected_writer_free(struct expected_writer *writer)
{
    if (!writer)
        return;
    made_up_free(writer->made_up);
    free(writer);
}

/* Overlaps */

static void extend_polled_call(struct calls *calls, const struct fixture_exchange *exchange)
{
    struct error not_json;
    json_t *request = jsonx_parse(buf_span(&exchange->request.body), &not_json);
    bool is_poll = operation_of_method(jsonx_text(request, "method")) == OP_GET;
    const char *task = is_poll ? view_named_task(json_object_get(request, "params")) : NULL;
    for (size_t i = calls->count; task && i-- > 0;) {
        const struct fixture_exchange *sent = calls->items[i].exchange;
        if (strcmp(sent->party, exchange->party) == 0 &&
            view_mentions_task(buf_span(&sent->request.body), buf_span(&sent->response.body),
                               task)) {
            calls->items[i].answered = exchange->answered;
            break;
        }
    }
    json_decref(request);
}

/* Marks each set of calls that were open together, unless the next call joined all of them. */
static void mark_overlaps(const struct calls *calls)
{
    size_t marks = 0;
    for (size_t last = 0; last < calls->count; last++) {
        size_t now = calls->items[last].exchange->arrival, open = 0;
        size_t next = last + 1 < calls->count ? calls->items[last + 1].exchange->arrival : SIZE_MAX;
        bool one_ends = false;
        for (size_t i = 0; i <= last; i++) {
            open += calls->items[i].answered >= now;
            one_ends |= calls->items[i].answered >= now && calls->items[i].answered < next;
        }
        if (open < 2 || !one_ends)
            continue;
        char name[24];
        snprintf(name, sizeof name, "%zu", ++marks);
        for (size_t i = 0; i <= last; i++)
            if (calls->items[i].answered >= now)
                json_object_set_new(calls->items[i].snapshot->overlaps, name, json_true());
    }
}

/* Snapshots */

static struct snapshot *add_exchange(struct snapshots *snapshots, const struct tape *tape,
                                     const struct fixture_exchange *exchange, size_t *llm_requests)
{
    const struct snapshot_request request = {exchange->request.method, exchange->request.target,
                                             &exchange->request.headers,
                                             buf_span(&exchange->request.body)};
    struct span reply = buf_span(&exchange->response.body);
    made_up_note_sent(snapshots->made_up, request.body);
    if (strcmp(exchange->party, SNAPSHOTS_LLM_PARTY) != 0) {
        made_up_note_given(snapshots->made_up, reply);
        return steps_is_service(tape, exchange->party)
                   ? snapshots_add_service_request(snapshots, exchange->party, &request)
                   : snapshots_add_agent_request(snapshots, exchange->party, &request);
    }
    if (!steps_is_llm_turn(exchange))
        return snapshots_add_aside(snapshots, &request);
    struct snapshot *snapshot = snapshots_add_llm_request(snapshots, ++*llm_requests, &request);
    json_t *said = completion_read(request.target, reply);
    made_up_note_given_value(snapshots->made_up, said);
    json_decref(said);
    return snapshot;
}

static void add_step(struct snapshots *snapshots, const struct tape *tape,
                     const struct recorded_step *step)
{
    const struct fixture_exchange *first = step->first;
    struct error not_json;
    json_t *asked = jsonx_parse(buf_span(&first->request.body), &not_json);
    made_up_note_given_value(snapshots->made_up, asked);
    json_decref(asked);

    struct calls calls = {0};
    size_t llm_requests = 0;
    for (const struct fixture_exchange *at = first + 1; at < step->end; at++) {
        if (strcmp(at->party, first->party) == 0)
            continue;
        struct snapshot *snapshot = add_exchange(snapshots, tape, at, &llm_requests);
        if (snapshot && snapshot->kind != SNAPSHOT_OTHER_REQUEST) {
            calls.items = mem_grow(calls.items, calls.count, sizeof *calls.items);
            calls.items[calls.count++] = (struct call){at, snapshot, at->answered};
        } else {
            extend_polled_call(&calls, at);
        }
    }
    mark_overlaps(&calls);
    free(calls.items);
    made_up_note_sent(snapshots->made_up, buf_span(&first->response.body));
    if (step->account)
        snapshots_add_account(snapshots, step->account);
    else
        snapshots_add_stream(snapshots, &step->stream);
}

/* A new object. A path of the user's machine is kept only if the step's traffic has it anyway. */
static json_t *quoted_aliases(const json_t *aliases, const struct recorded_step *step)
{
    json_t *quoted = json_object(), *to;
    const char *from;
    json_object_foreach ((json_t *)aliases, from, to) {
        bool is_kept = from[0] != '/' || !step->account;
        for (const struct fixture_exchange *at = step->first; !is_kept && at < step->end; at++)
            is_kept = span_contains(buf_span(&at->request.body), from) ||
                      span_contains(buf_span(&at->response.body), from);
        if (is_kept)
            json_object_set_nocheck(quoted, from, to);
    }
    return quoted;
}

static void add_timing(json_t *facts, const struct recorded_step *step)
{
    int64_t end_ms = step->late < step->end ? step->end[-1].arrived_ms : step->first->ended_ms;
    json_object_set_new(facts, SNAPSHOTS_TOOK_MS, json_integer(end_ms - step->first->arrived_ms));
    if (step->late < step->end)
        json_object_set_new(facts, SNAPSHOTS_WENT_ON, json_true());
}

json_t *expected_write(struct expected_writer *writer, const struct recorded_step *step,
                       size_t number, const char *folder, struct error *error)
{
    const struct tape *tape = writer->tape;
    made_up_begin_step(writer->made_up, number, step->first->arrived_ms, NULL);
    made_up_run_until(writer->made_up, step->end[-1].arrived_ms);
    struct snapshots snapshots = {SNAPSHOTS_FORMAT, quoted_aliases(tape->aliases, step),
                                  writer->made_up, step->account != NULL};
    add_step(&snapshots, tape, step);
    snapshots_mask(&snapshots);

    struct buf written = {0}, text = {0};
    snapshots_write(&snapshots, &written);
    marks_add_unified(buf_span(&written), &text);
    buf_release(&written);
    char *path = file_join(folder, SNAPSHOTS_FILE);
    json_t *facts = NULL;
    if (file_write(path, buf_span(&text), error))
        facts =
            json_pack("{sO sI so sb}", SNAPSHOTS_ALIASES, snapshots.aliases, SNAPSHOTS_STEP,
                      (json_int_t)number, SNAPSHOTS_MADE_UP, made_up_take_names(writer->made_up),
                      SNAPSHOTS_HAD_SOURCES, workdir_has_sources(tape->setup));
    if (facts)
        add_timing(facts, step);
    free(path);
    buf_release(&text);
    snapshots_release(&snapshots);
    return facts;
}
