#include "harness/profile/profile.h"

#include "harness/scenario/document.h"

const struct shape profile_feature_shape = {
    .words = (const char *const[]){"pause",
                                   "resume",
                                   "extended-frames",
                                   "transcript",
                                   "a2a-0.3",
                                   "limits",
                                   "yaml-frontmatter",
                                   "hardening",
                                   "context-window",
                                   "fast-polling",
                                   "a2a-1.0",
                                   "pinned-key",
                                   "tolerant-llm",
                                   "schema-checks",
                                   "operation",
                                   "early-cancel",
                                   "sources",
                                   "delegate",
                                   "slash",
                                   "catalogs",
                                   "duplicates",
                                   "loop-guard",
                                   "bindu-details",
                                   NULL},
};

static const struct shape features_shape = {.items = &profile_feature_shape};
static const struct shape delay_shape = {.scalars = SHAPE_INTEGER, .max = PROFILE_MAX_DELAY_MS};

static const struct shape_field pacing_fields[] = {
    {"llm_finish_delay_ms", &delay_shape, "How long the LLM waits before its finish chunk"},
    {"quiet_ms", &delay_shape, "How long a step waits before it counts what its mocks got"},
    {"late_ms", &delay_shape, "How long the mocks listen for late traffic after the last step"},
    {0},
};
static const struct shape pacing_shape = {.fields = pacing_fields};

static const struct shape_field profile_fields[] = {
    {"format", &shape_count, "The format version"},
    {"features", &features_shape, "The features that the gateway claims"},
    {"pacing", &pacing_shape, "The delays that it needs"},
    {PROFILE_FAILURES, &shape_text_map, "Scenario id to the reason why it fails"},
    {PROFILE_RACES, &shape_text_map, "Scenario id to the reason why it may pass or fail"},
    {0},
};

static bool check_lists(const struct yamlx *root, struct error *error)
{
    const struct yamlx *races = yamlx_get(root, PROFILE_RACES);
    const struct yamlx *failures = yamlx_get(root, PROFILE_FAILURES);
    json_t *failing = json_object();
    for (size_t i = 0; failures && i < failures->count; i++)
        json_object_set_new_nocheck(failing, failures->items[i]->key->text, json_true());
    bool ok = true;
    for (size_t i = 0; ok && races && i < races->count; i++) {
        const struct yamlx *id = races->items[i]->key;
        if (json_object_get(failing, id->text))
            ok = error_set_at(error, id->line, id->column, "%s is also a known failure", id->text);
    }
    json_decref(failing);
    return ok;
}

static const struct shape profile_shape = {.fields = profile_fields, .check = check_lists};

static const struct document_format profile_format = {
    .shape = &profile_shape,
    .version = PROFILE_FORMAT,
    .max_bytes = PROFILE_MAX_BYTES,
};

static uint64_t read_delay(const struct profile *profile, const char *key, uint64_t fallback)
{
    int64_t delay_ms;
    const struct yamlx *given = yamlx_get(yamlx_get(profile->root, "pacing"), key);
    return span_to_integer(yamlx_span(given), &delay_ms) ? (uint64_t)delay_ms : fallback;
}

struct profile *profile_load(const char *path, struct error *error)
{
    struct profile *profile = mem_alloc(sizeof *profile);
    profile->path = mem_strdup(path);
    profile->root = document_load(&profile_format, path, &profile->source, error);
    if (!profile->root) {
        if (error->line)
            error_in_file(error, path);
        profile_free(profile);
        return NULL;
    }
    profile->llm_finish_delay_ms = read_delay(profile, "llm_finish_delay_ms", 0);
    profile->quiet_ms = read_delay(profile, "quiet_ms", PROFILE_DEFAULT_QUIET_MS);
    profile->late_ms = read_delay(profile, "late_ms", PROFILE_DEFAULT_LATE_MS);
    return profile;
}

void profile_free(struct profile *profile)
{
    if (!profile)
        return;
    free(profile->path);
    buf_release(&profile->source);
    yamlx_free(profile->root);
    free(profile);
}

static bool claims(const struct profile *profile, struct span feature)
{
    const struct yamlx *features = yamlx_get(profile->root, "features");
    for (size_t i = 0; features && i < features->count; i++) {
        if (span_equal(yamlx_span(features->items[i]), feature))
            return true;
    }
    return false;
}

const char *profile_missing_feature(const struct profile *profile, const struct yamlx *needed)
{
    for (size_t i = 0; needed && i < needed->count; i++) {
        if (!claims(profile, yamlx_span(needed->items[i])))
            return needed->items[i]->text;
    }
    return NULL;
}

struct result *profile_warn_stale(const struct profile *profile, const struct yamlx *id)
{
    struct result *result = result_new(id->text, "A known failure names a scenario", NULL);
    struct failure *failure = result_fail(result, NULL, "this known failure names no scenario");
    failure_point_at(failure, profile->path, buf_span(&profile->source), id);
    result->status = RESULT_WARNING;
    return result;
}

void profile_judge(const struct profile *profile, struct result *result)
{
    const struct yamlx *known = yamlx_get(yamlx_get(profile->root, PROFILE_FAILURES), result->id);
    const struct yamlx *race = yamlx_get(yamlx_get(profile->root, PROFILE_RACES), result->id);
    if ((known || race) && result->status == RESULT_FAILED) {
        result->status = RESULT_KNOWN_FAILURE;
        result->reason = mem_strdup(known ? known->text : race->text);
    } else if (known && result->status == RESULT_PASSED) {
        struct failure *failure =
            result_fail(result, "a known failure", "passes now; remove it from the profile");
        failure_point_at(failure, profile->path, buf_span(&profile->source), known->key);
    }
}
