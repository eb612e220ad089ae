#include "harness/record/save.h"

#include "harness/record/expected.h"
#include "harness/record/outline.h"
#include "src/base/crypto.h"
#include "src/base/file.h"

struct take {
    const struct tape *tape;
    const struct save_options *options;
    char *folder; /* where it is built */
    struct recorded_steps steps;
    struct expected_writer *expected;
};

/* Fixtures. These borrow the tape's exchanges, so only the list is freed. */

/* Takes `facts`, which go into the manifest's `source`. `folder` is within the take's. */
static bool write_borrowed(const struct take *take, struct fixture *fixture, json_t *facts,
                           const char *folder, struct error *error)
{
    fixture->source = json_deep_copy(take->options->source);
    json_object_update_new(fixture->source, facts);
    const struct save_options *options = take->options;
    char *earlier = options->earlier
                        ? buf_format("%s%s", options->earlier, folder + strlen(take->folder))
                        : NULL;
    bool ok = fixture_write_again(fixture, folder, earlier, options->ledger, error);
    free(earlier);
    json_decref(fixture->source);
    free(fixture->exchanges);
    return ok;
}

static struct fixture borrow_party(const struct take *take, const char *name)
{
    static char party[] = FIXTURE_AGENT;
    struct fixture fixture = {0};
    for (size_t i = 0; i < take->tape->traffic.count; i++) {
        const struct fixture_exchange *exchange = &take->tape->traffic.exchanges[i];
        if (strcmp(exchange->party, name) != 0 || !steps_need(&take->steps, take->tape, exchange))
            continue;
        struct fixture_exchange *copy = fixture_add(&fixture);
        *copy = *exchange;
        copy->party = party;
    }
    return fixture;
}

static bool write_peer(const struct take *take, const char *name, const json_t *facts,
                       struct error *error)
{
    struct fixture fixture = borrow_party(take, name);
    char *folder = buf_format("%s/%s/%s", take->folder, jsonx_text(facts, "group"), name);
    bool ok = write_borrowed(take, &fixture, json_pack("{ss}", "url", jsonx_text(facts, "url")),
                             folder, error);
    free(folder);
    return ok;
}

static bool write_asides(const struct take *take, struct error *error)
{
    struct fixture fixture = borrow_party(take, SNAPSHOTS_LLM_PARTY);
    char *folder = file_join(take->folder, SNAPSHOTS_LLM_PARTY);
    bool ok = !fixture.count || write_borrowed(take, &fixture, json_object(), folder, error);
    free(folder);
    return ok;
}

static bool write_step(const struct take *take, size_t index, struct error *error)
{
    const struct recorded_step *step = &take->steps.items[index];
    char *folder = buf_format("%s/step-%zu", take->folder, index + 1);
    char *traffic = file_join(folder, SNAPSHOTS_TRAFFIC);
    json_t *facts = expected_write(take->expected, step, index + 1, folder, error);
    if (facts && take->tape->front->terms)
        json_object_set_new(facts, SNAPSHOTS_FRONT, json_string(take->tape->front->terms->front));

    struct fixture fixture = {0};
    for (const struct fixture_exchange *at = step->first; facts && at < step->end; at++)
        if (at == step->first || steps_is_llm_turn(at))
            *fixture_add(&fixture) = *at;
    bool ok = facts && write_borrowed(take, &fixture, facts, traffic, error);
    free(traffic);
    free(folder);
    return ok;
}

/* The folder */

static bool write_scenario(const struct take *take, struct error *error)
{
    const struct save_options *options = take->options;
    char *workdir = options->workdir ? file_path_between(take->folder, options->workdir) : NULL;
    struct buf text = {0};
    outline_write(&text, take->tape, &take->steps, options->name, workdir);
    char *path = file_join(take->folder, SAVE_SCENARIO_FILE);
    bool ok = file_write(path, buf_span(&text), error);
    free(path);
    buf_release(&text);
    free(workdir);
    return ok;
}

static bool write_files(const struct take *take, struct error *error)
{
    for (size_t i = 0; i < take->steps.count; i++)
        if (!write_step(take, i, error))
            return false;
    const char *name;
    json_t *facts;
    json_object_foreach (take->tape->peers, name, facts) {
        if (!write_peer(take, name, facts, error))
            return false;
    }
    return write_asides(take, error) && write_scenario(take, error);
}

bool save_may_replace(const char *folder, struct error *error)
{
    struct file_list list = {0};
    if (!file_is_folder(folder) || !file_list(folder, &list, error) || !list.count) {
        file_list_release(&list);
        return fixture_may_replace(folder, error);
    }
    bool ok = true, has_step = false;
    for (size_t i = 0; ok && i < list.count; i++) {
        struct span name = span_of(list.names[i]);
        has_step |= span_is(name, "step-1");
        ok = span_is(name, SAVE_SCENARIO_FILE) || span_is(name, "agents") ||
             span_is(name, "services") || span_is(name, SNAPSHOTS_LLM_PARTY) ||
             span_starts_with(name, "step-");
    }
    file_list_release(&list);
    return (ok && has_step) || error_set(error,
                                         "%s has files that are not part of a recording, so it is "
                                         "left alone; give another --out",
                                         folder);
}

bool save_recording(const struct tape *tape, const struct save_options *options,
                    struct error *error)
{
    char *parent = file_parent(options->folder);
    struct take take = {.tape = tape,
                        .options = options,
                        .steps = steps_find(tape, NULL),
                        .expected = expected_writer_new(tape),
                        .folder = buf_format("%s/.recording-%s", parent, crypto_uuid().text)};
    bool ok = write_files(&take, error) && save_may_replace(options->folder, error) &&
              fixture_swap_in(take.folder, options->folder, error);
    if (!ok) {
        struct error ignored; /* the first failure is the one to report */
        file_remove_tree(take.folder, &ignored);
    }
    steps_release(&take.steps);
    expected_writer_free(take.expected);
    free(take.folder);
    free(parent);
    return ok;
}
