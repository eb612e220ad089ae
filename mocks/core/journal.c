#include "mocks/core/journal.h"

#include <string.h>

struct journal {
    struct loop *loop;
    struct timer *notify; /* NULL if nobody listens */
    size_t begun;

    struct journal_entry **entries;
    size_t count;
    size_t bytes, max_bytes;

    FILE *file; /* if set, `entries` stays empty */
    bool failed;
};

struct journal *journal_new(struct loop *loop, loop_callback *changed, void *arg)
{
    struct journal *journal = mem_alloc(sizeof *journal);
    journal->loop = loop;
    journal->max_bytes = JOURNAL_MAX_BYTES;
    journal->notify = changed ? timer_new(loop, changed, arg) : NULL;
    return journal;
}

struct journal *journal_new_streaming(struct loop *loop, FILE *file, loop_callback *failed,
                                      void *arg)
{
    struct journal *journal = journal_new(loop, failed, arg);
    journal->file = file;
    return journal;
}

static void free_entry(struct journal_entry *entry)
{
    free(entry->party);
    free(entry->summary);
    free(entry->request.method);
    free(entry->request.target);
    free(entry->request.path);
    headers_release(&entry->request.headers);
    buf_release(&entry->request.body);
    json_decref(entry->json);
    json_decref(entry->message);
    free(entry->refusal);
    if (entry->reading)
        entry->free_reading(entry->reading);
    headers_release(&entry->reply_headers);
    buf_release(&entry->reply);
    free(entry);
}

void journal_free(struct journal *journal)
{
    if (!journal)
        return;
    for (size_t i = 0; i < journal->count; i++)
        free_entry(journal->entries[i]);
    free(journal->entries);
    timer_free(journal->notify);
    free(journal);
}

size_t journal_count(const struct journal *journal)
{
    return journal->count;
}

const struct journal_entry *journal_at(const struct journal *journal, size_t index)
{
    return index < journal->count ? journal->entries[index] : NULL;
}

void journal_set_max_bytes(struct journal *journal, size_t max_bytes)
{
    journal->max_bytes = max_bytes;
}

size_t journal_max_bytes(const struct journal *journal)
{
    return journal->max_bytes;
}

bool journal_is_full(const struct journal *journal)
{
    return journal->bytes >= journal->max_bytes;
}

static void notify(struct journal *journal)
{
    if (journal->notify)
        timer_start(journal->notify, 0);
}

static size_t size_of_request(const struct http_request *request)
{
    size_t size = strlen(request->target) + request->body.size;
    for (size_t i = 0; i < request->headers.count; i++)
        size += strlen(request->headers.fields[i].name) + strlen(request->headers.fields[i].value);
    return size;
}

struct journal_entry *journal_begin(struct journal *journal, const char *party,
                                    const struct http_request *request)
{
    struct journal_entry *entry = mem_alloc(sizeof *entry);
    entry->number = ++journal->begun;
    entry->party = mem_strdup(party);
    entry->summary = mem_strdup("");
    entry->started_ms = loop_now_ms(journal->loop);
    entry->request.method = mem_strdup(request->method);
    entry->request.target = mem_strdup(request->target);
    entry->request.path = mem_strdup(request->path);
    entry->request.body_too_large = request->body_too_large;
    headers_add_all(&entry->request.headers, &request->headers);
    buf_add(&entry->request.body, buf_span(&request->body));
    if (!journal->file) {
        journal->entries = mem_grow(journal->entries, journal->count, sizeof *journal->entries);
        journal->entries[journal->count++] = entry;
        journal->bytes += sizeof *entry + size_of_request(request);
        notify(journal);
    }
    return entry;
}

/* Flushes each line, so that whoever has had a reply can soon read its entry. */
static void write_line(struct journal *journal, const struct journal_entry *entry)
{
    json_t *json = journal_entry_to_json(entry);
    struct buf line = {0};
    jsonx_write(&line, json);
    buf_add_char(&line, '\n');
    if (fwrite(line.data, 1, line.size, journal->file) != line.size || fflush(journal->file)) {
        journal->failed = true;
        notify(journal);
    }
    buf_release(&line);
    json_decref(json);
}

void journal_end(struct journal *journal, struct journal_entry *entry)
{
    entry->ended = true;
    entry->ended_ms = loop_now_ms(journal->loop);
    if (!journal->file) {
        journal->bytes += entry->reply.size;
        notify(journal);
        return;
    }
    if (!journal->failed)
        write_line(journal, entry);
    free_entry(entry);
}
