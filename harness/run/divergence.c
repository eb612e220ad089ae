#include "harness/run/divergence.h"

#include "harness/report/changes.h"
#include "harness/run/step.h"
#include "src/base/file.h"

/* The first change that is not accepted, which is the verdict. */
struct first_change {
    char *title; /* NULL until there is one */
    const char *reason;
    struct yamlx *node;
    const struct journal_entry *entry;
};

struct divergences {
    struct trial *trial;
    struct made_up *made_up;
    struct comparison comparison;
    const struct step *step;
    bool has_accepted;
    json_t *examples; /* a change's id, to an object whose keys are its lines */
    json_t *files;    /* path to text */
    struct first_change first;
};

static bool is_accepted(const struct run_options *options, const char *id)
{
    bool is_named = false;
    for (size_t i = 0; i < options->accepted_count; i++)
        is_named = is_named || strcmp(options->accepted[i], id) == 0;
    return options->update || is_named;
}

static bool is_new_example(struct divergences *divergences, const struct change *change)
{
    json_t *known = json_object_get(divergences->examples, change->id);
    if (!known)
        json_object_set_new(divergences->examples, change->id, known = json_object());
    if (json_object_size(known) == DIVERGENCE_MAX_EXAMPLES || json_object_get(known, change->lines))
        return false;
    json_object_set_new_nocheck(known, change->lines, json_true());
    return true;
}

static bool on_change(void *arg, const struct change *change)
{
    struct divergences *divergences = arg;
    const struct snapshot *recorded = divergences->comparison.recorded;
    const struct snapshot *actual = divergences->comparison.actual;
    char *title =
        buf_format("%s, %s", divergences->step->title, (actual ? actual : recorded)->title);
    bool accepted = is_accepted(divergences->trial->options, change->id);
    if (is_new_example(divergences, change))
        result_add_change(
            divergences->trial->result,
            (struct result_change){
                mem_strdup(change->id),
                buf_format("%s%s%s", title, *change->place ? ", " : "", change->place),
                mem_strdup(change->lines), accepted});
    if (!accepted && !divergences->first.title)
        divergences->first = (struct first_change){
            .title = mem_strdup(title),
            .reason = !recorded ? "this is not in the recording"
                      : !actual ? "this was recorded, but did not come"
                                : "this differs from the recording",
            .node = yamlx_copy(yamlx_get(divergences->step->node, "recording")),
            .entry = actual ? actual->origin : NULL};
    free(title);
    divergences->has_accepted |= accepted;
    return accepted;
}

struct divergences *divergences_new(struct trial *trial)
{
    struct divergences *divergences = mem_alloc(sizeof *divergences);
    *divergences = (struct divergences){.trial = trial,
                                        .made_up = made_up_new(trial->setup),
                                        .examples = json_object(),
                                        .files = json_object()};
    const struct yamlx *patterns = yamlx_get(trial->scenario->root, "ignore");
    struct change_reader *reader = &divergences->comparison.reader;
    *reader = (struct change_reader){.accepts = on_change, .arg = divergences};
    for (size_t i = 0; patterns && i < patterns->count; i++) {
        struct error checked_on_loading;
        reader->ignored = mem_grow(reader->ignored, i, sizeof(struct regex *));
        reader->ignored[reader->ignored_count++] =
            mem_check(regex_new(yamlx_span(patterns->items[i]), &checked_on_loading));
    }
    return divergences;
}

void divergences_free(struct divergences *divergences)
{
    if (!divergences)
        return;
    for (size_t i = 0; i < divergences->comparison.reader.ignored_count; i++)
        regex_free(divergences->comparison.reader.ignored[i]);
    free(divergences->comparison.reader.ignored);
    made_up_free(divergences->made_up);
    json_decref(divergences->examples);
    json_decref(divergences->files);
    free(divergences->first.title);
    yamlx_free(divergences->first.node);
    free(divergences);
}

struct made_up *divergences_made_up(const struct divergences *divergences)
{
    return divergences->made_up;
}

struct comparison *divergences_begin(struct divergences *divergences, const struct step *step)
{
    divergences->step = step;
    divergences->has_accepted = false;
    return &divergences->comparison;
}

bool divergences_has_accepted(const struct divergences *divergences)
{
    return divergences->has_accepted;
}

void divergences_save_later(struct divergences *divergences, const char *folder,
                            const struct snapshots *snapshots)
{
    struct buf text = {0};
    snapshots_write(snapshots, &text);
    char *path = file_join(folder, SNAPSHOTS_FILE);
    json_object_set_new_nocheck(divergences->files, path,
                                json_stringn_nocheck(text.data, text.size));
    free(path);
    buf_release(&text);
}

static void save(struct divergences *divergences)
{
    struct trial *trial = divergences->trial;
    const char *path;
    json_t *text;
    json_object_foreach (divergences->files, path, text) {
        struct error error;
        if (!trial_has_failed(trial) && !file_write(path, jsonx_span(text), &error))
            trial_fail(trial, NULL, "accepting", "%s", error.message);
    }
}

void divergences_conclude(struct divergences *divergences)
{
    struct trial *trial = divergences->trial;
    struct result *result = trial->result;
    const struct first_change *first = &divergences->first;
    save(divergences);
    if (trial_has_failed(trial)) {
        for (size_t i = 0; i < result->change_count; i++)
            result->changes[i].is_accepted = false;
    } else if (first->title) {
        trial_fail(trial, first->node, first->title, "%s", first->reason)->is_only_changes = true;
        if (first->entry)
            evidence_blame(&trial->evidence, first->entry);
    }
    if (result->failure)
        changes_add_note(result);
}
