#include "harness/record/expected.h"

#include <stdio.h>

#include "harness/a2a/view.h"
#include "harness/snapshot/completion.h"
#include "harness/snapshot/workdir.h"
#include "harness/traffic/marks.h"
#include "src/base/file.h"

struct expected_writer {
    struct made_up *made_up;
    bool has_sources;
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

struct expected_writer *expected_writer_new(const json_t *setup)
{
    struct expected_writer *writer = mem_alloc(sizeof *writer);
    *writer = (struct expected_writer){made_up_new(setup), workdir_has_sources(setup)};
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

static struct snapshot *add_exchange(struct snapshots *snapshots,
                                     const struct fixture_exchange *exchange, size_t *llm_requests)
{
    const struct snapshot_request request = {exchange->request.method, exchange->request.target,
                                             &exchange->request.headers,
                                             buf_span(&exchange->request.body)};
    struct span reply = buf_span(&exchange->response.body);
    made_up_note_sent(snapshots->made_up, request.body);
    if (strcmp(exchange->party, SNAPSHOTS_LLM_PARTY) != 0) {
        made_up_note_given(snapshots->made_up, reply);
        return snapshots_add_agent_request(snapshots, exchange->party, &request);
    }
    struct snapshot *snapshot = snapshots_add_llm_request(snapshots, ++*llm_requests, &request);
    json_t *said = completion_read(request.target, reply);
    made_up_note_given_value(snapshots->made_up, said);
    json_decref(said);
    return snapshot;
}

static void add_plan(struct snapshots *snapshots, const struct expected_plan *plan)
{
    const struct fixture_exchange *first = plan->exchanges;
    struct error not_json;
    json_t *asked = jsonx_parse(buf_span(&first->request.body), &not_json);
    made_up_note_given_value(snapshots->made_up, asked);
    json_decref(asked);

    struct calls calls = {0};
    size_t llm_requests = 0;
    for (const struct fixture_exchange *at = first + 1; at < first + plan->count; at++) {
        if (strcmp(at->party, first->party) == 0)
            continue;
        struct snapshot *snapshot = add_exchange(snapshots, at, &llm_requests);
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
    snapshots_add_stream(snapshots, plan->stream);
}

json_t *expected_write(struct expected_writer *writer, const struct expected_plan *plan,
                       const char *folder, struct error *error)
{
    made_up_begin_step(writer->made_up, plan->number, plan->exchanges[0].arrived_ms, NULL);
    made_up_run_until(writer->made_up, plan->exchanges[plan->count - 1].arrived_ms);
    struct snapshots snapshots = {SNAPSHOTS_FORMAT, jsonx_share(plan->aliases), writer->made_up};
    add_plan(&snapshots, plan);
    snapshots_mask(&snapshots);

    struct buf written = {0}, text = {0};
    snapshots_write(&snapshots, &written);
    marks_add_unified(buf_span(&written), &text);
    buf_release(&written);
    char *path = file_join(folder, SNAPSHOTS_FILE);
    json_t *facts = NULL;
    if (file_write(path, buf_span(&text), error))
        facts = json_pack("{sO sI so sb}", SNAPSHOTS_ALIASES, plan->aliases, SNAPSHOTS_STEP,
                          (json_int_t)plan->number, SNAPSHOTS_MADE_UP,
                          made_up_take_names(writer->made_up), SNAPSHOTS_HAD_SOURCES,
                          writer->has_sources);
    free(path);
    buf_release(&text);
    snapshots_release(&snapshots);
    return facts;
}
