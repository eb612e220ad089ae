#include "harness/run/evidence.h"

#include <string.h>
#include <unistd.h>

#include "harness/report/message.h"
#include "src/base/file.h"

#define CLIENT_FILE "client.txt"
#define SESSION_FILE "session.yaml"
#define MOCKS_FILE "mocks.jsonl"

/* Either a mock's entry, whose summary may still grow, or something of the client's. */
struct evidence_mark {
    const struct journal_entry *entry;
    uint64_t at_ms;
    bool from_client;
    char *summary;
    size_t times;
    json_t *events; /* a list of their data; NULL if it is no event */
    char *request, *reply;
};

void evidence_release(struct evidence *evidence)
{
    for (size_t i = 0; i < evidence->count; i++) {
        free(evidence->marks[i].summary);
        json_decref(evidence->marks[i].events);
        free(evidence->marks[i].request);
        free(evidence->marks[i].reply);
    }
    free(evidence->marks);
    buf_release(&evidence->exchanges);
    *evidence = (struct evidence){0};
}

static void add_mark(struct evidence *evidence, struct evidence_mark mark)
{
    evidence->marks = mem_grow(evidence->marks, evidence->count, sizeof mark);
    evidence->marks[evidence->count++] = mark;
}

static void mark_new_entries(struct evidence *evidence)
{
    while (evidence->entries_marked < journal_count(evidence->journal)) {
        const struct journal_entry *entry =
            journal_at(evidence->journal, evidence->entries_marked++);
        add_mark(evidence, (struct evidence_mark){.entry = entry, .at_ms = entry->started_ms});
    }
}

/* Takes `summary`. */
static void mark_client(struct evidence *evidence, bool from_client, char *summary)
{
    mark_new_entries(evidence);
    struct evidence_mark *last = evidence->count ? &evidence->marks[evidence->count - 1] : NULL;
    if (last && last->summary && !from_client && strcmp(last->summary, summary) == 0) {
        last->times++;
        free(summary);
        return;
    }
    add_mark(evidence,
             (struct evidence_mark){NULL, loop_now_ms(evidence->loop), from_client, summary, 1});
}

size_t evidence_sent(struct evidence *evidence, const char *method, const char *path)
{
    mark_client(evidence, true, buf_format("%s %s", method, path));
    return evidence->count;
}

void evidence_got(struct evidence *evidence, const char *summary, const json_t *data)
{
    mark_client(evidence, false, mem_strdup(summary));
    struct evidence_mark *mark = &evidence->marks[evidence->count - 1];
    if (data && !mark->events)
        mark->events = mem_check(json_array());
    if (data)
        json_array_append_new(mark->events, jsonx_share(data));
}

void evidence_attach(struct evidence *evidence, size_t mark, char *request, char *reply)
{
    evidence->marks[mark - 1].request = request;
    evidence->marks[mark - 1].reply = reply;
}

void evidence_left(struct evidence *evidence)
{
    mark_client(evidence, true, mem_strdup("hangs up"));
}

void evidence_keep_message(struct evidence *evidence, const struct headers *headers,
                           const struct buf *body)
{
    struct buf *out = &evidence->exchanges;
    for (size_t i = 0; i < headers->count; i++)
        buf_printf(out, "%s: %s\n", headers->fields[i].name, headers->fields[i].value);
    buf_add_char(out, '\n');
    buf_add(out, buf_span(body));
    buf_add_text(out, "\n\n");
}

void evidence_blame(struct evidence *evidence, const struct journal_entry *entry)
{
    mark_new_entries(evidence);
    evidence->blamed = evidence->count;
    while (evidence->blamed > 0 && evidence->marks[evidence->blamed - 1].entry != entry)
        evidence->blamed--;
}

static bool holds(json_t *whole, const json_t *value)
{
    bool found = whole == value;
    for (size_t i = 0; !found && i < json_array_size(whole); i++)
        found = holds(json_array_get(whole, i), value);
    for (void *at = json_object_iter(whole); !found && at; at = json_object_iter_next(whole, at))
        found = holds(json_object_iter_value(at), value);
    return found;
}

/* There is only one true, one false and one null, so they are no sign of where they came from. */
void evidence_blame_holder(struct evidence *evidence, const json_t *value)
{
    if (!value || json_is_boolean(value) || json_is_null(value))
        return;
    for (size_t i = 0; i < evidence->count; i++)
        if (holds(evidence->marks[i].events, value))
            evidence->blamed = i + 1;
}

void evidence_note_source(const struct evidence *evidence, struct failure *failure,
                          struct span text)
{
    for (size_t i = journal_count(evidence->journal); i-- > 0;) {
        const struct journal_entry *entry = journal_at(evidence->journal, i);
        if (entry->kind == JOURNAL_COMPLETION)
            continue;
        struct error not_json;
        json_t *reply = jsonx_parse(buf_span(&entry->reply), &not_json);
        char *path = reply ? match_locate(reply, text) : NULL;
        json_decref(reply);
        if (path) {
            failure_note(failure, "that text does appear in %s's reply, at %s", entry->party,
                         path + (path[0] == '.'));
            free(path);
            return;
        }
    }
}

void evidence_note_refusal(const struct evidence *evidence, struct failure *failure)
{
    for (size_t i = 0; i < journal_count(evidence->journal); i++) {
        const struct journal_entry *entry = journal_at(evidence->journal, i);
        if (entry->refusal && entry->kind != JOURNAL_COMPLETION) {
            failure_note(failure, "%s refused a request: %s", entry->party, entry->refusal);
            return;
        }
    }
}

static struct moment *add_moment(struct result *result, const struct evidence_mark *mark,
                                 const char *target, uint64_t at_ms)
{
    if (mark->entry)
        return result_add_moment(result, at_ms, target, mark->entry->party, "%s",
                                 mark->entry->summary);
    if (mark->from_client)
        return result_add_moment(result, at_ms, "client", target, "%s", mark->summary);
    if (mark->times == 1)
        return result_add_moment(result, at_ms, target, "client", "%s", mark->summary);
    return result_add_moment(result, at_ms, target, "client", "%s, %zu times", mark->summary,
                             mark->times);
}

static char *describe_events(const struct evidence_mark *mark)
{
    struct buf lines = {0};
    size_t count = json_array_size(mark->events);
    for (size_t i = 0; i < count && lines.size <= MESSAGE_MAX_BODY_BYTES; i++) {
        jsonx_write(&lines, json_array_get(mark->events, i));
        buf_add_char(&lines, '\n');
    }
    char *detail = message_new(mark->summary, &(struct headers){0}, buf_span(&lines));
    buf_release(&lines);
    return detail;
}

static void add_messages(struct moment *moment, const struct evidence_mark *mark)
{
    const struct journal_entry *entry = mark->entry;
    if (entry) {
        const struct http_request *request = &entry->request;
        moment->detail = message_request(request->method, request->target, &request->headers,
                                         buf_span(&request->body));
        moment->reply =
            message_reply(entry->status, &entry->reply_headers, buf_span(&entry->reply));
    } else if (mark->events) {
        moment->detail = describe_events(mark);
    } else {
        moment->detail = mem_strdup(mark->request);
        moment->reply = mem_strdup(mark->reply);
    }
}

void evidence_add_timeline(struct evidence *evidence, struct result *result)
{
    mark_new_entries(evidence);
    for (size_t i = 0; i < evidence->count; i++) {
        const struct evidence_mark *mark = &evidence->marks[i];
        struct moment *moment =
            add_moment(result, mark, evidence->target, mark->at_ms - evidence->marks[0].at_ms);
        moment->failed = i + 1 == evidence->blamed;
        add_messages(moment, mark);
    }
}

/* An id may be any path, and must not lead out of the results folder. */
static char *folder_for(const struct result *result, const char *results_folder)
{
    struct buf path = {0};
    buf_add_text(&path, results_folder);
    struct span rest = span_of(result->id), part;
    while (span_split(&rest, '/', &part))
        if (part.size > 0)
            buf_printf(&path, "/%.*s", SPAN_ARGS(span_is(part, "..") ? span_of("__") : part));
    return buf_take(&path);
}

static bool save_file(const char *folder, const char *name, struct span bytes, struct error *error)
{
    char *path = file_join(folder, name);
    bool ok = file_write(path, bytes, error);
    free(path);
    return ok;
}

static bool save_clean(const char *folder, const char *name, struct span bytes,
                       struct redactor *redactor, struct error *error)
{
    struct buf clean = {0};
    redactor_add_clean(redactor, bytes, &clean);
    bool ok = save_file(folder, name, buf_span(&clean), error);
    buf_release(&clean);
    return ok;
}

static bool save_traffic(const struct evidence *evidence, const char *folder,
                         struct redactor *redactor, struct error *error)
{
    struct buf lines = {0};
    for (size_t i = 0; i < journal_count(evidence->journal); i++) {
        json_t *entry = journal_entry_to_json(journal_at(evidence->journal, i));
        jsonx_write(&lines, entry);
        buf_add_char(&lines, '\n');
        json_decref(entry);
    }
    bool ok = save_clean(folder, MOCKS_FILE, buf_span(&lines), redactor, error) &&
              save_clean(folder, CLIENT_FILE, buf_span(&evidence->exchanges), redactor, error);
    buf_release(&lines);
    return ok;
}

void evidence_save(struct result *result, const char *results_folder,
                   const struct evidence *evidence, const char *target, struct span log,
                   struct redactor *redactor)
{
    if (!results_folder)
        return;
    struct error error;
    char *folder = folder_for(result, results_folder);
    char *log_file = buf_format("%s.log", target);
    if (save_clean(folder, log_file, log, redactor, &error) &&
        (!evidence || save_traffic(evidence, folder, redactor, &error)))
        result->traffic = buf_format("%s/", folder);
    else
        failure_note(result->failure, "the traffic could not be saved: %s", error.message);
    free(log_file);
    free(folder);
}

void evidence_save_session(struct result *result, const char *results_folder, struct span scenario)
{
    if (!results_folder)
        return;
    struct error error;
    struct place *place = &result->failure->place;
    char *folder = folder_for(result, results_folder);
    if (save_file(folder, SESSION_FILE, scenario, &error)) {
        free(place->path);
        place->path = file_join(folder, SESSION_FILE);
        result->session = mem_strdup(place->path);
    } else {
        failure_note(result->failure, "the session could not be saved: %s", error.message);
    }
    free(folder);
}

void evidence_discard(const struct result *result, const char *results_folder)
{
    static const char *const names[] = {"gateway.log", "target.log", CLIENT_FILE, MOCKS_FILE,
                                        SESSION_FILE};
    if (!results_folder)
        return;
    char *folder = folder_for(result, results_folder);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char *path = file_join(folder, names[i]);
        unlink(path);
        free(path);
    }
    rmdir(folder);
    free(folder);
}
