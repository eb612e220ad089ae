#include "harness/cli/record/writer.h"

#include <stdio.h>

#include "harness/record/save.h"
#include "harness/record/steps.h"
#include "harness/traffic/shell.h"
#include "src/base/timestamp.h"
#include "src/base/version.h"

/*
 * A secret may be learnt after an exchange that quotes it, so a save may have to clean all of the
 * traffic. It holds up the proxies, and is followed by a rest of this many times its length.
 */
#define REST_PER_SAVE 5
#define RETRY_MS 1000

void record_say(struct redactor *redactor, const char *lines)
{
    char *clean = redactor_clean(redactor, span_of(lines));
    fprintf(stderr, RECORD_COMMAND ": %s%s", clean,
            span_ends_with(span_of(clean), "\n") ? "" : "\n");
    free(clean);
}

/* Copies the name and version from the agent's card, if one was recorded. */
static void describe_agent(json_t *source, const struct fixture *fixture)
{
    for (size_t i = 0; i < fixture->count && !json_object_get(source, "name"); i++) {
        const struct fixture_exchange *exchange = &fixture->exchanges[i];
        if (!fixture_asks_for_card(&exchange->request) || exchange->response.status != 200)
            continue;
        struct error not_json;
        json_t *card = jsonx_parse(buf_span(&exchange->response.body), &not_json);
        if (jsonx_text(card, "name"))
            json_object_set(source, "name", jsonx_get(card, "name"));
        if (jsonx_text(card, "version"))
            json_object_set(source, "version", jsonx_get(card, "version"));
        json_decref(card);
    }
}

static json_t *clean_string(struct redactor *redactor, const char *text)
{
    char *clean = redactor_clean(redactor, span_of(text));
    json_t *string = jsonx_string(span_of(clean));
    free(clean);
    return string;
}

static json_t *describe_source(const struct record_writer *writer)
{
    const char *url = writer->args->llm_url ? writer->args->llm_url : writer->args->urls.items[0];
    json_t *source =
        json_pack("{ssso}", "kind", "recorded", "url", clean_string(writer->redactor, url));
    if (!writer->args->llm_url)
        describe_agent(source, &writer->tape.traffic);
    if (writer->args->note)
        json_object_set_new(source, "note", clean_string(writer->redactor, writer->args->note));
    json_object_set_new(source, "time", json_string(timestamp_from_ms(timestamp_now_ms()).text));
    json_object_set_new(source, "recorder", json_string("assay " ASSAY_VERSION));
    return source;
}

/* Puts the clean traffic on the tape. What was there is the caller's to free. */
static void clean_tape(struct record_writer *writer)
{
    fair_copy_update(&writer->clean, writer->redactor, &writer->tape.traffic);
    writer->tape.traffic = writer->clean.traffic;
    writer->tape.traffic.source = describe_source(writer);
    const char *name;
    json_t *facts;
    json_object_foreach (writer->tape.peers, name, facts) {
        json_object_set_new(facts, "url", clean_string(writer->redactor, jsonx_text(facts, "url")));
    }
}

static void clear_tape(struct tape *tape)
{
    tape->traffic = (struct fixture){.source = tape->traffic.source};
    tape_release(tape);
    *tape = (struct tape){0};
}

static bool write_tape(void *arg, const char *folder, struct error *error)
{
    const struct record_writer *writer = arg;
    const struct fixture *traffic = &writer->tape.traffic;
    if (!writer->args->llm_url)
        return fixture_write_again(traffic, folder, writer->store.latest, writer->ledger, error);
    struct save_options options = {
        folder,          writer->args->workdir, jsonx_text(traffic->source, "note"),
        traffic->source, writer->store.latest,  writer->ledger};
    return save_recording(&writer->tape, &options, error);
}

/* An agent's tape has none. */
static size_t count_steps(const struct tape *tape, void (*warn)(const char *message))
{
    struct recorded_steps steps = tape->front ? steps_find(tape, warn) : (struct recorded_steps){0};
    size_t count = steps.count;
    steps_release(&steps);
    return count;
}

static void announce(struct record_writer *writer, size_t steps)
{
    fputs(buf_text(&writer->unannounced), stderr);
    buf_release(&writer->unannounced);
    while (writer->steps_announced < steps)
        fprintf(stderr, "recorded %s %zu\n", steps_noun(writer->tape.front),
                ++writer->steps_announced);
}

static void keep_tape(struct record_writer *writer, size_t steps)
{
    struct error error;
    bool had_a_place = writer->store.latest, was_beside = !writer->store.refuge;
    bool ok = store_keep(&writer->store, &error);
    if (ok && (!had_a_place || was_beside != !writer->store.refuge))
        fprintf(stderr, "While recording, Assay saves to %s.\n", writer->store.latest);
    if (ok)
        announce(writer, steps);
    else
        timer_start(writer->next_save, RETRY_MS);
    if (!ok && !writer->save_has_failed) {
        error_prefix(&error, "the latest traffic is only in memory");
        record_say(writer->redactor, error.message);
    }
    writer->save_has_failed = !ok;
}

static void save(void *arg)
{
    struct record_writer *writer = arg;
    int64_t began_ms = timestamp_now_ms();
    writer->lend(writer->arg, &writer->tape);
    struct fixture lent = writer->tape.traffic;
    clean_tape(writer);
    free(lent.exchanges);
    size_t steps = count_steps(&writer->tape, NULL);
    if (steps || !writer->tape.front)
        keep_tape(writer, steps);
    clear_tape(&writer->tape);

    int64_t took_ms = timestamp_now_ms() - began_ms;
    writer->rest_until_ms =
        loop_now_ms(writer->loop) + (took_ms > 0 ? (uint64_t)took_ms * REST_PER_SAVE : 0);
}

void record_writer_save_soon(struct record_writer *writer)
{
    uint64_t now_ms = loop_now_ms(writer->loop);
    timer_start(writer->next_save,
                writer->rest_until_ms > now_ms ? writer->rest_until_ms - now_ms : 0);
}

static void warn(const char *message)
{
    fprintf(stderr, RECORD_COMMAND ": %s\n", message);
}

static void print_replay_command(const struct record_writer *writer)
{
    struct buf replay = {0};
    buf_add_text(&replay, "assay run");
    shell_add_word(&replay, writer->store.folder);
    if (writer->args->target_path) {
        shell_add_word(&replay, "--target");
        shell_add_word(&replay, writer->args->target_path);
    }
    if (writer->args->gateway_command) {
        char *command = redact_command(writer->args->gateway_command);
        shell_add_word(&replay, "--gateway-cmd");
        shell_add_word(&replay, command);
        free(command);
    }
    fprintf(stderr, "replay: %s\n", buf_text(&replay));
    buf_release(&replay);
}

enum record_ending record_writer_finish(struct record_writer *writer, struct tape tape)
{
    writer->tape = tape;
    const char *folder = writer->store.folder;
    struct fixture raw = writer->tape.traffic;
    clean_tape(writer);
    fixture_release(&raw);
    size_t steps = count_steps(&writer->tape, warn);
    size_t count = writer->args->llm_url ? steps : writer->tape.traffic.count;
    if (!count) {
        fprintf(stderr, RECORD_COMMAND ": nothing was recorded, so %s is left as it was\n", folder);
        return RECORD_EMPTY;
    }
    struct error error;
    if (!store_finish(&writer->store, &error)) {
        record_say(writer->redactor, error.message);
        return RECORD_UNWRITABLE;
    }
    announce(writer, steps);

    struct buf removed = {0};
    redactor_add_summary(writer->redactor, &removed);
    fprintf(stderr, "removed: %s\nwrote %zu %s%s to %s\n",
            removed.size ? buf_text(&removed) : "nothing, since no secret was found", count,
            steps ? steps_noun(writer->tape.front) : "exchange", count == 1 ? "" : "s", folder);
    buf_release(&removed);
    if (steps)
        print_replay_command(writer);
    return RECORD_WRITTEN;
}

bool record_writer_init(struct record_writer *writer, struct error *error)
{
    const struct record_args *args = writer->args;
    writer->store =
        (struct store){args->folder, args->replaces,
                       args->llm_url ? save_may_replace : fixture_may_replace, write_tape, writer};
    writer->ledger = json_object();
    writer->next_save = timer_new(writer->loop, save, writer);
    return store_check(&writer->store, error);
}

void record_writer_release(struct record_writer *writer)
{
    timer_free(writer->next_save);
    clear_tape(&writer->tape);
    fair_copy_release(&writer->clean);
    json_decref(writer->ledger);
    store_release(&writer->store);
    buf_release(&writer->unannounced);
}
